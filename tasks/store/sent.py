"""Keep an application's files as they were sent. Nothing in a `sent/` folder is ever changed."""

import hashlib
from collections.abc import Collection
from datetime import UTC, datetime
from itertools import count, takewhile
from pathlib import Path

from vouched.schemas.errors import CannotRun
from vouched.schemas.marks import SentCopy
from vouched.schemas.results import Application
from vouched.tasks.store.outputs import is_checked, is_edited
from vouched.tasks.store.results_folder import remove, sync_folder, write_whole

DESCRIPTION = ".sent.json"
UNFINISHED = ".sending"
# Hidden files, Word's lock files, and what Vouched writes for the applicant's own eyes.
NEVER_SENT = (".", "~$", "report.html", "analysis.", "interview.")


def sent_folders(folder: Path) -> list[Path]:
    """Those in an application's folder, oldest first."""
    return list(takewhile(Path.exists, (_sent_folder(folder, number) for number in count(1))))


def last_sent(folder: Path) -> SentCopy | None:
    """What was last sent from an application's folder. None if nothing was, or the user made `sent/` by hand."""
    for file in (sent / DESCRIPTION for sent in reversed(sent_folders(folder))):
        if file.is_file():
            try:
                return SentCopy.model_validate_json(file.read_bytes())
            except ValueError:
                raise CannotRun(f"{file} is damaged. Restore it from a backup, or delete it.") from None
    return None


def keep_as_sent(folder: Path, written: Application, leave_out: Collection[Path] = ()) -> SentCopy | None:
    """Copy the files into a new folder, unless the last one has the same. None if there are no files.

    For the holder of the application's lock. `written` is the result that the files were made from.
    """
    files = [
        file
        for file in sorted(folder.glob("*"))
        if file.is_file() and not file.name.startswith(NEVER_SENT) and file not in leave_out
    ]
    contents = {file.name: file.read_bytes() for file in files}
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
    last = last_sent(folder)
    if not files or (last and last.files == hashes):
        return last
    target, unfinished = _sent_folder(folder, len(sent_folders(folder)) + 1), folder / UNFINISHED
    edited = [file for file in files if is_edited(file)]
    sent = SentCopy(
        folder=target.name,
        kept_at=datetime.now(UTC),
        files=hashes,
        edited=tuple(file.name for file in edited),
        not_rendered=tuple(
            file.name
            for file in edited
            if file.suffix == ".md" and f"{file.stem}.pdf" in hashes and not is_checked(file)
        ),
        run_id=written.run_id,
        drafts=written.shipped,
    )
    remove(unfinished)
    for name, content in (contents | {DESCRIPTION: sent.model_dump_json().encode()}).items():
        write_whole(unfinished / name, content)
    sync_folder(unfinished)
    unfinished.rename(target)
    sync_folder(folder)
    return sent


def _sent_folder(folder: Path, number: int) -> Path:
    return folder / ("sent" if number == 1 else f"sent-{number}")
