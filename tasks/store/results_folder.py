"""The results folder: marked as such, private to its owner, and written by one run at a time."""

import os
import re
import shlex
import shutil
import socket
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from vouched.schemas.errors import CannotRun, DamagedRecord
from vouched.tasks.store.parts import RECORD_TABLES, all_parts

MARKER = ".vouched-results"
HOLDER = ".lock-holder"
FORMAT_VERSION = 2
# Format 2 adds merged files, whose rows a reader of format 1 could count twice.
READABLE_FORMATS = (b"1", b"2")
TEMPORARY_NAMES = ".????????.tmp"
MOST_NAMED = 5


def is_results_folder(folder: Path) -> bool:
    return os.path.isfile(folder / MARKER)  # noqa: PTH113  (Path.is_file raises if the folder is closed to us.)


def results_in(folder: Path) -> Path:
    """People name the folder of inputs when they mean its results."""
    return folder / "results" if not is_results_folder(folder) and is_results_folder(folder / "results") else folder


def has_record(results: Path) -> bool:
    """A new record gets an empty file for each table and then its FORMAT, so any later entry shows a lost FORMAT."""
    entries = (part.last for table in RECORD_TABLES for part in all_parts(results, table))
    return (results / "record" / "FORMAT").is_file() or any(entries)


def refuse_if_no_record(results: Path) -> None:
    if not has_record(results):
        raise CannotRun(f"There are no results in {results}. Run `vouched run FOLDER`, or name them with --out.")


def check_format(results: Path) -> None:
    """Refuse a record that is absent, newer than this version, or lacks its FORMAT or a table."""
    try:
        refuse_if_no_record(results)
        broken = broken_layout(results)
    except PermissionError as error:
        raise CannotRun(f"You have no permission to read {error.filename}. Change that, and run this again.") from None
    if broken:
        raise damaged_record(results, broken)


def broken_layout(results: Path) -> list[Path]:
    """FORMAT if it is missing or holds no version, and the folder of each table that has no file."""
    file = results / "record" / "FORMAT"
    version = file.read_bytes().strip() if file.is_file() else b""
    if re.fullmatch(rb"[1-9][0-9]?", version) and version not in READABLE_FORMATS:
        raise CannotRun(
            f"The record in {results} has format {version.decode()}, and this version of Vouched reads up to format "
            f"{FORMAT_VERSION}. Upgrade Vouched."
        )
    empty = [file.with_name(table) for table in RECORD_TABLES if not all_parts(results, table)]
    return empty if version in READABLE_FORMATS else [file, *empty]


def damaged_record(results: Path, paths: Sequence[Path]) -> DamagedRecord:
    """The error for these files or folders of the record."""
    named = [f"{path} {'cannot be read' if path.is_file() else 'is missing'}" for path in paths[:MOST_NAMED]]
    more = f", and {len(paths) - MOST_NAMED:,} more" if paths[MOST_NAMED:] else ""
    return DamagedRecord(
        f"The record is damaged: {', '.join(named)}{more}. Your documents and the models' answers are not affected. "
        f"Restore the record from a backup, or run `vouched repair --out {shlex.quote(str(results))}`, which keeps "
        "all that can be saved."
    )


def is_read_only(folder: Path) -> bool:
    """Whether this user cannot write to the folder, or to the record in it."""
    return any(os.access(path, os.F_OK) and not os.access(path, os.W_OK) for path in (folder, folder / "record"))


def refuse_if_read_only(folder: Path) -> None:
    if is_read_only(folder):
        raise CannotRun(
            f"{folder} is read-only, and this command has to write there. Nothing was changed. Make it writable, or "
            "work on a copy. `vouched sql` and `vouched report --for NAME --to FOLDER` work on read-only results."
        )


def create_results_folder(results: Path) -> None:
    refuse_if_read_only(results)
    try:
        results.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not is_results_folder(results):
            if any(not entry.name.startswith(".") for entry in results.iterdir()):
                raise CannotRun(
                    f"{results} holds other files, so results cannot go there. Name a new folder with --out."
                )
            (results / MARKER).write_text("Vouched writes here, and never reads this folder as input.\n")
        results.chmod(0o700)
    except OSError as error:
        raise CannotRun(f"Results cannot be written to {results} ({error.strerror}). Name another folder.") from None


@contextmanager
def locked(results: Path, command: str = "vouched run") -> Iterator[None]:
    """An OS lock, so that it ends with the process however that ends."""
    refuse_if_read_only(results)
    lock, holder_file = FileLock(results / ".lock", thread_local=False), results / HOLDER
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise CannotRun(f"Another run is writing to {results}{_holder(holder_file)}. Wait for it to end.") from None
    except OSError as error:
        raise CannotRun(f"{results} cannot be locked ({error}). Nothing was changed. Make it writable.") from None
    try:
        since = datetime.now().astimezone()
        with suppress(OSError):  # A full disk must not keep out the command that would make room.
            holder_file.write_text(
                f"`{command}`, process {os.getpid()} on {socket.gethostname()}, since {since:%Y-%m-%d %H:%M:%S %z}",
                encoding="utf-8",
            )
        with database_turn(results):
            yield
    finally:
        holder_file.unlink(missing_ok=True)
        lock.release()


def database_turn(results: Path) -> FileLock:
    """The right to update the database. A query borrows it between runs, and a run waits for it instead of failing."""
    return FileLock(results / ".database-lock", thread_local=False)


def _holder(holder_file: Path) -> str:
    with suppress(OSError, ValueError):  # The holder may have only just started, or ended.
        if text := "".join(filter(str.isprintable, holder_file.read_text(encoding="utf-8"))):
            return f": {text}"
    return ""


def write_whole(file: Path, content: bytes) -> None:
    with writing_whole(file) as temporary:
        temporary.write(content)


@contextmanager
def writing_whole(file: Path) -> Iterator[BinaryIO]:
    """After a crash the file has its old content or its new, never a part."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=file.parent, prefix=".", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as temporary:
            yield temporary
            temporary.flush()
            os.fsync(descriptor)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """So that a power cut cannot undo a rename and keep a deletion that relied on it."""
    if os.name == "posix":  # Windows cannot open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def remove(path: Path) -> None:
    """A file, or a folder with all that is in it. A link goes, and what it points at stays."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
