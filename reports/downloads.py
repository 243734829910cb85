"""Files carried inside a report, since a browser ignores the download name of a link to a local file."""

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
    file: OutputFile
    label: str
    address: str


def downloads(files: tuple[OutputFile, ...]) -> dict[str, list[Download]]:
    """By document, each in the order of `FORMATS`."""
    by_document: dict[str, list[Download]] = {file.document: [] for file in files}
    for suffix, (label, media_type) in FORMATS.items():
        for file in files:
            if PurePosixPath(file.name).suffix == suffix:
                address = f"data:{media_type};base64,{b64encode(file.content).decode()}"
                by_document[file.document].append(Download(file, label, address))
    return by_document
