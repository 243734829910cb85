"""How a spreadsheet's cells look: their number format, and whether a person can see their text."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any, NamedTuple

from vouched.tasks.ingest.read.common.contrast import SMALLEST_POINTS, WHITE, Colour, is_faint

BUILT_IN_FORMATS = {
    **dict.fromkeys([3, 37, 38], "#,##0"),
    **dict.fromkeys([4, 39, 40], "#,##0.00"),
    **dict.fromkeys([14, 15, 16, 17], "yyyy-mm-dd"),
    **dict.fromkeys([18, 19, 20, 21], "hh:mm"),
    **{2: "0.00", 9: "0%", 10: "0.00%", 22: "yyyy-mm-dd hh:mm"},
}
CURRENCY = re.compile(r"[$£€¥₹]")
LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')
UNITS = re.compile(r'" ?([A-Za-z%][A-Za-z ]*?) ?"|\[\$([A-Z]{3})\b')
LAST_DAY = 2_900_000
PLAIN_COLOURS = {("theme", "0"): "FFFFFF", ("theme", "1"): "000000", ("indexed", "9"): "FFFFFF"}


class CellStyle(NamedTuple):
    """What matters of a cell's style."""

    number_format: str = ""
    is_bold: bool = False
    wraps: bool = False
    is_boxed: bool = False
    """It has a line under it or is unlocked, as a cell to type in has."""
    is_hidden: bool = False
    is_white_on_nothing: bool = False
    """Hidden too, unless a table's style or a conditional format shades it."""


def cell_styles(root: Any) -> list[CellStyle]:
    """In the order of the numbers that cells refer to them by."""
    own = {int(item.get("numFmtId")): item.get("formatCode") for item in root.iterfind("{*}numFmts/{*}numFmt")}
    fonts, fills, borders = (root.findall(f"{{*}}{name}/*") for name in ("fonts", "fills", "borders"))
    found = []
    for style in root.iterfind("{*}cellXfs/{*}xf"):
        font, fill = fonts[int(style.get("fontId", 0))], fills[int(style.get("fillId", 0))]
        code = (BUILT_IN_FORMATS | own).get(int(style.get("numFmtId", 0)), "")
        ink, paper = _colour(font.find("{*}color")), _colour(fill.find("{*}patternFill[@patternType='solid']/*"))
        has_fill = any(item.get("patternType", "none") != "none" or "gradient" in item.tag for item in fill)
        is_tiny = any(float(size.get("val")) < SMALLEST_POINTS for size in font.iterfind("{*}sz"))
        has_line = any(line.get("style") for line in borders[int(style.get("borderId", 0))].iterfind("{*}bottom"))
        found.append(
            CellStyle(
                code,
                is_bold=any(bold.get("val") not in ("0", "false") for bold in font.iterfind("{*}b")),
                wraps=any(it.get("wrapText") in ("1", "true") for it in style.iterfind("{*}alignment")),
                is_boxed=has_line or any(it.get("locked") in ("0", "false") for it in style.iterfind("{*}protection")),
                is_hidden=is_tiny or code == ";;;" or bool(ink and paper and is_faint(ink, paper)),
                is_white_on_nothing=bool(ink and not has_fill and is_faint(ink, WHITE)),
            )
        )
    return found


def shown_number(number: float, number_format: str, first_day: datetime) -> str:
    """With its percent or currency sign, or its unit. A date is given year first, whatever its format."""
    code = LITERALS.sub("", number_format.partition(";")[0]).lower().replace("general", "")
    if re.search("[dyh]|mmm", code) and 0 <= number < LAST_DAY:
        moment = first_day + timedelta(seconds=round(number * 86_400))
        parts = [f"{moment:%Y-%m-%d}"] * bool(re.search("[dy]|mmm", code)) + [f"{moment:%H:%M}"] * ("h" in code)
        return " ".join(parts)
    # A comma after the digits shows thousands, as in 240k. The whole number is given, so that "k" would be wrong.
    units = [] if re.search("[0#],(?![0#])", code) else UNITS.findall(number_format.partition(";")[0])
    sign = CURRENCY.search(number_format.replace("[$", "["))
    if not re.search("[0#]", code):
        digits = f"{number:.15g}"
    else:
        digits = f"{_rounded(number * 100, code)}%" if "%" in code else _rounded(number, code)
    return " ".join([f"{sign[0] if sign else ''}{digits}", *(quoted or named for quoted, named in units)])


def _rounded(number: float, code: str) -> str:
    """As Excel does it: a half goes up, and a # after the point shows a digit only if one is needed."""
    places = code.partition(".")[2]
    least, grouping = places.count("0"), "," * ("#,#" in code)
    with localcontext(rounding=ROUND_HALF_UP):
        text = f"{Decimal(f'{number:.15g}'):{grouping}.{least + places.count('#')}f}"
    whole, _, decimals = text.partition(".")
    return f"{whole}.{decimals.rstrip('0').ljust(least, '0')}".removesuffix(".")


def _colour(element: Any) -> Colour | None:
    """None for a colour of the theme or the palette, other than plain black and white."""
    if element is None or float(element.get("tint", 0)):
        return None
    named = (code for (kind, number), code in PLAIN_COLOURS.items() if element.get(kind) == number)
    if not (code := element.get("rgb") or next(named, None)):
        return None
    red, green, blue = bytes.fromhex(code[-6:])
    return red, green, blue
