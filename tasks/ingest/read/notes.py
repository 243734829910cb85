"""Read the user's notes for the writer, and attach an applicant's own to a brief."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Note
from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.read.files import fingerprint, read_document


def read_notes(folder: Path, paths: Iterable[str]) -> tuple[Note, ...]:
    return tuple(_read_note(folder, path) for path in paths)


def with_notes(brief: Brief, notes: Sequence[Note]) -> Brief:
    """The brief as one applicant's agents get it: with these notes, and no trace of any other."""
    if not (notes or brief.note_files):
        return brief
    if error := next((note.error for note in notes if note.error), None):
        raise UnreadableDocument(error)
    return brief.having(
        note_files=(),
        notes=tuple(line for note in notes for line in note.lines if not line.is_flagged),
        shared_notes=tuple(line for note in notes if note.is_shared for line in note.lines),
        warnings=(*brief.warnings, *(warning for note in notes for warning in note.warnings)),
        fingerprint=fingerprint_with(brief, notes),
    )


def fingerprint_with(brief: Brief, notes: Sequence[Note]) -> str:
    if not notes:
        return brief.fingerprint
    texts = (
        [line.text for line in group if line.states != "deadline"] for group in (brief.lines, brief.reviewer_lines)
    )
    return fingerprint(*texts, [text for note in notes for text in note.as_saved])


def _read_note(folder: Path, path: str) -> Note:
    try:
        return Note(path=path, **dict(read_document(folder, path, may_be_all_private=True)))
    except UnreadableDocument as error:
        return Note(path=path, lines=(), error=error.message)
