"""List the files in a zip, within limits. They are unpacked in memory, so no name in it can lead anywhere on disk."""

import re
import struct
from collections.abc import Container, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.read.common.plain import decode
from vouched.tasks.text.cleaning import clean

MAX_FILES = 200
MAX_UNPACKED_MEGABYTES = 100
MAX_RATIO = 200
"""Of a file of more than a megabyte, unpacked to packed. Documents stay far below it."""
MAX_DEPTH = 3
MAX_ENTRIES = 5 * MAX_FILES
"""With folders and system files."""
LONGEST_NAME = 200
# Left by the operating system, by archive tools, or by Word while a file is open.
SYSTEM_PREFIXES = (".", "~$", "__macosx", "thumbs.db", "desktop.ini")
ENCRYPTED, NAME_IS_UTF8, UNICODE_NAME = 0x1, 0x800, 0x7075
UNPACK_IT = "Unpack it, and keep the files that matter"


class PackedFile(NamedTuple):
    """One file of a zip."""

    name: str
    """Its path in the zip, through any zip inside that."""
    data: bytes = b""
    problem: str | None = None
    """Why it was not unpacked."""


def packed_files(data: bytes, suffixes: Container[str]) -> list[PackedFile]:
    """Only files with these suffixes are unpacked. Names are made unique."""
    found: dict[str, PackedFile] = {}
    for file in _Unpacker(suffixes).files_in(data, depth=1):
        name, copies = PurePosixPath(file.name), 1
        while file.name in found:
            file = file._replace(name=str(name.with_stem(f"{name.stem} ({(copies := copies + 1)})")))
        found[file.name] = file
    return list(found.values())


class _Unpacker:
    """Counts the files and bytes of a zip together with those of the zips inside it."""

    def __init__(self, suffixes: Container[str]) -> None:
        self.suffixes, self.files, self.size = suffixes, 0, 0

    def files_in(self, data: bytes, depth: int) -> Iterator[PackedFile]:
        if depth > MAX_DEPTH:
            raise UnreadableDocument(f"it has zips within zips, past the limit of {MAX_DEPTH} deep. {UNPACK_IT}.")
        with ZipFile(BytesIO(data)) as archive:
            entries = self._within_limits(archive.infolist())
            for name, entry in entries:
                file = self._unpacked(archive, name, entry)
                if file.problem or _suffix(name) != ".zip":
                    yield file
                    continue
                try:
                    inner = list(self.files_in(file.data, depth + 1))
                except UnreadableDocument:
                    raise
                except Exception:  # zipfile raises all kinds of exception for a damaged file.
                    yield PackedFile(name, problem="it is damaged")
                else:
                    yield from (item._replace(name=f"{name}/{item.name}") for item in inner)

    def _within_limits(self, entries: list[ZipInfo]) -> list[tuple[str, ZipInfo]]:
        """The files, by name. It goes by the sizes that the zip states, and `_unpacked` reads no more than those."""
        names = _names(entries[:MAX_ENTRIES])
        files = [(name, entry) for name, entry in zip(names, entries, strict=False) if name]
        self.files += len(files)
        if self.files > MAX_FILES or len(entries) > MAX_ENTRIES:
            raise UnreadableDocument(f"it holds more than the limit of {MAX_FILES} files. {UNPACK_IT}.")
        for name, entry in files:
            size = entry.file_size * self._is_wanted(name)
            self.size += size
            if self.size > MAX_UNPACKED_MEGABYTES * 1_000_000:
                raise UnreadableDocument(
                    f"it unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB. {UNPACK_IT}."
                )
            if size > max(1_000_000, MAX_RATIO * entry.compress_size):
                raise UnreadableDocument(f"{name} in it unpacks to more than the limit of {MAX_RATIO} times its size.")
        return files

    def _is_wanted(self, name: str) -> bool:
        return _suffix(name) == ".zip" or _suffix(name) in self.suffixes

    def _unpacked(self, archive: ZipFile, name: str, entry: ZipInfo) -> PackedFile:
        if not self._is_wanted(name):
            return PackedFile(name, problem=f"{_suffix(name) or 'such'} files are not read")
        if entry.flag_bits & ENCRYPTED:
            return PackedFile(name, problem="it is encrypted. Unpack the zip with its password")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks the others with no bound.
            return PackedFile(name, problem="it is packed by a method that is not read. Unpack the zip")
        try:
            with archive.open(entry) as file:
                return PackedFile(name, file.read(entry.file_size + 1))
        except Exception:
            return PackedFile(name, problem="it is damaged. Download the zip again")


def _names(entries: list[ZipInfo]) -> list[str]:
    """Empty for a folder or a system file. A zip need not say its names' encoding, so they are decoded together."""
    unmarked = [entry for entry in entries if not entry.filename.isascii() and not _is_unicode(entry)]
    names = {entry: entry.filename for entry in entries}
    if unmarked:
        with suppress(UnreadableDocument, ValueError):
            names |= zip(unmarked, _decoded([entry.filename for entry in unmarked]), strict=True)
    return [_plain(name) for name in names.values()]


def _decoded(names: list[str]) -> list[str]:
    """zipfile has read them in the DOS code page, which is right if that gives words of Latin letters."""
    raw = "\n".join(names).encode("cp437")
    with suppress(UnicodeDecodeError):
        return raw.decode().split("\n")
    is_latin = not re.search(r"[^\0-\x7fÀ-ÖØ-öø-ÿ£]|[^\0-\x7f]{3}", "".join(names))
    return names if is_latin else decode(raw).split("\n")


def _is_unicode(entry: ZipInfo) -> bool:
    return bool(entry.flag_bits & NAME_IS_UTF8) or (
        struct.pack("<H", UNICODE_NAME) in entry.extra and entry.filename != entry.orig_filename
    )


def _plain(name: str) -> str:
    parts = [part for part in map(clean, re.split(r"[\\/]", name)) if part not in ("", ".", "..")]
    is_junk = name.endswith(("/", "\\")) or any(part.lower().startswith(SYSTEM_PREFIXES) for part in parts)
    return "" if is_junk else "/".join(parts)[-LONGEST_NAME:]


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
