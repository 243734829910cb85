"""Read an applicant's files."""

from pathlib import Path

from vouched.schemas.applicants import Applicant
from vouched.schemas.folder import ApplicantFiles
from vouched.tasks.read.files import fingerprint, lines_of, read_document
from vouched.tasks.structure.contact import find_name
from vouched.tasks.structure.rules import find_outline, label_lines
from vouched.tasks.structure.sections import with_margin_headings_apart


def read_applicant(folder: Path, files: ApplicantFiles) -> Applicant:
    cv, *sources = documents = [read_document(folder, path) for path in (files.cv, *files.sources)]
    lines = with_margin_headings_apart(cv.lines)
    name = find_name(lines)
    return Applicant(
        path=files.path,
        name=name[1] if name else None,
        cv=label_lines(lines, find_outline(lines)),
        sources=lines_of(sources),
        warnings=tuple(warning for document in documents for warning in document.warnings),
        # Of the words and links, so that a file saved again with the same text has not changed.
        fingerprint=fingerprint(*([line.text, *(link.url for link in line.links)] for line in lines_of(documents))),
    )
