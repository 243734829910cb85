"""Find the last day to apply for a job."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import takewhile
from typing import NamedTuple

from vouched.schemas.documents import Line, Quote, WarningCode
from vouched.tasks.text.date_order import NUMERIC_DATE, day_comes_first
from vouched.tasks.text.dates import calendar_dates
from vouched.tasks.text.lists import labelled_patterns
from vouched.tasks.understand.posting.zones import LONGEST_HEADING, heading_kind

# "Posted: 2 May | Closes: 15 May" is two facts.
SEGMENTS = re.compile(r"(?:\s[|·•–—-]|[;,.])\s(?=clos|expir|deadline|posted)", re.IGNORECASE)
DAY_AND_MONTH = re.compile(
    r"(?=(\b\d\d?(?:st|nd|rd|th|\.)? (?:of )?[^\W\d]{3,10}\b|\b[^\W\d]{3,10}\.? \d\d?(?:st|nd|rd|th)?\b(?![:.]\d)))"
)
DIGIT = re.compile(r"\d")
WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s?|[a-z]{0,3}day)\b", re.IGNORECASE)
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
PERIOD = re.compile(r"\d.*\s(?:to|through|until|and|[–-])\s.*\d", re.IGNORECASE)
NEXT_FACT = re.compile(r"\||\b(?:interviews?|start\w*|posted)\b", re.IGNORECASE)
MOST_LINES_UNDER_A_HEADING = 8
NEARBY = 200
SAVED_AFTER_CLOSING = timedelta(days=90)
"""How long after its deadline a posting may still have been saved. An earlier date with no year is next year's."""


class Deadline(NamedTuple):
    """The last day to apply, its line, and what is in doubt about it."""

    day: date
    source: Quote
    doubt: WarningCode | None = None


def find_deadline(lines: Sequence[Line], saved_on: date) -> Deadline | None:
    """The latest of the dates that close the posting. `saved_on` is when the user saved or fetched it."""
    cues = labelled_patterns("deadline_cues")
    stays_open = any(cues["open"].search(line.text) for line in lines if re.search("ntil|olling", line.text))
    found = []
    for index, line in enumerate(lines):
        if not (DIGIT.search(line.text) or len(line.text) < LONGEST_HEADING or line.text.endswith(":")):
            continue
        for part in SEGMENTS.split(line.text) if DIGIT.search(line.text) else [line.text]:
            cue = cues["firm"].search(part) or (None if stays_open else cues["wish"].search(part))
            if cue and not (cues["soft"].search(part) or cues["open"].search(part)):
                rest = part[cue.end() :].strip(" :|")
                dated = [(line, rest[:NEARBY])] if DIGIT.search(rest) else _below(lines, index, rest)
                found += [_read(text, source, lines, saved_on) for source, text in dated]
    return max(filter(None, found), key=lambda deadline: deadline.day, default=None)


def deadline_in(line: Line, lines: Sequence[Line], saved_on: date) -> Deadline | None:
    """For a line that is known to give the deadline, whatever its wording."""
    return (
        find_deadline([line], saved_on)
        if len(calendar_dates(line.text)) > 1
        else _read(line.text, line, lines, saved_on)
    )


def _below(lines: Sequence[Line], index: int, rest: str) -> Iterator[tuple[Line, str]]:
    """Under a label: the next line, and any periods in which applications are taken."""
    if lines[index].kind == "row" and " | " in lines[index].text:
        yield from _in_the_column(lines[index], lines[index + 1 : index + 2])
        return
    if rest and not lines[index].text.endswith(":"):
        return
    section = lines[index + 1 : index + 1 + MOST_LINES_UNDER_A_HEADING]
    for at, line in enumerate(takewhile(lambda line: line.kind != "heading" and not heading_kind(line.text), section)):
        is_soft = labelled_patterns("deadline_cues")["soft"].search(line.text)
        if not is_soft and (at == 0 or (len(calendar_dates(line.text)) == 2 and PERIOD.search(line.text))):
            yield line, line.text


def _in_the_column(header: Line, rows: Sequence[Line]) -> Iterator[tuple[Line, str]]:
    for row in rows:
        for name, cell in zip(header.text.split(" | "), row.text.split(" | "), strict=False):
            if labelled_patterns("deadline_cues")["firm"].search(name):
                yield row, cell


def _read(text: str, source: Line, lines: Sequence[Line], saved_on: date) -> Deadline | None:
    """The first date in the text, or the end of a period."""
    text = NEXT_FACT.split(text)[0]
    if dates := calendar_dates(text):
        which = -1 if PERIOD.search(text) else 0
        readings = dates[which]
        numbers = NUMERIC_DATE.findall(text)
        if readings[1:] and numbers and (order := day_comes_first([line.text for line in lines])) is not None:
            day = int(numbers[which][0 if order else 1])
            readings = [reading for reading in readings if reading.day == day] or readings
        return Deadline(max(readings), source.quote(), "ambiguous_deadline" if readings[1:] else None)
    return _without_a_year(text, source, _posted_on(lines), saved_on)


def _without_a_year(text: str, source: Line, posted: date | None, saved_on: date) -> Deadline | None:
    """The year in which the date falls on the weekday that is named, or else its first after the posting's date."""
    earliest = posted or saved_on - SAVED_AFTER_CLOSING
    years = range(earliest.year - 2, earliest.year + 2)
    dates = (calendar_dates("; ".join(f"{at[1]} {year}" for year in years)) for at in DAY_AND_MONTH.finditer(text))
    if not (found := [[readings[0] for readings in in_years] for in_years in dates if in_years]):
        return None
    which = -1 if PERIOD.search(text) else 0
    weekdays = [WEEKDAYS.index(name.lower()) for name in WEEKDAY.findall(text)]
    on_weekday = [day for day in found[which] if weekdays and day.weekday() == weekdays[which]]
    day = next(iter(on_weekday or [day for day in found[which] if day >= earliest]), None)
    return Deadline(day, source.quote(), None if posted else "deadline_without_year") if day else None


def _posted_on(lines: Sequence[Line]) -> date | None:
    cues = (labelled_patterns("deadline_cues")["posted"].search(line.text) for line in lines)
    dates = (calendar_dates(cue.string[cue.end() :][:40]) for cue in cues if cue)
    return next((min(found[0]) for found in dates if found), None)
