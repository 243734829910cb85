"""PDF: the text layer, in the order in which the file draws it."""

import re
from io import BytesIO
from typing import Any

from pypdf import PageObject, PasswordType, PdfReader

from vouched.schemas.documents import Line, Link
from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.read.plain import BULLET, clean, unwrap

MAX_PAGES = 500


def read_pdf(data: bytes) -> list[Line]:
    reader = PdfReader(BytesIO(data))
    if reader.is_encrypted and reader.decrypt("") == PasswordType.NOT_DECRYPTED:
        raise UnreadableDocument("it has a password. Save a copy without one.")
    if len(reader.pages) > MAX_PAGES:
        raise UnreadableDocument(f"it has more than the limit of {MAX_PAGES} pages.")
    rows: list[Line] = []
    for number, page in enumerate(reader.pages, start=1):
        if not (on_page := _rows(page, number)) and page.images:
            raise UnreadableDocument(
                f"page {number} is a picture with no text layer, such as a scan. Run OCR on it, or "
                "export the document from the program that made it."
            )
        rows += on_page
    return unwrap(rows)


def _rows(page: PageObject, number: int) -> list[Line]:
    texts, heights = [""], [0.0]

    def collect(text: str, matrix: list[float], text_matrix: list[float], *_: Any) -> None:
        height = text_matrix[4] * matrix[1] + text_matrix[5] * matrix[3] + matrix[5]
        for index, piece in enumerate(text.split("\n")):
            # Some files draw a bullet's mark as a row of its own.
            if index and not _is_mark(texts[-1]):
                texts.append("")
                heights.append(height)
            if piece.strip() and not texts[-1].strip():
                heights[-1] = height
            texts[-1] += piece

    page.extract_text(visitor_text=collect)
    placed = [(text, height) for raw, height in zip(texts, heights, strict=True) if (text := clean(raw))]
    rows = [Line(text=text, page=number) for text, _ in placed]
    for url, bottom in _links(page) if rows else []:
        nearest = min(range(len(rows)), key=lambda index: abs(placed[index][1] - bottom))
        rows[nearest] = rows[nearest].having(links=(*rows[nearest].links, _link(url, rows[nearest].text)))
    return rows


def _is_mark(text: str) -> bool:
    mark = text.strip()
    return len(mark) == 1 and bool(BULLET.match(f"{mark} x"))


def _links(page: PageObject) -> list[tuple[str, float]]:
    annotations = [annotation.get_object() for annotation in page.annotations or []]
    return [
        (str(annotation["/A"]["/URI"]), float(min(annotation["/Rect"][1], annotation["/Rect"][3])))
        for annotation in annotations
        if "/A" in annotation and "/URI" in annotation["/A"]
    ]


def _link(url: str, text: str) -> Link:
    """A PDF links an area, not words, so the anchor is known only where the row spells the address out."""
    address = re.sub(r"^(?:https?://(?:www\.)?|mailto:|tel:)", "", url).rstrip("/")
    return Link(anchor=address if address in text else "", url=url)
