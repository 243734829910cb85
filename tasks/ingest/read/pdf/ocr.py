"""Read a scanned page by OCR."""

from functools import cache
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.read.pdf.visibility import picture
from vouched.tasks.ingest.read.pdf.words import Font, Frame, Word

LONGEST_SIDE = 2000
LEAST_CONFIDENCE = 0.8
FEWEST_WORDS = 15
HEIGHT_IN_EMS = 1.25


class UnreadableScan(UnreadableDocument):
    """One scanned page cannot be read. Its message is the cause alone."""


def is_scan(page: pdfium.PdfPage, frame: Frame, visible: list[Word]) -> bool:
    """A page of pictures, or of letters drawn as shapes. A scanner may have stamped a few real words on it."""
    if len(visible) >= FEWEST_WORDS:
        return False
    objects = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]))
    sizes = [item.get_bounds() for item in objects if item.type == raw.FPDF_PAGEOBJ_IMAGE]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in sizes)
    return covered > 0.3 * frame.width * frame.height or (not visible and (bool(sizes) or len(objects) > 50))


def recognise(page: pdfium.PdfPage, frame: Frame) -> list[Word]:
    try:
        engine = _engine()
    except ImportError:
        raise UnreadableScan(
            "reading it needs the ocr extra. Install it with "
            "`pip install '.[ocr]'` in Vouched's checkout, or export the document from the program that made it"
        ) from None
    image = picture(page, LONGEST_SIDE)
    found, scale = engine(image, use_cls=False), frame.width / image.width
    if not found.txts:
        return []
    if sum(found.scores) / len(found.scores) < LEAST_CONFIDENCE:
        raise UnreadableScan("it is too unclear to read. Scan it again, upright")
    heights = sorted(float(box[3][1] - box[0][1]) * scale for box in found.boxes)
    usual = heights[len(heights) // 2]
    return [
        word for text, box in zip(found.txts, found.boxes, strict=True) for word in _words(text, box * scale, usual)
    ]


def _words(text: str, corners: Any, usual_height: float) -> list[Word]:
    """OCR boxes a whole line, so its words get even shares of the width. Only a large difference in height counts."""
    (left, top), (right, _), _, (_, bottom) = corners.tolist()
    height = bottom - top if bottom - top > 1.5 * usual_height else usual_height
    font, step = Font(size=height / HEIGHT_IN_EMS), (right - left) / max(1, len(text))
    words, start = [], 0
    for word in text.split():
        start = text.index(word, start)
        end = start + len(word)
        words.append(
            Word(word, left + start * step, left + end * step, top, bottom, (top + bottom + font.size) / 2, font)
        )
        start = end
    return words


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical"})
