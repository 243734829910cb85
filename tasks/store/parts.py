"""Which Parquet files make up the record, and the lock that keeps them in place while someone reads."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import ReadWriteLock

RECORD_TABLES = ("runs", "calls", "applications")
NAME = re.compile(r"(\d+)(?:-(\d+))?\.parquet")


class Part(NamedTuple):
    """A file that holds all of its table's rows whose `entry` is from `first` to `last`."""

    first: int
    last: int
    file: Path

    @property
    def table(self) -> str:
        return self.file.parent.name


def all_parts(results: Path, table: str) -> list[Part]:
    """In the record's order, with a merged file before those that it was made from."""
    folder = results / "record" / table
    names = ((NAME.fullmatch(file.name), file) for file in (folder.iterdir() if folder.is_dir() else ()))
    parts = (Part(int(name[1]), int(name[2] or name[1]), file) for name, file in names if name)
    return sorted(parts, key=lambda part: (part.first, -part.last, "-" not in part.file.name))


def parts_of(results: Path, table: str) -> list[Part]:
    """Each row once. A merged file stands for its originals from the moment that it has its name."""
    parts: list[Part] = []
    for part in all_parts(results, table):
        if not parts or part.last > parts[-1].last:
            parts.append(part)
    return parts


def record_version(results: Path) -> list[tuple[Path, int, int]]:
    """Differs once rows have been added, or removed by `vouched forget`, which leaves the last entry as it was."""
    with reading(results):
        files = [part.file for table in RECORD_TABLES for part in parts_of(results, table)]
        return [(file, (found := file.stat()).st_size, found.st_mtime_ns) for file in files]


def is_empty(results: Path, table: str) -> bool:
    """Whether it has only the file without rows that it started with. This is far quicker than a query."""
    return [part.last for part in all_parts(results, table)] == [0]


@contextmanager
def reading(results: Path) -> Iterator[None]:
    """No file of the record is removed or rewritten meanwhile. Files may be added."""
    with ExitStack() as locks:
        with suppress(OSError, sqlite3.Error):  # A backup may be read-only, and then nothing compacts it.
            locks.enter_context(closing(_lock(results))).acquire_read()
        yield


@contextmanager
def without_readers(results: Path, seconds: float) -> Iterator[None]:
    """Raises TimeoutError if a reader stays for longer. New readers wait."""
    with closing(_lock(results)) as lock, lock.write_lock(timeout=seconds):
        yield


def _lock(results: Path) -> ReadWriteLock:
    return ReadWriteLock(results / ".readers-lock", is_singleton=False)
