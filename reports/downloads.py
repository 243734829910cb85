"""Embed files in a report as download links, since a browser ignores the download name of a local file."""

from base64 import b64encode
from pathlib import PurePosixPath
from typing import NamedTuple

from vouched.schemas.outputs import OutputFile

FORMATS = {
    ".pdf": ("PDF", "application/pdf"),
    ".docx": ("Word", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
    ".md": ("Markdown", "text/markdown"),
    ".json": ("JSON Resume", "application/json"),
}


class Download(NamedTuple):
    """One embedded file, with its link's label and address."""

    file: OutputFile
    label: str
    address: str


def downloads(files: tuple[OutputFile, ...]) -> dict[tuple[str, str], list[Download]]:
    """By document and variant or, for the user's edit of an earlier draft, its file's stem. In `FORMATS`' order."""
    groups: dict[tuple[str, str], list[Download]] = {
        _group_of(file): [] for file in sorted(files, key=lambda it: bool(it.variant))
    }
    for suffix, (label, media_type) in FORMATS.items():
        for file in files:
            if PurePosixPath(file.name).suffix == suffix:
                address = f"data:{media_type};base64,{b64encode(file.content).decode()}"
                groups[_group_of(file)].append(Download(file, label, address))
    return groups


def _group_of(file: OutputFile) -> tuple[str, str]:
    return file.document, PurePosixPath(file.name).stem if file.is_earlier_edit else file.variant
