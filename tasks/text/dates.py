"""Find the dates of a role, and calendar dates in running text."""

import re
from datetime import date

from vouched.tasks.text.lists import label_of, labelled_patterns

MONTH = "(?:" + "|".join(month.pattern for month in labelled_patterns("months").values()) + r")\.?"
YEAR = r"(?:19|20)\d\d"
POINT = (
    rf"(?:{MONTH},?\s*{YEAR}|{YEAR} \({MONTH}\)|\d\d?[/.]{YEAR}|{YEAR}[-/.](?:0[1-9]|1[0-2])(?:-[0-3]\d)?(?!\d)|{YEAR})"
)
SEASON = r"(?:(?:spring|summer|fall|autumn|winter) )?"
ONGOING = r"present|now|current(?:ly)?|today|date|ongoing|heute"
PERIOD = re.compile(
    rf"(?<!\d)(?P<start>{POINT})\s*(?:[-–—]+>?|[→⟶]|to|until|through|bis)\s*{SEASON}(?P<end>{POINT}|{ONGOING})(?!\w)"
    rf"|\b(?:since|seit)\s+(?P<since>{POINT})",
    re.IGNORECASE,
)
DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
CALENDAR_DATE = re.compile(
    rf"(?P<spelled>(?:{MONTH}\s*{DAY}|\b{DAY}[\s-]*(?:of\s+)?{MONTH})[,\s-]+{YEAR})"
    rf"|(?<![\d/.-])(?P<numbers>{YEAR}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:{YEAR}|\d\d))(?!\d)",
    re.IGNORECASE,
)


def months_of(text: str, today: date) -> range:
    """The months of the first period in the text, counted from year 0. Empty if there is none."""
    if not (period := PERIOD.search(text)):
        return range(0)
    now = today.year * 12 + today.month
    end = month_number(period["end"] or "") or now
    return range(month_number(period["start"] or period["since"]), min(end, now))


def month_number(point: str) -> int:
    """A year by itself counts from its middle."""
    if not (year := re.search(YEAR, point)):
        return 0
    digits = re.search(r"\d+", point.replace(year[0], ""))
    return int(year[0]) * 12 + int(digits[0] if digits else label_of("months", point) or 6)


def calendar_dates(text: str) -> list[list[date]]:
    """Each date in the text, as its possible readings: two for 01/02/2027, otherwise one."""
    found = []
    for match in CALENDAR_DATE.finditer(text):
        first, second, *third = map(int, re.findall(r"\d+", match[0]))
        if match["spelled"]:
            orders = [(second, int(label_of("months", re.sub(r"\d", " ", match[0])) or 0), first)]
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
