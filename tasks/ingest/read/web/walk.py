"""Turn HTML elements into lines."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from bs4 import Tag
from bs4.element import NavigableString, PageElement, PreformattedString

from vouched.schemas.documents import Line, LineKind, Link
from vouched.tasks.ingest.read.common.plain import unwrap
from vouched.tasks.text.cleaning import clean

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {
    *HEADINGS,
    *("address", "article", "aside", "blockquote", "caption", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "footer", "form", "header", "hr", "li", "main", "ol", "p", "pre", "section"),
    *("summary", "table", "td", "th", "tr", "ul"),
}


def element_lines(element: Tag) -> list[Line]:
    walker = _Walker()
    walker.walk(element)
    walker.end_block("text", 0)
    return walker.lines


class _OpenElement(NamedTuple):
    """An element whose children are being read, and the kind of line that their text becomes."""

    children: Iterator[PageElement]
    kind: LineKind
    level: int
    keeps_breaks: bool
    is_block: bool = False


@dataclass
class _Walker:
    """Collects the lines of a page, and the text of the block that it is in."""

    lines: list[Line] = field(default_factory=list)
    text: str = ""
    links: list[Link] = field(default_factory=list)
    bold: set[str] = field(default_factory=set)

    def walk(self, root: Tag) -> None:
        """Unclosed tags nest without limit, so this keeps its own stack and does not recurse."""
        stack = [_OpenElement(root.children, "text", 0, keeps_breaks=bool(root.find_parent("pre")))]
        while stack:
            parent = stack[-1]
            node = next(parent.children, None)
            if node is None:
                if stack.pop().is_block:
                    self.end_block(parent.kind, parent.level)
            elif isinstance(node, Tag):
                if opened := self._open(node, parent):
                    stack.append(opened)
            elif isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
                self.text += node if parent.keeps_breaks else node.replace("\n", " ")

    def _open(self, element: Tag, parent: _OpenElement) -> _OpenElement | None:
        """Start on an element. Returns None if that has dealt with all of it."""
        kind, level = parent.kind, parent.level
        if element.name == "br":
            self.text += "\n"
            return None
        if element.name in BLOCKS:
            self.end_block(kind, level)
        if element.name == "tr" and not element.select_one("table, li, p ~ p, br, tr"):
            self._row(element)
            return None
        if element.name in HEADINGS:
            kind, level = "heading", int(element.name[1])
        elif element.name == "li":
            kind, level = "bullet", level + 1 if kind == "bullet" else 1
        elif element.name == "a" and (url := element.get("href")):
            self.links.append(Link(anchor=clean(element.get_text()), url=str(url).strip()))
        elif element.name in ("b", "strong"):
            self.bold.add(clean(element.get_text()))
        keeps_breaks = parent.keeps_breaks or element.name == "pre"
        return _OpenElement(element.children, kind, level, keeps_breaks, is_block=element.name in BLOCKS)

    def _row(self, row: Tag) -> None:
        cells = _Walker()
        cells.walk(row)
        if cells.lines:
            links = tuple(link for cell in cells.lines for link in cell.links)
            self.lines.append(Line(text=" | ".join(cell.text for cell in cells.lines), kind="row", links=links))

    def end_block(self, kind: LineKind, level: int) -> None:
        if not (text := clean(self.text)):
            self.text = ""
            return
        if kind == "text":
            for line in unwrap(rows_with_links(self.text, self.links)):
                self.lines.append(line.having(style="bold", stands_out=True) if line.text in self.bold else line)
        else:
            self.lines.append(Line(text=text, kind=kind, level=level, links=tuple(self.links)))
        self.text, self.links, self.bold = "", [], set()


def rows_with_links(paragraph: str, links: list[Link]) -> list[Line]:
    """Split a paragraph at its line breaks. Each link goes to the first row that holds its anchor."""
    rows = [Line(text=clean(row)) for row in paragraph.strip().split("\n")]
    for link in links:
        home = next((number for number, row in enumerate(rows) if link.anchor in row.text), 0)
        rows[home] = rows[home].having(links=(*rows[home].links, link))
    return rows
