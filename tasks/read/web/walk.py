"""From elements to lines."""

from dataclasses import dataclass, field

from bs4 import Tag
from bs4.element import NavigableString, PreformattedString

from vouched.schemas.documents import Line, LineKind, Link
from vouched.tasks.read.plain import clean, unwrap

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {
    *HEADINGS,
    *("address", "article", "aside", "blockquote", "caption", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "footer", "form", "header", "hr", "li", "main", "ol", "p", "pre", "section"),
    *("summary", "table", "td", "th", "tr", "ul"),
}


def element_lines(element: Tag) -> list[Line]:
    walker = _Walker()
    walker.walk(element, "text", 0)
    walker.end_block("text", 0)
    return walker.lines


@dataclass
class _Walker:
    lines: list[Line] = field(default_factory=list)
    text: str = ""
    links: list[Link] = field(default_factory=list)
    bold: set[str] = field(default_factory=set)

    def walk(self, parent: Tag, kind: LineKind, level: int) -> None:
        for node in parent.children:
            if isinstance(node, Tag):
                self._element(node, kind, level)
            elif isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
                self.text += node if node.find_parent("pre") else node.replace("\n", " ")

    def _element(self, element: Tag, kind: LineKind, level: int) -> None:
        if element.name == "br":
            self.text += "\n"
        elif element.name == "tr" and not element.select("table, li, p ~ p, br"):
            self.end_block(kind, level)
            self._row(element)
        elif element.name in BLOCKS:
            self.end_block(kind, level)
            if element.name in HEADINGS:
                kind, level = "heading", int(element.name[1])
            elif element.name == "li":
                kind, level = "bullet", level + 1 if kind == "bullet" else 1
            self.walk(element, kind, level)
            self.end_block(kind, level)
        else:
            if element.name == "a" and (url := element.get("href")):
                self.links.append(Link(anchor=clean(element.get_text()), url=str(url).strip()))
            if element.name in ("b", "strong"):
                self.bold.add(clean(element.get_text()))
            self.walk(element, kind, level)

    def _row(self, row: Tag) -> None:
        cells = _Walker()
        cells.walk(row, "text", 0)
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
