"""Read one applicant or brief, so that whatever goes wrong fails that input alone."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Page
from vouched.schemas.errors import UnreadableDocument, message_of
from vouched.schemas.folder import ApplicantFiles, BriefFiles
from vouched.tasks.ingest.scan.guard import Guard
from vouched.tasks.understand.brief import read_brief
from vouched.tasks.understand.cv.applicant import read_applicant
from vouched.tasks.understand.posting.questionnaire import read_questionnaire


class UnreadableInput(NamedTuple):
    """An applicant or a brief that could not be read, and why."""

    path: str
    error: str


InputFiles = ApplicantFiles | BriefFiles
InputReading = Applicant | Brief | UnreadableInput


def files_named(files: InputFiles) -> list[str]:
    """Every file that reading an input opens. A reading is kept until one of them changes."""
    if isinstance(files, ApplicantFiles):
        return [files.cv, *files.sources, *files.notes]
    public = [] if files.row or files.watched else [path for path in files.public if path not in files.links]
    return [*public, *files.reviewer, *files.notes, *filter(None, [files.questionnaire])]


def read_input(folder: Path, files: InputFiles, pages: Mapping[str, Page | str], guard: Guard | None) -> InputReading:
    read: Applicant | Brief
    try:
        if isinstance(files, ApplicantFiles):
            read = read_applicant(folder, files)
            lines = (*(item.line for item in read.cv), *read.sources)
        else:
            read = read_brief(folder, files, pages)
            if files.questionnaire:
                read = read.having(questionnaire=read_questionnaire(folder, files.questionnaire, guard))
            lines = (*read.lines, *read.reviewer_lines)
    except UnreadableDocument as error:
        return UnreadableInput(files.path, error.message)
    except Exception as error:
        return UnreadableInput(files.path, f"{files.path}: {message_of(error)}")
    if not guard:
        return read
    notes = tuple(note.having(warnings=note.warnings + guard.warnings(note.lines)) for note in read.note_files)
    return read.having(warnings=read.warnings + guard.warnings(lines), note_files=notes)
