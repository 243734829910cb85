"""Find the dates of a role, and calendar dates in running text, in English, German, French and Spanish."""

import re
from datetime import date
from typing import NamedTuple

from babel.dates import get_month_names

from vouched.tasks.text.cleaning import unaccented

LANGUAGES = ("en", "de", "de_AT", "fr", "es")


def _month_numbers() -> dict[str, int]:
    """By every spelling in the Unicode CLDR, also without accents, and by the first three letters."""
    numbers: dict[str, int] = {}
    for language in LANGUAGES:
        for width in ("wide", "abbreviated"):
            for number, name in get_month_names(width, locale=language).items():
                short = name[:3] if not name.startswith("jui") else name  # Both "juin" and "juillet" begin so.
                for spelling in (name.rstrip(".").lower(), short.lower()):
                    numbers |= {spelling: number, unaccented(spelling): number}
    return numbers


MONTHS = _month_numbers()
MONTH = rf"(?<![^\W\d_])(?:{'|'.join(sorted(MONTHS, key=len, reverse=True))})(?![^\W\d_])\.?"
YEAR = r"(?:19|20)\d\d"
DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
SEASON = r"\b(?:spring|summer|fall|autumn|winter|early|mid|late|Q[1-4]|sommer|été|verano)s?"
POINT = (
    rf"(?:(?:\b{DAY}[ -]?(?:of |de )?)?{MONTH}(?:(?:,? ?|[/-]| del? | of ){YEAR}| ?['’‘]\d\d)|{MONTH} {DAY},? {YEAR}"
    rf"|{YEAR} \({MONTH}\)|{YEAR}[-/.](?:0[1-9]|1[0-2])(?:[-/.][0-3]\d)?(?![\d/]|\.\d)"
    rf"|\d\d?[-/.]\d\d?[-/.]{YEAR}|(?:0?[1-9]|1[0-2])(?: ?/ ?|[-.]){YEAR}|{YEAR})"
)
"""A day, a month or a year."""
# These are dates only as one end of a period: "Mar 19", "03/19", "2019 March".
_END = rf"(?:{YEAR} {MONTH}(?! ?\d)|{POINT}|{MONTH}[ -]\d\d(?!,? ?\d)|(?:\d\d?/)?(?:0?[1-9]|1[0-2])/\d\d(?![\d/]))"
_ONGOING = (
    r"(?:the |la )?(?:pr[eé]sente?(?: day)?|now|current(?:ly)?|today|date|ongoing"
    r"|heute|jetzt|aktuell|laufend|aujourd['’]hui|(?:à )?ce jour|en cours|actuel(?:lement)?|actual(?:idad|mente)?|hoy)"
)
_UNTIL = r"(?:to|until|till?|through|thru|bis|jusqu['’](?:à|en|au)|à|au|al?|hasta)"
_TO = rf"\s*(?:(?:[-‐‑−–—~]+>?|[→⟶])\s*(?:{_UNTIL} )?|{_UNTIL}\s)\s*"
_WITHOUT_ITS_YEAR = rf"{MONTH}(?={_TO}{MONTH},? ?(?:de )?{YEAR})|[01]\d(?={_TO}\d\d[/.]{YEAR})"
# The "17" of "2015-17". After a hyphen and no longer dash, 01 to 12 are months, as in "2015-09".
_SHORT_YEAR = r"(?:(?<=\d{4}[–—])|(?<=\d{4} [-–—] )|(?<=\d{4}-)(?!0|1[0-2]))\d\d(?![-/.,]\d|%| (?-i:[a-z]))"
_LEFT_OPEN = r" onwards?\b| ?[–—-](?= ?(?:$|[|)]))"
PERIOD = re.compile(
    rf"(?:\b(?=\w)|(?=\d))(?<![\d/])(?:(?:{SEASON}[ -])?(?P<start>{_END}|{_WITHOUT_ITS_YEAR})"
    rf"(?:{_TO}(?:{SEASON}[ -])?(?P<end>{_END}|{_ONGOING}|{_SHORT_YEAR})(?!\w)|{_LEFT_OPEN})"
    rf"|\b(?:since|seit|depuis|desde) (?:{SEASON} )?(?P<since>(?>{POINT}))(?!\d|{_TO}(?:{POINT}|{_ONGOING})))",
    re.IGNORECASE,
)
"""From one date to another, or to today."""
CALENDAR_DATE = re.compile(
    rf"(?P<spelled>(?:{MONTH}\s*{DAY}|\b{DAY}[\s-]*(?:(?:of|de)\s+)?{MONTH}(?: de)?)[,\s-]+{YEAR})"
    rf"|(?<![\d/.-])(?P<numbers>{YEAR}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:{YEAR}|\d\d))(?!\d)",
    re.IGNORECASE,
)
DAY_OR_MONTH_FIRST = re.compile(r"(?<![\d/-])(\d\d?)[-/](\d\d?)[-/](?:\d{4}|\d\d)\b")
LAST_SHORT_YEAR = 50
"""Two digits up to this are a year of this century."""


