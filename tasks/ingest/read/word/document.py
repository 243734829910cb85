"""Read a DOCX in order: its first page's header, its body with tables and text boxes, its footer and footnotes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from docx.oxml.ns import qn

from vouched.schemas.documents import Line, Link
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.common.headings import is_heading
from vouched.tasks.ingest.read.common.plain import unwrap
from vouched.tasks.ingest.read.web.walk import rows_with_links
from vouched.tasks.ingest.read.word.package import Part, main_part
from vouched.tasks.ingest.read.word.visibility import WordStyles, find, is_on
from vouched.tasks.text.cleaning import clean

MAX_UNPACKED_MEGABYTES = 100
MAX_PARAGRAPHS = 20_000
TITLE_POINTS = 19
TITLE_WITHIN = 60
# Word stores each text box twice, the second time for older versions of itself.
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
NOT_SHOWN = (qn("w:del"), qn("w:moveFrom"), FALLBACK)
TAB_STOP = re.compile(r"(?<=\S[^\s:.]) *\t[\t ]*(?=\S)")
HYPERLINK = re.compile(r'HYPERLINK\s+"([^"]+)"')
NUMBERING = "w:pPr/w:numPr"


def read_docx(data: bytes) -> Extracted:
    main = main_part(data, "DOCX", MAX_UNPACKED_MEGABYTES)
    if find(main.root, f"(.//w:p)[{MAX_PARAGRAPHS + 1}]"):
        raise UnreadableDocument(f"it has more than the limit of {MAX_PARAGRAPHS:,} paragraphs.")
    stories = stories_read(main)
    found = Extracted(asides=find(main.root, ".//wp:docPr/@descr"))
    found.asides += [" ".join(find(part.root, ".//w:t/text()")) for part in main.related("comments")]
    styles = WordStyles([part.root for part in main.related("styles")], [part.root for part in stories])
    for part in stories:
        found.lines += _Story(part, styles, found, is_margin=part is not main).blocks(part.root)
    found.lines = _title_first(found.lines)
    return found


def stories_read(main: Part) -> list[Part]:
    """The parts whose text is read, in that order."""
    return [*_first_page(main, "header"), main, *_first_page(main, "footer"), *main.related("footnotes")]


def _title_first(lines: list[Line]) -> list[Line]:
    """A layout table may put a sidebar before the title. The title then moves up, with what stands under it."""
    at = next(
        (index for index, line in enumerate(lines[:TITLE_WITHIN]) if (line.kind, line.level) == ("heading", 1)), 0
    )
    if not any(is_heading(line.text) for line in lines[:at]):
        return lines
    end = next((index for index in range(at + 1, len(lines)) if is_heading(lines[index].text)), len(lines))
    return [*lines[at:end], *lines[:at], *lines[end:]]


def _first_page(main: Part, margin: str) -> list[Part]:
    section = "(.//w:sectPr)[1]"
    which = "first" if find(main.root, f"{section}/w:titlePg[not(@w:val='0' or @w:val='false')]") else "default"
    ids = find(main.root, f"{section}/w:{margin}Reference[@w:type='{which}']/@r:id")
    return [part for relation in ids for part in main.related(margin, relation)]


@dataclass
class _Story:
    """Reads one part of a DOCX, such as the body or a header. Each has its own table of links."""

    part: Part
    styles: WordStyles
    found: Extracted
    is_margin: bool

    def blocks(self, parent: Any) -> Iterator[Line]:
        for element in parent:
            if element.tag == qn("w:p"):
                yield from self._paragraph(element)
            if element.tag == qn("w:tr"):
                yield from self._row(element)
            elif element.tag not in NOT_SHOWN:
                yield from self.blocks(element)

    def _row(self, row: Any) -> list[Line]:
        """A row of one-line cells is one line. Any other row is page layout, and is read cell by cell."""
        cells = [lines for cell in row if (lines := list(self.blocks(cell)))]
        lines = [line for cell in cells for line in cell]
        if len(cells) < 2 or len(lines) > len(cells) or any(line.kind != "text" for line in lines):
            return lines
        links = tuple(link for line in lines for link in line.links)
        return [Line(text=" | ".join(line.text for line in lines), kind="row", links=links)]

    def _paragraph(self, paragraph: Any) -> list[Line]:
        shown, links, formatting = self._visible_text(paragraph)
        is_page_number = self.is_margin and any(re.search(r"\bPAGE\b", code) for code in _field_codes(paragraph))
        if not (text := clean(shown)) or (is_page_number and "@" not in text):
            return []
        styles = list(self.styles.styles_of(paragraph, "w:pPr/w:pStyle"))
        style_name = "".join(find(styles[0], "w:name/@w:val")).lower() if styles else ""
        if heading := re.fullmatch(r"title|heading (\d)", style_name):
            return [Line(text=text, kind="heading", level=int(heading[1] or 0) + 1, links=tuple(links))]
        if (
            float(formatting.get("sz", "0").removesuffix("pt")) / 2 >= TITLE_POINTS
            and "\n" not in shown
            and not is_heading(text)
        ):
            return [Line(text=text, kind="heading", level=1, links=tuple(links))]
        numbering = next((found for owner in [paragraph, *styles] for found in find(owner, NUMBERING)), None)
        if numbering is not None and find(numbering, "w:numId/@w:val") != ["0"]:
            depth = find(numbering, "w:ilvl/@w:val")
            level = int(depth[0]) + 1 if depth else 2 if style_name.endswith(" 2") else 1
            return [Line(text=text, kind="bullet", level=level, links=tuple(links))]
        style = " ".join([style_name, *(formatting.get(name, "") for name in ("sz", "b", "color", "caps"))])
        return [
            line.having(style=style, stands_out=is_on(formatting, "b"))
            for line in unwrap(rows_with_links(shown, links))
        ]

    def _visible_text(self, paragraph: Any) -> tuple[str, list[Link], dict[str, str]]:
        """The text, its links, and the formatting of most of it."""
        shown, field_url = "", None
        texts: dict[str, str] = {}
        longest, main_formatting = 0, {}
        for run in _runs(paragraph):
            if code := HYPERLINK.search("".join(find(run, "w:instrText/text()"))):
                field_url = code[1]
            if find(run, "w:fldChar[@w:fldCharType='end']"):
                field_url = None
            text, formatting = run.text, self.styles.of_run(run, paragraph)
            if text.strip() and self.styles.is_hidden(formatting, paragraph):
                self.found.invisible.append(text)
                continue
            shown += text
            if url := field_url or self._address(run):
                texts[url] = texts.get(url, "") + text
            if len(text.strip()) > longest:
                longest, main_formatting = len(text.strip()), formatting
        self.found.raw += shown
        links = [Link(anchor=clean(anchor), url=url) for url, anchor in texts.items()]
        return TAB_STOP.sub(" | ", shown), links, main_formatting

    def _address(self, run: Any) -> str | None:
        for relation in find(run, "parent::w:hyperlink/@r:id"):
            if relation in self.part.relations:
                return self.part.relations[relation].target
        return next(iter(HYPERLINK.findall("".join(find(run, "parent::w:fldSimple/@w:instr")))), None)


def _runs(parent: Any) -> Iterator[Any]:
    """A paragraph's own runs, without those of the text boxes that are anchored in it."""
    for element in parent:
        if element.tag == qn("w:r"):
            yield element
        elif element.tag not in NOT_SHOWN:
            yield from _runs(element)


def _field_codes(paragraph: Any) -> list[str]:
    return find(paragraph, ".//w:instrText/text() | .//w:fldSimple/@w:instr")
