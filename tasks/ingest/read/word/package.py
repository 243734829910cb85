"""Open the parts of a DOCX or an XLSX. python-docx's own loader refuses templates, and files that lack a picture."""

import posixpath
from functools import cached_property
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZipFile

from docx.oxml import parse_xml

from vouched.schemas.errors import UnreadableDocument

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


class Relation(NamedTuple):
    """A part's reference to another part or to a web address."""

    kind: str
    target: str


class Part:
    """One XML file in the archive."""

    def __init__(self, archive: ZipFile, name: str = "") -> None:
        """With no name, the archive as a whole."""
        self.archive, self.name = archive, name

    @cached_property
    def root(self) -> Any:
        return parse_xml(self.archive.read(self.name))

    @cached_property
    def relations(self) -> dict[str, Relation]:
        folder, file = posixpath.split(self.name)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        items: Any = parse_xml(self.archive.read(listing)) if listing in self.archive.NameToInfo else []
        return {item.get("Id"): Relation(item.get("Type").rpartition("/")[2], item.get("Target")) for item in items}

    def related(self, kind: str, only_id: str | None = None) -> list["Part"]:
        targets = [
            found.target for key, found in self.relations.items() if found.kind == kind and only_id in (None, key)
        ]
        names = (
            posixpath.normpath(posixpath.join("/", posixpath.dirname(self.name), target))[1:] for target in targets
        )
        return [Part(self.archive, name) for name in names]


def main_part(data: bytes, kind: str, most_megabytes: int) -> Part:
    """The document or the workbook. `kind` is DOCX or XLSX."""
    if data.startswith(OLE_SIGNATURE):
        old = kind[:3].lower()
        raise UnreadableDocument(f"it has a password, or is an old .{old} file. Save it as {kind} with no password.")
    archive = ZipFile(BytesIO(data))
    if sum(item.file_size for item in archive.infolist()) > most_megabytes * 1_000_000:
        raise UnreadableDocument(f"it unpacks to more than the limit of {most_megabytes} MB.")
    (main,) = Part(archive).related("officeDocument")
    return main
