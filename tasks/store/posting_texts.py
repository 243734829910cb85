"""Keep each posting's text once, whoever applies to it, so that reports can show it after the posting has gone."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from vouched.schemas.briefs import Brief
from vouched.schemas.posting_texts import PostingText
from vouched.tasks.store.database import open_record
from vouched.tasks.store.results_folder import write_whole

FOLDER = "postings"


def keep_posting_texts(results: Path, briefs: Mapping[str, Brief]) -> None:
    """`briefs` are by `brief_id`. A page that now says that the job has gone does not replace the job's text."""
    for brief_id, brief in briefs.items():
        kept, text = read_posting_text(results, brief_id), PostingText.of(brief.lines)
        if text != kept and not (kept.paragraphs and brief.says_it_is_closed):
            write_posting_text(results, brief_id, text)


def write_posting_text(results: Path, brief_id: str, text: PostingText) -> None:
    write_whole(_file(results, brief_id), text.model_dump_json(exclude_defaults=True).encode())


def read_posting_text(results: Path, brief_id: str | None) -> PostingText:
    """Empty if its file is damaged, or if no run has read the posting since version 0.4.0."""
    if brief_id:
        with suppress(FileNotFoundError, ValueError):
            return PostingText.model_validate_json(_file(results, brief_id).read_bytes())
    return PostingText()


def forget_posting_texts(results: Path, names_the_person: Callable[[str], bool]) -> None:
    """Removes the texts that no application is left for, and those that name a person who is being forgotten."""
    with open_record(results, public=False) as record:
        ids = record.sql("SELECT DISTINCT brief_id FROM record.applications WHERE brief_id IS NOT NULL").fetchall()
    texts = ((brief_id, read_posting_text(results, brief_id).paragraphs) for (brief_id,) in ids)
    staying = {
        _file(results, brief_id)
        for brief_id, paragraphs in texts
        if paragraphs and not names_the_person(" ".join(paragraph.text for paragraph in paragraphs))
    }
    for file in set((results / FOLDER).glob("*.json")) - staying:
        file.unlink()


def _file(results: Path, brief_id: str) -> Path:
    """The id is hashed, since one in a record from elsewhere could be any path."""
    return results / FOLDER / f"{hashlib.sha256(brief_id.encode()).hexdigest()[:32]}.json"
