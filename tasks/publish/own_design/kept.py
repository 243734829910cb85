"""Keep a cleaned copy of the applicant's Word file with each application, since the file itself may change or go."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from vouched.schemas.drafts import Draft
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.results import Application
from vouched.tasks.ingest.read.files import read_bytes
from vouched.tasks.publish.own_design.cleaning import cleaned
from vouched.tasks.publish.own_design.places import CannotKeepDesign
from vouched.tasks.publish.own_design.source import lines_in
from vouched.tasks.store.results_folder import write_whole

KEPT = ".original.docx"
WORD_SUFFIXES = (".docx", ".dotx")


def word_cv_of(application: Application) -> Draft | None:
    """The CV to send, if it was made from a Word file. Up to 0.3.0, a draft did not say where its blocks belong."""
    for draft in application.shipped:
        is_from_word = draft.original and draft.original[0].document.lower().endswith(WORD_SUFFIXES)
        if draft.document == "cv" and is_from_word and all(block.section for block in draft.blocks):
            return draft
    return None


def keep_original(application: Application, inputs: Path, folder: Path) -> None:
    """Only a file that still has the very lines that the draft was made from is taken, with any change of design."""
    if not (draft := word_cv_of(application)):
        return
    try:
        original = _cleaned(read_bytes(inputs / draft.original[0].document))
    except (OSError, UnreadableDocument):
        return
    kept = folder / KEPT
    if original and _belongs_to(draft, original) and not (kept.is_file() and kept.read_bytes() == original):
        write_whole(kept, original)


def kept_original(draft: Draft, folder: Path) -> bytes:
    with suppress(OSError):
        if _belongs_to(draft, original := (folder / KEPT).read_bytes()):
            return original
    name = draft.original[0].document
    raise CannotKeepDesign(f"{name} has changed or gone since this CV was written, or has parts that cannot be edited")


def _belongs_to(draft: Draft, original: bytes) -> bool:
    return _texts(original) == [quote.text for quote in draft.original]


@lru_cache(maxsize=4)
def _cleaned(data: bytes) -> bytes | None:
    with suppress(Exception):  # The parsers raise all kinds for a damaged file. The report says what was done instead.
        lines_in(data)  # Refuses a file that is past the reader's limits.
        return cleaned(data)
    return None


@lru_cache(maxsize=4)
def _texts(original: bytes) -> list[str] | None:
    with suppress(Exception):
        return [line.text for line in lines_in(original)]
    return None
