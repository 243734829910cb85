"""Read an applicant's files."""

from pathlib import Path

from vouched.schemas.applicants import Applicant
from vouched.schemas.folder import ApplicantFiles
from vouched.tasks.read.files import fingerprint, read_document, read_documents
from vouched.tasks.structure.rules import find_name, find_outline, label_lines


def read_applicant(folder: Path, files: ApplicantFiles) -> Applicant:
    lines = read_document(folder, files.cv)
    sources = read_documents(folder, files.sources)
    name = find_name(lines)
    return Applicant(
        path=files.path,
        name=name[1] if name else None,
        cv=label_lines(lines, find_outline(lines)),
        sources=sources,
        fingerprint=fingerprint(lines, sources),
    )
