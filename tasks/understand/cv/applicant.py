"""Read an applicant's files."""

from pathlib import Path

from vouched.schemas.applicants import Applicant
from vouched.schemas.documents import DocumentWarning
from vouched.schemas.folder import ApplicantFiles
from vouched.tasks.ingest.read.files import fingerprint, lines_of, read_document
from vouched.tasks.ingest.read.notes import read_notes
from vouched.tasks.text.languages import language_of
from vouched.tasks.understand.cv.answers import questions_among, without_questions
from vouched.tasks.understand.cv.confirmed_terms import with_confirmed_terms
from vouched.tasks.understand.cv.doubts import with_doubts
from vouched.tasks.understand.cv.name import find_name
from vouched.tasks.understand.cv.rules import find_outline, label_lines
from vouched.tasks.understand.cv.tidy import tidied


def read_applicant(folder: Path, files: ApplicantFiles) -> Applicant:
    cv, notes = read_document(folder, files.cv), read_notes(folder, files.notes)
    sources = [read_document(folder, path, may_be_all_private=True) for path in files.sources]
    documents = [cv, *sources]
    lines = tidied(cv.lines)
    confirmed, answers_on_terms = with_confirmed_terms(lines_of(sources))
    evidence, answers = without_questions(confirmed)
    name = find_name(lines)
    warnings = [warning for document in documents for warning in document.warnings]
    if language_of(" ".join(line.text for line in lines)) not in ("en", None):
        warnings.append(DocumentWarning(code="other_language", document=files.cv))
    applicant = Applicant(
        path=files.path,
        name=name.text if name else None,
        cv=label_lines(lines, find_outline(lines)),
        sources=evidence,
        questions_in_sources=questions_among(confirmed, evidence),
        answers=(*answers, *answers_on_terms),
        warnings=tuple(warnings),
        note_files=notes,
        cv_hash=cv.file_hash,
        file_hashes={
            path: document.file_hash
            for path, document in zip([*files.sources, *files.notes], [*sources, *notes], strict=True)
        },
        # Of the words and links, so that a file saved again with the same text has not changed.
        fingerprint=fingerprint(*([line.text, *(link.url for link in line.links)] for line in lines_of(documents))),
    )
    return with_doubts(applicant)
