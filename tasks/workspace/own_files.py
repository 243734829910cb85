"""Add to the user's own files on their behalf: inside the folder, over nothing, and only if a run would use it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from vouched.schemas.folder import ApplicantFiles
from vouched.schemas.workspaces import STORED, Refused
from vouched.tasks.ingest.read.common.plain import decode
from vouched.tasks.store.results_folder import is_results_folder, write_whole

LONGEST_STEM = 120
"""In bytes."""
WINDOWS_DEVICE = re.compile(r"(?i)con|prn|aux|nul|(?:com|lpt)\d")


def own_folder_of(applicant: ApplicantFiles, what: str) -> Path:
    """Where their sources and `search.toml` go. `what` is for the message if they have no such place."""
    cv = Path(applicant.cv)
    if applicant.is_in_a_group and cv.parent.name.lower() == "cvs":
        raise Refused(f"{what} need a folder for the applicant. Move {cv} into {cv.with_suffix('')}/ first.")
    is_stored = cv.parent.name == STORED and not applicant.path.startswith(applicant.cv)
    return cv.parent.parent if is_stored else cv.parent


def subfolder(parent: Path, name: str) -> Path:
    """In the letter case that it already has, since discovery takes Jobs/ for jobs/ and refuses to have both."""
    path = next((path for path in sorted(parent.iterdir()) if path.name.lower() == name), parent / name)
    if path.is_symlink() or is_results_folder(path):
        raise Refused(f"{path} is a link or holds results, so nothing is written into it.")
    return path


def safe_stem(name: str) -> str:
    """A file's name, less its suffix, from any text. It is neither a path nor hidden, on any system."""
    words = " ".join(re.sub(r"[^\w&+,()-]", " ", name).replace("__", " ").split())
    stem = words.encode()[:LONGEST_STEM].decode(errors="ignore").strip(" -")
    return "" if WINDOWS_DEVICE.fullmatch(stem) else stem


def free_name(parent: Path, stem: str, suffix: str) -> Path:
    """No entry has this stem, with any suffix or in any letter case, since files of one stem share their notes."""
    taken = {name.casefold() for path in parent.glob("*") for name in (path.stem, path.name)}
    stems = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return parent / f"{next(one for one in stems if one.casefold() not in taken)}{suffix}"


def with_paragraphs(file: Path, *paragraphs: str) -> bytes:
    """A Markdown file's content with these at its end, each as plain text on one line."""
    before = decode(data).rstrip() if file.is_file() and (data := file.read_bytes()) else ""
    added = (re.sub(r"[\\`*_<\[]|^[#>+-]|&(?=#?\w+;)", r"\\\g<0>", " ".join(text.split())) for text in paragraphs)
    return "\n\n".join(filter(None, [before, *added])).encode(errors="replace") + b"\n"


@contextmanager
def on_trial(file: Path, content: bytes) -> Iterator[None]:
    """Writes the file, and puts back what was there if the block raises. For the holder of the folder's `turn`."""
    if file.is_symlink():
        raise Refused(f"{file} is a link, so it is not changed.")
    before, had_folder = file.read_bytes() if file.exists() else None, file.parent.exists()
    write_whole(file, content)
    try:
        yield
    except Exception:
        if before is not None:
            write_whole(file, before)
        else:
            file.unlink()
        if not had_folder:
            with suppress(OSError):
                file.parent.rmdir()
        raise
