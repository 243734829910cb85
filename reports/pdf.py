"""A sheet as a PDF, through Typst. It is PDF/A, for which Typst refuses to draw a box in place of a glyph."""

import json
import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import rendercv_fonts
import typst

from vouched.reports.letter_spacing import spaces_below
from vouched.reports.styles import SOFT, design_for
from vouched.schemas.errors import MissingGlyph
from vouched.schemas.sheets import Sheet

TEMPLATE = Path(__file__).parent / "templates" / "sheet.typ"
KANA, HANGUL = re.compile("[\u3040-\u30ff]"), re.compile("[\uac00-\ud7af]")
# A character's Unicode name begins with its script: THAI CHARACTER KO KAI.
AFTER_THE_SCRIPT = re.compile(r" (?:LETTER|CHARACTER|SYLLAB\w+|VOWEL|SIGN|DIGIT|SMALL|CAPITAL|CONSONANT|UNIFIED)\b")
UNDRAWABLE = re.compile(r'the text `?"(.+?)"`? could not be displayed')


@lru_cache(maxsize=16)  # Fitting a sheet to its pages has drawn it already.
def render_pdf(sheet: Sheet) -> bytes:
    design = design_for(sheet)
    content = sheet.model_dump_json()
    # Chinese, Japanese and Korean share characters, but draw them differently.
    han = "JP" if KANA.search(content) else "KR" if HANGUL.search(content) else "SC"
    fonts = [*([design.word_font] if sheet.branding else []), design.font, "Noto Sans", f"Noto Sans {han}"]
    settings = json.dumps(design._asdict() | {"fonts": fonts, "soft": SOFT, "below": spaces_below(sheet)})
    try:
        pdf = _compiler().compile(sys_inputs={"sheet": content, "design": settings}, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        if found := UNDRAWABLE.search(error.message):
            raise MissingGlyph(_advice(found[1])) from None
        raise
    assert isinstance(pdf, bytes)
    return pdf


def _advice(text: str) -> str:
    """`text` is as Typst prints it, with escapes for what has no shape of its own."""
    character = chr(int(escaped[1], 16)) if (escaped := re.match(r"\\u\{(\w+)\}", text)) else text[0]
    name, category = unicodedata.name(character, ""), unicodedata.category(character)
    lacks = f"no font on this machine has “{character}” (U+{ord(character):04X})"
    if not name:
        return f"{lacks}, which is an icon of a private font or no character at all. Delete it from the text."
    if category[0] in "SP":
        font = "Noto Color Emoji" if ord(character) >= 0x1F000 else "Noto Sans Symbols 2"
    else:
        script = AFTER_THE_SCRIPT.split(name)[0]
        font = f"Noto Sans {script if script == 'CJK' else script.title()}"
    return f"{lacks}. Install the font {font}, and try again."


@cache
def _compiler() -> typst.Compiler:
    fonts = typst.Fonts(font_paths=[Path(rendercv_fonts.__file__).parent])
    return typst.Compiler(TEMPLATE, font_paths=fonts)