class YearMonth(NamedTuple):
    """One end of a period."""

    year: int
    month: int | None

    @property
    def number(self) -> int:
        """Counted from year 0. A year by itself counts from its middle."""
        return self.year * 12 + (self.month or 6)


def period_ends(period: re.Match[str]) -> tuple[YearMonth, YearMonth | None]:
    """Of a match of `PERIOD`. The second is None if it goes on today."""
    is_month_first = any(int(second) > 12 for _, second in DAY_OR_MONTH_FIRST.findall(period[0]))
    first, end = period["start"] or period["since"], _year_month(period["end"] or "", is_month_first)
    start = None if len(first) == 2 else _year_month(first, is_month_first)
    if start is None:  # "May to August 2022"
        assert end
        month = month_named(first) or int(first)
        start = YearMonth(end.year - (month > (end.month or 12)), month)
    return start, end


def months_of(text: str, today: date) -> range:
    """The months of the first period in the text, counted from year 0. Empty if there is none."""
    if not (period := PERIOD.search(text)):
        return range(0)
    now = today.year * 12 + today.month
    start, end = period_ends(period)
    return range(start.number, min(end.number if end else now, now))


def month_number(point: str) -> int:
    """Counted from year 0, and 0 for a text that is no date."""
    return found.number if (found := _year_month(point, is_month_first=False)) else 0


def month_named(text: str) -> int | None:
    found = re.search(MONTH, text.lower())
    return MONTHS[found[0].rstrip(".")] if found else None


def could_be_month_first(text: str) -> bool:
    """Whether dates such as 01/03/2019 leave open which number is the month. They are then read day first."""
    pairs = [(int(first), int(second)) for first, second in DAY_OR_MONTH_FIRST.findall(text)]
    return any(first != second for first, second in pairs) and all(max(pair) <= 12 for pair in pairs)


def _year_month(point: str, is_month_first: bool) -> YearMonth | None:
    numbers = [int(digits) for digits in re.findall(r"\d+", point)]
    if not numbers:
        return None
    if numbers[0] > 99:
        year, *others = numbers
        return YearMonth(year, month_named(point) or next(iter(others), None))
    *others, year = numbers
    year += 0 if year > 99 else 2000 if year <= LAST_SHORT_YEAR else 1900
    months = [number for number in (others if is_month_first else others[::-1]) if 1 <= number <= 12]
    return YearMonth(year, month_named(point) or next(iter(months), None))


def calendar_dates(text: str) -> list[list[date]]:
    """Each date in the text, as its possible readings: two for 01/02/2027, otherwise one."""
    found = []
    for match in CALENDAR_DATE.finditer(text):
        first, second, *third = map(int, re.findall(r"\d+", match[0]))
        if match["spelled"]:
            orders = [(second, month_named(match[0]) or 0, first)]
        elif first > 31:
            orders = [(first, second, third[0])]
        else:
            year = third[0] if third[0] > 99 else 2000 + third[0]
            orders = [(year, second, first), (year, first, second)]
        if readings := sorted({day for order in orders if (day := _valid(*order))}):
            found.append(readings)
    return found


def _valid(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
