"""The user's marks: a small JSON file for each in `record/marks/`, which is added whole and never changed.

They have a lock of their own, so a mark can be set while a run holds the results folder's.
"""

import os
import re
import zlib
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from filelock import FileLock

from vouched.schemas.marks import Mark, Stage
from vouched.tasks.store.parts import reading
from vouched.tasks.store.results_folder import damaged_record, sync_folder, write_whole

FILE_NAME = "%Y%m%d-%H%M%S-%f.json"
NAMES = re.compile(r"\d{8}-\d{6}-\d{6}\.json")
APPLICATION_LOCKS = 256


def marks_lock(results: Path) -> FileLock:
    """Held while marks are added or removed, or shown in a file. Take it before any other but the folder's."""
    return FileLock(results / ".marks-lock", thread_local=False)


def application_lock(results: Path, application_id: str) -> FileLock:
    """Keeps a run from changing an application's files while it is marked. The lock's name says nothing of anyone."""
    number = zlib.crc32(application_id.encode()) % APPLICATION_LOCKS
    return FileLock(results / ".application-locks" / str(number), thread_local=False)


def add_mark(results: Path, application_id: str, stage: Stage, note: str | None = None) -> Mark:
    """For the holder of `marks_lock`. The mark is on disk when this returns."""
    now = datetime.now(UTC)
    if names := _names(results):
        last = datetime.strptime(names[-1], FILE_NAME).replace(tzinfo=UTC)
        now = max(now, last + timedelta(microseconds=1))
    mark = Mark(application_id=application_id, stage=stage, marked_at=now, note=note)
    write_mark(results, mark)
    return mark


def write_mark(results: Path, mark: Mark) -> None:
    file = file_of(results, mark)
    with reading(results):  # Or a run's compaction could take the temporary file for one that a crash left.
        write_whole(file, mark.model_dump_json().encode())
    sync_folder(file.parent)


def read_marks(results: Path) -> list[Mark]:
    """Oldest first. A damaged one is an error, since without it a run could rewrite what was sent."""
    marks = _read_files(results)
    if damaged := [file for file, mark in marks.items() if mark is None]:
        raise damaged_record(results, damaged)
    return list(filter(None, marks.values()))


def damaged_marks(results: Path) -> list[Path]:
    return [file for file, mark in _read_files(results).items() if mark is None]


def remove_marks(results: Path, application_ids: Collection[str]) -> None:
    """For the holder of `marks_lock`."""
    for file, mark in _read_files(results).items():
        if mark and mark.application_id in application_ids:
            file.unlink()


def marks_version(results: Path) -> str:
    """Changes whenever a mark is added or removed, and is far quicker than reading them."""
    names = _names(results)
    return f"{len(names)} {names[-1]}" if names else "0"


def mark_files(results: Path) -> list[Path]:
    return [results / "record" / "marks" / name for name in _names(results)]


def file_of(results: Path, mark: Mark) -> Path:
    return results / "record" / "marks" / mark.marked_at.astimezone(UTC).strftime(FILE_NAME)


def _names(results: Path) -> list[str]:
    """A run asks before each application, and making a path for each of thousands of marks would slow it."""
    folder = results / "record" / "marks"
    return sorted(filter(NAMES.fullmatch, os.listdir(folder))) if folder.is_dir() else []  # noqa: PTH208


def _read_files(results: Path) -> dict[Path, Mark | None]:
    marks: dict[Path, Mark | None] = {}
    for file in mark_files(results):
        with suppress(FileNotFoundError):  # Its applicant has just been forgotten.
            try:
                marks[file] = Mark.model_validate_json(file.read_bytes())
            except ValueError:
                marks[file] = None
    return marks
