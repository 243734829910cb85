"""DOCX: paragraphs and tables in reading order, after any page header."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import docx
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from vouched.schemas.documents import Line, Link
from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.read.html import rows_with_links
from vouched.tasks.read.plain import clean, unwrap

MAX_UNPACKED_MEGABYTES = 200
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# Word stores each text box twice, the second time for older versions of itself.
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
NOT_SHOWN = (qn("w:del"), qn("w:moveFrom"), FALLBACK)
ON = "[not(@w:val='0' or @w:val='false')]"


def read_docx(data: bytes) -> list[Line]:
    if data.startswith(OLE_SIGNATURE):
        raise UnreadableDocument("it has a password, or is an old .doc file. Save it as DOCX with no password.")
    if sum(item.file_size for item in ZipFile(BytesIO(data)).infolist()) > MAX_UNPACKED_MEGABYTES * 1_000_000:
        raise UnreadableDocument(f"it unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB.")
    document = docx.Document(BytesIO(data))
    lines: list[Line] = []
    for section in document.sections[:1]:
        header = section.first_page_header if section.different_first_page_header_footer else section.header
        lines += _blocks(header._element, header)
    return [*lines, *_blocks(document.element.body, document)]


def _blocks(parent: Any, story: Any) -> Iterator[Line]:
    for element in parent:
        if element.tag == qn("w:p"):
            yield from _paragraph(Paragraph(element, story))
        if element.tag == qn("w:tr"):
            yield from _row(element, story)
        elif element.tag not in NOT_SHOWN:
            yield from _blocks(element, story)


def _row(row: Any, story: Any) -> list[Line]:
    """A row of one-line cells is one line. Any other row is page layout, and is read cell by cell."""
    cells = [lines for cell in row if (lines := list(_blocks(cell, story)))]
    lines = [line for cell in cells for line in cell]
    if len(cells) < 2 or len(lines) > len(cells) or any(line.kind != "text" for line in lines):
        return lines
    links = tuple(link for line in lines for link in line.links)
    return [Line(text=" | ".join(line.text for line in lines), kind="row", links=links)]


def _paragraph(paragraph: Paragraph) -> list[Line]:
    element = paragraph._p
    shown = re.sub(r"(?<=\w)\t+(?=\w)", " | ", "".join(run.text for run in _runs(element)))
    if not (text := clean(shown)):
        return []
    links = _links(paragraph)
    style = paragraph.style
    style_name = (style.name or "").lower() if style else ""
    if heading := re.fullmatch(r"title|heading (\d)", style_name):
        return [Line(text=text, kind="heading", level=int(heading[1] or 0) + 1, links=tuple(links))]
    numbering = "./w:pPr/w:numPr[not(w:numId/@w:val='0')]"
    if element.xpath(numbering) or (style and style.element.xpath(numbering)):
        depth = element.xpath(f"{numbering}/w:ilvl/@w:val")
        level = int(depth[0]) + 1 if depth else 2 if style_name.endswith(" 2") else 1
        return [Line(text=text, kind="bullet", level=level, links=tuple(links))]
    return unwrap(rows_with_links(shown, links))


def _runs(parent: Any) -> Iterator[Any]:
    for element in parent:
        if element.tag == qn("w:r"):
            if not element.xpath(f"./w:rPr/w:vanish{ON}"):
                yield element
        elif element.tag not in NOT_SHOWN:
            yield from _runs(element)


def _links(paragraph: Paragraph) -> list[Link]:
    links = [Link(anchor=clean(link.text), url=link.url) for link in paragraph.hyperlinks if link.url]
    fields = "".join(paragraph._p.xpath("./w:r/w:instrText/text() | ./w:fldSimple/@w:instr"))
    return links + [Link(anchor="", url=url) for url in re.findall(r'HYPERLINK\s+"([^"]+)"', fields)]
