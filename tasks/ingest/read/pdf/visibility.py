"""Tell the words of a PDF that a person can see from the hidden ones.

The page is drawn twice, with its text and without. The second picture is each word's real
background, whatever shapes or images make it up. The difference shows what is covered or clipped.
"""

import math
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image, ImageChops, ImageStat

from vouched.tasks.ingest.read.common.contrast import SMALLEST_POINTS, is_faint
from vouched.tasks.ingest.read.pdf.words import Frame, Word

LONGEST_SIDE = 1200
LEAST_TRACE = 6


def picture(page: pdfium.PdfPage, longest_side: int) -> Image.Image:
    with closing(page.render(scale=longest_side / max(page.get_size()), draw_annots=False)) as bitmap:
        image: Image.Image = bitmap.to_pil().convert("RGB")
    return image


def split_by_visibility(page: pdfium.PdfPage, frame: Frame, words: list[Word]) -> tuple[list[Word], list[Word]]:
    """The visible words, and the rest."""
    with_text = picture(page, LONGEST_SIDE)
    texts = {text: raw.FPDFTextObj_GetTextRenderMode(text) for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT])}
    for text in texts:
        raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    background = picture(page, LONGEST_SIDE)
    for text, mode in texts.items():
        raw.FPDFTextObj_SetTextRenderMode(text, mode)
    ink = ImageChops.difference(with_text, background).convert("L")
    scale = with_text.width / frame.width

    def is_visible(word: Word) -> bool:
        left, top = max(0, int(word.left * scale)), max(0, int(word.top * scale))
        right, bottom = min(ink.width, math.ceil(word.right * scale)), min(ink.height, math.ceil(word.bottom * scale))
        if word.font.size < SMALLEST_POINTS or left >= right or top >= bottom:
            return False
        behind = ImageStat.Stat(background.crop((left, top, right, bottom)).resize((1, 1), Image.Resampling.BOX)).mean
        if is_faint(word.font.colour, behind, word.font.opacity):
            return False
        return any(ink.crop((left, top, right, bottom)).histogram()[LEAST_TRACE:])

    seen = list(map(is_visible, words))
    return (
        [word for word, is_seen in zip(words, seen, strict=True) if is_seen],
        [word for word, is_seen in zip(words, seen, strict=True) if not is_seen],
    )
