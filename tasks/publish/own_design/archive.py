"""Open a Word file for editing, and save it with only the parts that its pages need."""

import posixpath
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from lxml import etree

from vouched.tasks.ingest.read.word.package import Part
from vouched.tasks.ingest.read.word.visibility import find
from vouched.tasks.publish.own_design.markup import Element, remove

TYPES, PROPERTIES = "[Content_Types].xml", "docProps/core.xml"
STORIES = ("header", "footer", "footnotes", "endnotes")
ALWAYS_NEEDED = {
    *("officeDocument", "styles", "numbering", "settings", "fontTable", "theme", "footnotes", "endnotes"),
    *("chartStyle", "chartColorStyle", "themeOverride", "diagramDrawing"),
}
"""Any other part is kept only while something on a page refers to it. So comments and properties go."""
CORE = "http://schemas.openxmlformats.org/package/2006/metadata/core-properties"
DUBLIN_CORE = "http://purl.org/dc/elements/1.1/"


class WordFile:
    """A DOCX or DOTX in memory. Changes to the XML of its parts are saved."""

    def __init__(self, data: bytes) -> None:
        self._archive = ZipFile(BytesIO(data))
        self._parts: dict[str, Part] = {}
        (main,) = Part(self._archive).related("officeDocument")
        self.main = self._part(main.name)
        self.stories = [self.main.root, *(root for kind in STORIES for root in self.roots(kind))]
        """The body, and then the headers, footers and notes."""

    def roots(self, kind: str) -> list[Element]:
        return [self._part(part.name).root for part in self.main.related(kind)]

    def root_of(self, part: Part) -> Element:
        return self._part(part.name).root

    def save(self, title: str = "", author: str = "") -> bytes:
        """As a DOCX whose only properties are these two. The same content gives the same bytes."""
        files = {PROPERTIES: _properties(title, author)}
        self._collect("", files)
        files = {TYPES: self._content_types(files), **files}
        saved = BytesIO()
        with ZipFile(saved, "w") as archive:
            for name, content in files.items():
                archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
        return saved.getvalue()

    def _part(self, name: str) -> Part:
        return self._parts.setdefault(name, Part(self._archive, name))

    def _collect(self, name: str, files: dict[str, bytes]) -> None:
        """Adds a part, and all that it needs. With no name, the archive as a whole."""
        folder, file = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        if name:
            files[name] = _xml(self._parts[name].root) if name in self._parts else self._archive.read(name)
        if listing not in self._archive.NameToInfo:
            return
        relations = Part(self._archive, listing).root
        used = set(find(self._part(name).root, "//@*")) if name.endswith(".xml") else set()
        for relation in list(relations):
            kind = relation.get("Type").rpartition("/")[2]
            target = posixpath.normpath(posixpath.join("/", folder, relation.get("Target")))[1:]
            if kind not in ALWAYS_NEEDED and relation.get("Id") not in used:
                remove(relation)
            elif relation.get("TargetMode") == "External":
                if kind != "hyperlink":  # The path of a linked picture is private, and is not to be fetched.
                    relation.set("Target", "missing")
            elif target in self._archive.NameToInfo and target not in files:
                self._collect(target, files)
        if not name:
            about = {"Id": "properties", "Type": RELATIONSHIP_TYPE.CORE_PROPERTIES, "Target": PROPERTIES}
            etree.SubElement(relations, relations.tag.removesuffix("s"), about)
        files[listing] = _xml(relations)

    def _content_types(self, files: dict[str, bytes]) -> bytes:
        types = Part(self._archive, TYPES).root
        ours = {self.main.name: CONTENT_TYPE.WML_DOCUMENT_MAIN, PROPERTIES: CONTENT_TYPE.OPC_CORE_PROPERTIES}
        others = {f"/{name}".lower() for name in files.keys() - ours.keys()}
        remove(*(item for item in types if item.get("PartName") and item.get("PartName").lower() not in others))
        for name, kind in ours.items():
            etree.SubElement(types, types.tag.replace("}Types", "}Override"), PartName=f"/{name}", ContentType=kind)
        return _xml(types)


def _properties(title: str, author: str) -> bytes:
    root = etree.Element(f"{{{CORE}}}coreProperties", nsmap={"cp": CORE, "dc": DUBLIN_CORE})
    for name, value in (("title", title), ("creator", author)):
        etree.SubElement(root, f"{{{DUBLIN_CORE}}}{name}").text = value[:255]
    return _xml(root)


def _xml(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
