"""Extract the words of a PDF page, with their positions and fonts.

PDFium gives each glyph's box and colour. pypdf does not, and runs words together in tightly set text.
"""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from vouched.tasks.ingest.read.common.contrast import BLACK, Colour

WORD_GAP = 0.12
"""In ems. Typesetters shrink a space to about this, and leave no space character."""
HYPHENS = ("\x02", "\ufffe", "\xad", "\u2010", "\u2011")
"""PDFium's marks for a hyphen at a line's end, and the characters that fonts give for a drawn one."""
ICON = "\ue000"
LONGEST_LIGATURE = 12
"""In bytes of UTF-16."""
ICON_FONT = re.compile(r"awesome|icon|phosphor|marvosym|material.?symbols|academicons", re.IGNORECASE)
BULLET_FONT = re.compile(r"wingdings|dingbats", re.IGNORECASE)
BOLD_FONT = re.compile(r"bold|black|heavy|demi|-bol|bx\d", re.IGNORECASE)
WORD_BULLETS = "\uf0a7\uf0b7\uf0d8\uf076\uf0fc"


@dataclass(frozen=True)
class Font:
    """How a word is drawn."""

    size: float
    is_bold: bool = False
    colour: Colour = BLACK
    opacity: float = 1.0
    name: str = ""
    is_upright: bool = True


@dataclass
class Word:
    """A word and its position, in points from the top left of the page as it is shown."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    baseline: float
    font: Font
    url: str | None = None


class Frame:
    """Converts a page's own coordinates to those of the page as it is shown."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.box, self.turns = page.get_bbox(), page.get_rotation() // 90
        self.width, self.height = page.get_size()

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.box
        edges = (x - left, top - y, right - x, y - bottom)
        return edges[-self.turns], edges[1 - self.turns]

    def area(self, left: float, bottom: float, right: float, top: float) -> tuple[float, float, float, float]:
        """Left, right, top and bottom."""
        (x0, y0), (x1, y1) = self.point(left, bottom), self.point(right, top)
        return min(x0, x1), max(x0, x1), min(y0, y1), max(y0, y1)


def drop_stand_in_text(page: pdfium.PdfPage) -> None:
    """A file may name other text to be copied in place of its glyphs. Beyond a ligature, what is drawn counts."""
    length = ctypes.c_ulong()
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        for index in reversed(range(raw.FPDFPageObj_CountMarks(text))):
            mark = raw.FPDFPageObj_GetMark(text, index)
            has_text = raw.FPDFPageObjMark_GetParamStringValue(mark, b"ActualText", None, 0, length)
            if has_text and length.value > LONGEST_LIGATURE:
                raw.FPDFPageObj_RemoveMark(text, mark)


def page_words(text_page: pdfium.PdfTextPage, frame: Frame) -> list[Word]:
    """In the order in which the file draws them. An icon is a word of its own that starts with `ICON`."""
    words: list[Word] = []
    is_open = False
    for glyph in _glyphs(text_page, frame):
        if glyph and is_open and _goes_on(words[-1], glyph):
            last = words[-1]
            last.text += glyph.text
            last.left, last.right = min(last.left, glyph.left), max(last.right, glyph.right)
            last.top, last.bottom = min(last.top, glyph.top), max(last.bottom, glyph.bottom)
        elif glyph:
            words.append(glyph)
        is_open = glyph is not None
    for word in words:  # PDFium gives a character beyond 16 bits as two halves, and Word draws one hyphen as three.
        word.text = word.text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore").replace("---", "-")
    return words


def drawn_bullets(page: pdfium.PdfPage, frame: Frame) -> list[tuple[float, float]]:
    """The centres of small dots and squares. Browsers draw a list's marks as shapes, not as text."""
    shapes = page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH], max_depth=1)
    return [
        ((left + right) / 2, (top + bottom) / 2)
        for left, right, top, bottom in (frame.area(*shape.get_bounds()) for shape in shapes)
        if 1.5 < right - left < 6.5 and abs((right - left) - (bottom - top)) < 0.6
    ]


def icon_bullets(words: list[Word]) -> list[tuple[float, float]]:
    """The centres of icons that a page repeats, as a list does its mark."""
    counts = Counter(word.text for word in words if word.text.startswith(ICON))
    return [((word.left + word.right) / 2, (word.top + word.bottom) / 2) for word in words if counts[word.text] >= 3]


def _goes_on(word: Word, glyph: Word) -> bool:
    em = max(word.font.size, glyph.font.size)
    is_same_ink = word.font.opacity == glyph.font.opacity and min(word.font.size, glyph.font.size) > 0.5 * em
    if word.text.startswith(ICON) != glyph.text.startswith(ICON):
        return False
    if not (word.font.is_upright or glyph.font.is_upright):
        return is_same_ink
    return (
        is_same_ink and abs(glyph.baseline - word.baseline) < 0.5 * em and -em < glyph.left - word.right < WORD_GAP * em
    )


def _glyphs(text_page: pdfium.PdfTextPage, frame: Frame) -> Iterator[Word | None]:
    """None stands for a space."""
    fonts: dict[int, Font] = {}
    x, y = ctypes.c_double(), ctypes.c_double()
    count = text_page.count_chars()
    for index in range(count):
        owner = raw.FPDFText_GetTextObject(text_page, index)
        character = chr(raw.FPDFText_GetUnicode(text_page, index))
        if raw.FPDFText_IsGenerated(text_page, index) == 1 and index + 1 < count:
            # PDFium guesses a space at every change of size, as in "1st". Within one size its guess is good.
            sizes = {round(raw.FPDFText_GetFontSize(text_page, other), 1) for other in (index - 1, index + 1)}
            if character != " " or len(sizes) > 1:
                continue
        if not owner or character.isspace():
            yield None
            continue
        key = ctypes.addressof(owner.contents)
        font = fonts.get(key) or fonts.setdefault(key, _font(text_page, index, owner, frame))
        if (character in WORD_BULLETS and not ICON_FONT.search(font.name)) or BULLET_FONT.search(font.name):
            character = "•"
        elif ICON_FONT.search(font.name) or "\ue000" <= character <= "\uf8ff":
            character = ICON + character
        raw.FPDFText_GetCharOrigin(text_page, index, x, y)
        area = frame.area(*text_page.get_charbox(index, loose=True))
        yield Word("-" if character in HYPHENS else character, *area, frame.point(x.value, y.value)[1], font)


def _font(text_page: pdfium.PdfTextPage, index: int, owner: Any, frame: Frame) -> Font:
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(256)
    raw.FPDFText_GetMatrix(text_page, index, matrix)
    raw.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    mode = raw.FPDFTextObj_GetTextRenderMode(owner)
    is_outlined = mode in (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE)
    red, green, blue, alpha = channels = [ctypes.c_uint() for _ in range(4)]
    (raw.FPDFText_GetStrokeColor if is_outlined else raw.FPDFText_GetFillColor)(text_page, index, *channels)
    (x0, y0), (x1, y1) = frame.point(0, 0), frame.point(matrix.a, matrix.b)
    font_name = name.value.decode(errors="ignore")
    return Font(
        size=abs(raw.FPDFText_GetFontSize(text_page, index)) * math.hypot(matrix.c, matrix.d),
        is_bold=is_outlined or bool(BOLD_FONT.search(font_name)),
        colour=(red.value, green.value, blue.value),
        opacity=0.0 if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE else alpha.value / 255,
        name=font_name,
        is_upright=abs(y1 - y0) <= abs(x1 - x0),
    )
