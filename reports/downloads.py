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


def downloads(files: tuple[OutputFile, ...]) -> dict[str, list[Download]]:
    """One version's files by their variant, in `FORMATS`' order."""
    groups: dict[str, list[Download]] = {file.variant: [] for file in sorted(files, key=lambda it: bool(it.variant))}
    for suffix, (label, media_type) in FORMATS.items():
        for file in files:
            if PurePosixPath(file.name).suffix == suffix:
                address = f"data:{media_type};base64,{b64encode(file.content).decode()}"
                groups[file.variant].append(Download(file, label, address))
    return groups
