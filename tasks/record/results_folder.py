"""The results folder: marked as such, private to its owner, and written by one run at a time."""

import os
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from vouched.schemas.errors import CannotRun

MARKER = ".vouched-results"
HOLDER = ".lock-holder"
FORMAT_VERSION = 2
# Format 2 adds merged files, whose rows a reader of format 1 could count twice.
READABLE_FORMATS = ("1", "2")
TEMPORARY_NAMES = ".????????.tmp"


def is_results_folder(folder: Path) -> bool:
    return os.path.isfile(folder / MARKER)  # noqa: PTH113  (Path.is_file raises if the folder is closed to us.)


def results_in(folder: Path) -> Path:
    """People name the folder of inputs when they mean its results."""
    return folder / "results" if not is_results_folder(folder) and is_results_folder(folder / "results") else folder


def check_format(results: Path) -> None:
    file = results / "record" / "FORMAT"
    if not file.is_file():
        raise CannotRun(f"There are no results in {results}. Run `vouched run FOLDER`, or name them with --out.")
    version = file.read_text(encoding="utf-8").strip()
    if version not in READABLE_FORMATS:
        raise CannotRun(
            f"The record in {results} has format {version}, and this version of Vouched reads up to format "
            f"{FORMAT_VERSION}. Upgrade Vouched."
        )


def create_results_folder(results: Path) -> None:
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
    lock, note = FileLock(results / ".lock", thread_local=False), results / HOLDER
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise CannotRun(f"Another run is writing to {results}{_holder(note)}. Wait for it to end.") from None
    try:
        since = datetime.now().astimezone()
        with suppress(OSError):  # A full disk must not keep out the command that would make room.
            note.write_text(
                f"`{command}`, process {os.getpid()} on {socket.gethostname()}, since {since:%Y-%m-%d %H:%M:%S %z}",
                encoding="utf-8",
            )
        with database_turn(results):
            yield
    finally:
        note.unlink(missing_ok=True)
        lock.release()


def database_turn(results: Path) -> FileLock:
    """The right to update the database. A query borrows it between runs, and a run waits for it instead of failing."""
    return FileLock(results / ".database-lock", thread_local=False)


def _holder(note: Path) -> str:
    with suppress(OSError, ValueError):  # The holder may have only just started, or ended.
        if text := "".join(filter(str.isprintable, note.read_text(encoding="utf-8"))):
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
