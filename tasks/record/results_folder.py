"""The results folder: marked as such, private to its owner, and written by one run at a time."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from vouched.schemas.errors import CannotRun

MARKER = ".vouched-results"
FORMAT_VERSION = 1


def is_results_folder(folder: Path) -> bool:
    return os.path.isfile(folder / MARKER)  # noqa: PTH113  (Path.is_file raises if the folder is closed to us.)


def check_format(results: Path) -> None:
    file = results / "record" / "FORMAT"
    if not file.is_file():
        raise CannotRun(f"There are no results in {results}. Run `vouched run FOLDER`, or name them with --out.")
    version = file.read_text(encoding="utf-8").strip()
    if version != str(FORMAT_VERSION):
        raise CannotRun(
            f"The record in {results} has format {version}, and this version of Vouched reads format "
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
def locked(results: Path) -> Iterator[None]:
    """An OS lock, so that it ends with the process however that ends."""
    lock = FileLock(results / ".lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise CannotRun(f"Another run is writing to {results}. Wait for it, or use --out.") from None
    try:
        yield
    finally:
        lock.release()


def write_whole(file: Path, content: bytes) -> None:
    """After a crash the file has its old content or its new, never a part."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=file.parent, prefix=".", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as temporary:
            temporary.write(content)
            temporary.flush()
            os.fsync(descriptor)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)
