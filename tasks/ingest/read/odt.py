"""Read OpenDocument text. Its XML is much like HTML, so it is renamed to that and read as a web page is."""

from html import escape
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from lxml import etree

from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.web.document import read_markup

MAX_UNPACKED_MEGABYTES = 100
TAGS = {
    **{"p": "p", "span": "span", "a": "a", "list": "ul", "list-item": "li", "text-box": "div", "section": "div"},
    **{"table": "table", "table-row": "tr", "table-cell": "td"},
}
MARKS = {"line-break": "<br>", "s": " "}
NOT_TEXT = ("tracked-changes", "annotation", "note-citation", "binary-data", "title", "desc")
# OpenDocument takes these from CSS. They decide whether text can be seen.
CSS = ("color", "background-color", "font-size", "display")


def read_odt(data: bytes) -> Extracted:
    with ZipFile(BytesIO(data)) as archive:
        if sum(item.file_size for item in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 1_000_000:
            raise UnreadableDocument(f"it unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB.")
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise UnreadableDocument("it has a password. Save a copy without one.")
        names = [name for name in ("styles.xml", "content.xml") if name in archive.NameToInfo]
        parts = [etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False)) for name in names]
    page = _Page(parts)
    header, body, footer = (parts[0].find(".//{*}header"), parts[-1].find("{*}body"), parts[0].find(".//{*}footer"))
    return read_markup("".join(page.html(part) for part in (header, body, footer) if part is not None))


class _Page:
    """Turns a document's elements into HTML, each with the look that its style gives it."""

    def __init__(self, parts: list[Any]) -> None:
        self.styles = {_attributes(style).get("name"): style for part in parts for style in part.iter("{*}style")}
        # Only laying the page out would show which text lies on a shape or a picture.
        self.has_backdrop = any(
            part.find(f".//{{*}}{shape}") is not None for part in parts for shape in ("custom-shape", "rect", "image")
        )

    def html(self, element: Any) -> str:
        name = etree.QName(element).localname if isinstance(element.tag, str) else None
        if name is None or name in NOT_TEXT:
            return ""
        if name == "tab":
            return " | " if _parts_two_texts(element) else " "
        inner = escape(element.text or "") + "".join(self.html(child) + escape(child.tail or "") for child in element)
        attributes = _attributes(element)
        look = self._look(attributes.get("style-name"))
        if name == "h" or (name == "p" and "title" in look):
            tag = "h1" if "title" in look else f"h{min(6, int(attributes.get('outline-level', 1)))}"
            inner = inner.replace("<br>", " ")
        elif name in TAGS:
            tag = TAGS[name]
            inner = f"<b>{inner}</b>" if look.get("font-weight") == "bold" else inner
        else:
            return MARKS.get(name, inner)
        css = ";".join(
            f"{key}:{look[key]}" for key in CSS if key in look and not (key == "color" and self.has_backdrop)
        )
        link = f' href="{escape(attributes["href"])}"' if "href" in attributes else ""
        return f'<{tag} style="{escape(css)}"{link}>{inner}</{tag}>'

    def _look(self, name: str | None) -> dict[str, str]:
        """A style's properties, with those of the styles that it is based on."""
        look: dict[str, str] = {}
        names = [name]
        for current in names:
            if current and (style := self.styles.get(current)) is not None:
                look = {key: value for part in style.iter("{*}*") for key, value in _attributes(part).items()} | look
                names += {_attributes(style).get("parent-style-name")} - {*names}
        return look | ({"title": ""} if "Title" in names else {})


def _attributes(element: Any) -> dict[str, str]:
    return {etree.QName(key).localname: value for key, value in element.attrib.items()}


def _parts_two_texts(tab: Any) -> bool:
    """Unlike a tab that indents, follows a typed bullet or a label, or is one of several."""
    paragraph = next(tab.iterancestors("{*}p", "{*}h"), tab)
    nodes = paragraph.xpath(".//text() | .//*[local-name() = 'tab']")
    at = next((at for at, node in enumerate(nodes) if node is tab), 0)
    before = "".join(node for node in nodes[:at] if isinstance(node, str)).strip()
    is_before_text = at + 1 < len(nodes) and isinstance(nodes[at + 1], str)
    return is_before_text and len(before) > 2 and not before.endswith((":", "|", ","))
