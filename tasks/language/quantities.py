"""Numbers in any spelling: 12, twelve, 1,200, $1.2M, 40 percent."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from vouched.tasks.language.lists import entries

SCALES = {"k": 3, "m": 6, "mm": 6, "mio": 6, "b": 9, "bn": 9}
SCALE_WORDS = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9}
UNIT_AFTER = re.compile(
    r"\s*(?:(%|per\s?cent\b)|(\$|dollars?\b|USD\b)|(€|euros?\b|EUR\b)|(£|GBP\b)|([x×](?!\w)))", re.I
)
UNITS = ("%", "$", "€", "£", "x")
# As a pronoun, "one" counts nothing.
PRONOUN = re.compile(
    r"\b(?:no|the|this|that|which|any|each|every|is|as)\s+one\b(?!-)|\bone\s+(?:of|that|another|I)\b", re.I
)


class Quantity(NamedTuple):
    value: Decimal | str
    """A word such as "doubled" or "hundreds" stands for itself."""
    unit: str


def quantities(text: str) -> dict[Quantity, str]:
    """Each quantity, with its spelling in the text."""
    text = PRONOUN.sub(" ", unicodedata.normalize("NFKC", text).replace("İ", "I").replace("ı", "i"))
    found = {}
    for match in _pattern().finditer(text):
        if vague := match["vague"]:
            found[Quantity(_number_words()[vague.lower()], "")] = vague
            continue
        value = _digits(match["digits"]) if match["digits"] else _spelled(match["words"])
        if scale := (match["scale"] or "").strip().lower():
            value = value.scaleb((SCALES | SCALE_WORDS)[scale])
        after = UNIT_AFTER.match(text, match.end())
        unit = match["currency"] or (UNITS[(after.lastindex or 1) - 1] if after else "")
        found[Quantity(value, unit)] = text[match.start() : after.end() if after else match.end()].strip()
    return found


def _digits(digits: str) -> Decimal:
    """A separator before exactly three digits groups thousands. Any other is the decimal mark."""
    plain = digits if digits.startswith("0") else re.sub(r"[.,](?=\d{3}(?!\d))", "", digits)
    whole, *fraction = re.split(r"[.,]", plain)
    return Decimal(f"{whole}.{''.join(fraction) or 0}")


def _spelled(spelling: str) -> Decimal:
    if power := SCALE_WORDS.get(spelling.lower()):
        return Decimal(1).scaleb(power)
    return Decimal(sum(int(_number_words()[word]) for word in re.split(r"[\s-]", spelling.lower())))


@cache
def _number_words() -> dict[str, str]:
    rows = (row.split() for row in entries("number_words"))
    return {word: value for value, *spellings in rows for word in spellings}


@cache
def _pattern() -> re.Pattern[str]:
    def either(wanted: Callable[[str], bool]) -> str:
        return "|".join(word for word, value in _number_words().items() if wanted(value))

    tens = either(lambda value: value.isdigit() and int(value) >= 20)
    ones = either(lambda value: value.isdigit() and int(value) < 10)
    scales = "|".join(SCALE_WORDS)
    return re.compile(
        rf"(?P<currency>[$€£])?\s?(?:(?P<digits>\d+(?:[.,]\d+)*)"
        rf"|\b(?P<words>(?:{tens})[\s-](?:{ones})|{either(str.isdigit)}|{scales})\b)"
        rf"(?P<scale>\s?(?:{scales}|mio)\b|(?:{'|'.join(SCALES)})\b)?"
        rf"|\b(?P<vague>{either(str.isalpha)})\b",
        re.IGNORECASE,
    )
