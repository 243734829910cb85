"""Read a PDF as a tracking system would: its text layer, in the order that the file holds it."""

import re
import unicodedata
from contextlib import closing

import pypdfium2

from vouched.schemas.sheets import Sheet

# PDFium gives these for a hyphen at the end of a line.
LINE_END_HYPHENS = str.maketrans("\x02\ufffe", "--")


def page_texts(pdf: bytes) -> list[str]:
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [page.get_textpage().get_text_range().translate(LINE_END_HYPHENS) for page in document]


def text_heights(pdf: bytes, margin: float) -> list[float]:
    """How far down each page its text reaches, in points. The footer, which is in the margin, does not count."""
    heights = []
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in document:
            text = page.get_textpage()
            boxes = map(text.get_rect, range(text.count_rects()))
            tops = [top for *_, top in boxes if top > margin]
            heights.append(max(tops, default=0) - min(tops, default=0))
    return heights


def unreadable_lines(sheet: Sheet, pdf: bytes) -> list[str]:
    """The lines that do not come out whole and in their place."""
    pages = page_texts(pdf)
    text = "".join(
        _squeezed(page).removesuffix(_squeezed(f"{sheet.author and sheet.author + ' ·'} {number}/{len(pages)}"))
        for number, page in enumerate(pages, 1)
    )
    lost, at = [], 0
    for row in sheet.rows:
        wanted = _squeezed(row.text)
        if (found := text.find(wanted, at)) < 0:
            lost.append(row.text)
        else:
            at = found + len(wanted)
    return lost


def _squeezed(text: str) -> str:
    """Where a line breaks, and whether a heading is in capitals, is the style's business."""
    return re.sub(r"[\s\u00ad\u200b-\u200d\ufe0f]", "", unicodedata.normalize("NFKC", text).upper())
