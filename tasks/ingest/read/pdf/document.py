"""Read a PDF a page at a time, so that memory holds one page's pictures and no more."""

import threading
from contextlib import closing
from io import BytesIO

import pypdfium2 as pdfium
from pypdf import PageObject, PasswordType, PdfReader

from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.pdf import ocr
from vouched.tasks.ingest.read.pdf.cells import Cell, page_cells
from vouched.tasks.ingest.read.pdf.columns import page_regions
from vouched.tasks.ingest.read.pdf.furniture import without_furniture
from vouched.tasks.ingest.read.pdf.lines import document_lines
from vouched.tasks.ingest.read.pdf.visibility import split_by_visibility
from vouched.tasks.ingest.read.pdf.words import (
    ICON,
    Frame,
    Word,
    drawn_bullets,
    drop_stand_in_text,
    icon_bullets,
    page_words,
)

MAX_PAGES = 500
MAX_SCANNED_PAGES = 50
MAX_CHARACTERS_ON_PAGE = 50_000
PDFIUM = threading.Lock()
"""PDFium may be used by one thread at a time."""


def read_pdf(data: bytes) -> Extracted:
    reader = PdfReader(BytesIO(data))
    if reader.is_encrypted and reader.decrypt("") == PasswordType.NOT_DECRYPTED:
        raise UnreadableDocument("it has a password. Save a copy without one.")
    if len(reader.pages) > MAX_PAGES:
        raise UnreadableDocument(f"it has more than the limit of {MAX_PAGES} pages. Save the pages that matter.")
    found = Extracted(asides=[str(value) for value in (reader.metadata or {}).values()])
    pages, widths = [], []
    with PDFIUM, closing(pdfium.PdfDocument(data)) as document:
        for number, annotated in enumerate(reader.pages, start=1):
            with closing(document[number - 1]) as page:
                frame = Frame(page)
                pages.append((_read_page(page, frame, annotated, number, found), frame.height))
                widths.append(frame.width)
    cells = without_furniture(pages)
    found.lines = document_lines([region for page in zip(cells, widths, strict=True) for region in page_regions(*page)])
    return found


def _read_page(page: pdfium.PdfPage, frame: Frame, annotated: PageObject, number: int, found: Extracted) -> list[Cell]:
    """Adds to `found` what the page hides."""
    drop_stand_in_text(page)
    with closing(page.get_textpage()) as text_page:
        if text_page.count_chars() > MAX_CHARACTERS_ON_PAGE:
            raise UnreadableDocument(f"page {number} has more than the limit of {MAX_CHARACTERS_ON_PAGE:,} characters.")
        drawn = page_words(text_page, frame)
    words = [word for word in drawn if not word.text.startswith(ICON)]
    found.raw += _text(words)
    visible, hidden = split_by_visibility(page, frame, words) if words else ([], [])
    if ocr.is_scan(page, frame, visible) or _is_garbled(visible):
        # A scanner's own invisible text layer is usual, but nothing shows that it says what the picture says.
        found.asides.append(_text(hidden))
        visible = _read_scan(page, frame, number, found)
    else:
        found.invisible.append(_text(hidden))
    _attach_links(annotated, frame, visible, found)
    return page_cells(visible, [*drawn_bullets(page, frame), *icon_bullets(drawn)], number)


def _read_scan(page: pdfium.PdfPage, frame: Frame, number: int, found: Extracted) -> list[Word]:
    """A page that cannot be read is noted in `found`, and the others are read all the same."""
    if found.warnings.count("ocr") + len(found.unread_pages) >= MAX_SCANNED_PAGES:
        raise UnreadableDocument(f"it has more than the limit of {MAX_SCANNED_PAGES} scanned pages.")
    try:
        words = ocr.recognise(page, frame)
    except ocr.UnreadableScan as error:
        found.unread_pages[number] = error.message
        return []
    found.warnings.append("ocr")
    return words


def _attach_links(page: PageObject, frame: Frame, words: list[Word], found: Extracted) -> None:
    for annotation in (reference.get_object() for reference in page.annotations or []):
        found.asides.append(str(annotation.get("/Contents", "")))
        if "/A" not in annotation or "/URI" not in annotation["/A"] or "/Rect" not in annotation:
            continue
        left, right, top, bottom = frame.area(*map(float, annotation["/Rect"]))
        for word in words:
            overlap = min(right, word.right) - max(left, word.left)
            is_level = top < word.baseline - 0.3 * word.font.size < bottom
            if is_level and overlap > 0.5 * min(right - left, word.right - word.left):
                word.url = str(annotation["/A"]["/URI"])


def _is_garbled(words: list[Word]) -> bool:
    """A font that does not say which letters its glyphs are gives control codes instead of text."""
    text = "".join(word.text for word in words)
    return sum(not character.isprintable() or character == "\ufffd" for character in text) > 0.2 * len(text)


def _text(words: list[Word]) -> str:
    return " ".join(word.text for word in words)
