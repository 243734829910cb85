"""Numbers in any spelling: 12, twelve, 1,200, $1.2M, 40 percent, six weeks."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from vouched.tasks.text.lists import entries, labelled_patterns

SCALES = {"k": 3, "m": 6, "mm": 6, "b": 9, "bn": 9}
SCALE_WORDS = {
    "hundred": 2,
    "thousand": 3,
    "million": 6,
    "millionen": 6,
    "millones": 6,
    "mio": 6,
    "billion": 9,
    "mrd": 9,
    "trillion": 12,
}
SPELLED_TIMES = {
    "a year and a half": (Decimal("1.5"), "year"),
    "half a year": (Decimal(6), "month"),
    "an hour and a half": (Decimal(90), "minute"),
    "half an hour": (Decimal(30), "minute"),
    "a quarter of an hour": (Decimal(15), "minute"),
}
PARTS = {"third": 3, "drittel": 3, "quarter": 4, "viertel": 4, "fifth": 5, "tenth": 10}
CURRENCIES = ("$", "€", "£")
SECONDS = {
    "millisecond": Decimal("0.001"),
    **{unit: Decimal(seconds) for unit, seconds in [("second", 1), ("minute", 60), ("hour", 3600), ("day", 86_400)]},
    **{unit: Decimal(days * 86_400) for unit, days in [("week", 7), ("month", 30), ("year", 360)]},
}
BEFORE_UNIT = re.compile(
    r"\+?\)?[\s-]?(?:plus[\s-]|or more )?(?:(?:working|business|calendar|full|more|consecutive) )?"
)
RANGE = re.compile(r"\s*(?:-|–|to|or|and|auf|bis)\s*", re.IGNORECASE)
# These count nothing.
IDIOM = re.compile(
    r"\b(?:no|the|this|that|which|any|each|every|is|as)\s+one\b(?!-)|\bone\s+(?:of|that|another|I)\b"
    r"|\bthird.part\w+|\b(?:per|a) second\b(?!.place)|\bdouble.(?:check|entry)\w*",
    re.IGNORECASE,
)


class Quantity(NamedTuple):
    """A number with its unit."""

    value: Decimal | str
    """A word such as "doubled" or "hundreds" stands for itself."""
    unit: str
    """A label of `units.txt`, or empty for a plain count."""


class Figure(NamedTuple):
    """A quantity where it stands in a text."""

    value: Decimal | str
    unit: str
    start: int
    end: int
    spelling: str


def plain_digits(text: str) -> str:
    """The form of a text that `figures` needs, in which no character hides a digit or changes length with its case."""
    return unicodedata.normalize("NFKC", text).replace("İ", "I").replace("ı", "i").replace("ſ", "s")


def quantities(text: str) -> dict[Quantity, str]:
    """Each quantity, with its spelling in the text."""
    return {Quantity(figure.value, figure.unit): figure.spelling for figure in figures(plain_digits(text))}


@lru_cache(maxsize=20_000)
def figures(text: str) -> tuple[Figure, ...]:
    masked = IDIOM.sub(lambda idiom: " " * len(idiom[0]), text)
    found: list[Figure] = []
    for match in _pattern().finditer(masked):
        if found and match.start() < found[-1].end:  # The "second" of "30 second".
            continue
        value, unit = _value(match)
        end = match.end()
        if not unit and not isinstance(value, str):
            unit, end = _unit_after(masked, end)
        found.append(Figure(value, unit, match.start(), end, text[match.start() : end]))
    return tuple(_with_shared_unit(text, found, index) for index in range(len(found)))


def _value(match: re.Match[str]) -> tuple[Decimal | str, str]:
    if word := match["vague"]:
        meaning = _number_words()[word.lower()]
        return (Decimal(10), "year") if meaning == "decade" else (meaning, "")
    if time := match["spelled_time"]:
        return SPELLED_TIMES[time.lower()]
    if match["an"]:
        return Decimal(1), ""
    if many := match["many"]:
        return many.lower(), ""
    if some := match["some"]:
        return f"{some.lower()}s", ""
    if part := match["part"]:
        count = 1 if match["parts"].lower() in ("a", "ein") else _spelled(match["parts"])
        return (Decimal(100) * count / PARTS[part.lower()]).quantize(Decimal(1)), "%"
    if ordinal := match["ordinal"]:
        return Decimal(_number_words().get(ordinal.lower(), ordinal)[:-2]), "th"
    value = _digits(match["digits"]) if match["digits"] else _spelled(match["words"] or match["compound"])
    if scale := (match["scale"] or "").strip(" .").lower():
        value = value.scaleb((SCALES | SCALE_WORDS)[scale])
    return value, _unit_after(match["currency"], 0)[0] if match["currency"] else ""


def _unit_after(text: str, end: int) -> tuple[str, int]:
    gap = BEFORE_UNIT.match(text, end)
    for unit, spellings in labelled_patterns("units", whole_words=False).items():
        if found := spellings.match(text, gap.end() if gap else end):
            return unit, found.end()
    return "", end


def _with_shared_unit(text: str, found: list[Figure], index: int) -> Figure:
    """In "from 94 to 58 minutes" and "from ten days to six", one unit serves both."""
    figure = found[index]
    for other in [*found[index + 1 : index + 2], *found[max(0, index - 1) : index]]:
        joint = RANGE.fullmatch(text, min(figure.end, other.end), max(figure.start, other.start))
        if joint and joint[0].strip() != "and" and not figure.unit and other.unit not in ("", "th"):
            ends_phrase = figure.start < other.start or not re.match(r" \w+s\b", text[figure.end :])
            return figure._replace(unit=other.unit) if ends_phrase else figure
    return figure


def _digits(digits: str) -> Decimal:
    """A separator before exactly three digits groups thousands. Any other is the decimal mark."""
    plain = digits if digits.startswith("0") else re.sub(r"[.,](?=\d{3}(?!\d))", "", digits)
    whole, *fraction = re.split(r"[.,]", plain)
    return Decimal(f"{whole}.{''.join(fraction) or 0}")


def _spelled(spelling: str) -> Decimal:
    total = part = Decimal(0)
    for word in re.split(r"[\s-]+", spelling.lower()):
        if word == "hundred":
            part = (part or Decimal(1)) * 100
        elif word in SCALE_WORDS:
            total, part = total + (part or Decimal(1)).scaleb(SCALE_WORDS[word]), Decimal(0)
        elif word == "dozen":
            part = (part or Decimal(1)) * 12
        elif word in ("half", "quarter"):
            part += Decimal("0.5" if word == "half" else "0.25")
        elif word not in ("a", "and", "of"):
            part += int(_number_words()[word])
    return total + part


@cache
def _number_words() -> dict[str, str]:
    rows = (row.split() for row in entries("number_words"))
    return {word: value for value, *spellings in rows for word in spellings}


@cache
def _pattern() -> re.Pattern[str]:
    def either(wanted: Callable[[str], object]) -> str:
        return "|".join(word for word, value in _number_words().items() if wanted(value))

    tens = either(lambda value: value.isdigit() and int(value) >= 20)
    ones = either(lambda value: value.isdigit() and int(value) < 10)
    small = rf"(?:(?:{tens})[\s-](?:{ones})|{either(str.isdigit)})\b"
    scales = "|".join(SCALE_WORDS)
    large = rf"(?:(?:{small}|(?:half|quarter)(?:(?: of)?[ -]a)?)[\s-])?(?:hundred|thousand|million|billion|dozen)\b"
    return re.compile(
        # "A quarter" and "a third" are fractions only in some places: not in "$5M a quarter" or "a third site".
        rf"\b(?P<parts>a|ein|{ones})[\s-](?P<part>{'|'.join(PARTS)})s?\b"
        rf"(?:(?<=s)|(?= of\b(?! a [mb]illion| an hour))|(?<=viertel)|(?<=drittel)"
        rf"|(?<=one.third)|(?<=by a quarter)|(?<=by a third)|(?<=by a fifth))"
        rf"|\b(?P<spelled_time>{'|'.join(SPELLED_TIMES)})|\b"
        rf"(?P<an>an?(?= (?:hour|day|week|month|year)-?long\b)|(?<=in )an?(?= (?:hour|day|week|month|year)\b))"
        rf"|\b(?P<many>(?:tens|hundreds) of (?:thousands|millions))\b"
        rf"|\b(?:several|a few) (?P<some>hundred|thousand|million|dozen)\b"
        rf"|\b(?P<ordinal>\d+(?:st|nd|rd|th)|{either(lambda value: re.fullmatch(r'[0-9]+th', value))})\b"
        rf"|(?:(?P<currency>[$€£]|\b(?:USD|EUR|GBP))\s?)?(?:(?P<digits>\d+(?:[.,]\d+)*)"
        rf"|\b(?P<words>{large}(?:[\s-](?:and )?{large})*(?:[\s-](?:and )?{small})?|{small}(?: and a half)?)"
        rf"|\b(?P<compound>{either(str.isdigit)})(?=köpfig|jährig|monatig|wöchig|tägig|schicht))"
        rf"(?P<scale>\s?(?:mio|mrd)\b\.?|\s?(?:{scales})\b|(?:{'|'.join(SCALES)})\b)?"
        rf"|\b(?P<vague>{either(str.isalpha)})\b",
        re.IGNORECASE,
    )
