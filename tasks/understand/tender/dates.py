"""A tender's dates, what each is for, and which of them an amendment replaces."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta

from vouched.schemas.analyses import KeyDate
from vouched.tasks.text.dates import CALENDAR_DATE, calendar_dates
from vouched.tasks.text.lists import label_of
from vouched.tasks.text.quantities import plain_digits
from vouched.tasks.understand.tender.statements import Statement
from vouched.tasks.understand.tender.wording import wording

SINGLE = ("deadline", "questions", "award", "start", "end")
"""The kinds that a tender has one of."""
UNTIL = re.compile(r"\W*(?:to|through|until|[-–—]+)\W*", re.IGNORECASE)
NUMERIC = re.compile(r"\b(\d\d?)(?:/|[.-](?=\d\d?[.-]\d{4}\b))(\d\d?)[/.-]\d{2,4}\b")
DAYS_BEFORE = re.compile(
    r"\b(\d{1,2})\)? (?:calendar )?days (?:before|prior to) the (?:\w+ ){0,2}(?:due date|deadline|closing)",
    re.IGNORECASE,
)
SEND_BY = re.compile(r"^(?:Please )?(?:submit|complete|send|deliver|return)\b.*\b(?:by|no later than)\b", re.IGNORECASE)
LONGEST_LABEL = 60
HISTORY = timedelta(days=366)
"""A date this long before the deadline is no part of the timetable."""


def dates_in(statements: list[Statement], corrected: Sequence[KeyDate] = ()) -> tuple[KeyDate, ...]:
    """`corrected` are a model's readings, which replace code's of the same dates."""
    order = date_order(statements)
    found = [
        (item.amendment, day)
        for item in statements
        for day in _with_corrections(item, dict.fromkeys(_dates(item, order)), corrected)
    ]
    dates = tuple(day.having(is_superseded=True) if _is_amended(day, rank, found) else day for rank, day in found)
    if not (deadline := response_deadline(dates)):
        return dates
    dates += tuple(day for item in statements for day in _counted_back(item, deadline.date))
    return tuple(
        day.having(kind="other", is_superseded=False) if deadline.date - day.date > HISTORY else day for day in dates
    )


def response_deadline(dates: tuple[KeyDate, ...]) -> KeyDate | None:
    """Of deadlines that disagree, the one most often stated in the first file that has any, and then the earliest."""
    standing = [day for day in dates if day.kind == "deadline" and not day.is_superseded]
    standing = [day for day in standing if day.source.document == standing[0].source.document]
    counts = Counter(day.date for day in standing)
    return min(standing, key=lambda day: (-counts[day.date], day.date), default=None)


def is_ambiguous(day: KeyDate) -> bool:
    return any(day.date in readings and len(readings) > 1 for readings in calendar_dates(day.source.text))


def _with_corrections(item: Statement, days: Iterable[KeyDate], corrected: Sequence[KeyDate]) -> list[KeyDate]:
    own = {day.date: day for day in corrected if day.source.text == item.text and day.source == item.source}
    readings = calendar_dates(item.text) if own else ()
    # A date that code read month-first is dropped if the model reads it day-first.
    misread = {day for ways in readings if own.keys() & ways for day in ways} - own.keys()
    kept = [day.having(kind=own[day.date].kind) if day.date in own else day for day in days if day.date not in misread]
    return [*kept, *(day for day in own.values() if day.date not in {other.date for other in kept})]


def _counted_back(item: Statement, deadline: date) -> Iterator[KeyDate]:
    """As in "five days before the due date". Working days are not counted, since the holidays are unknown."""
    before = "days" in item.text and not CALENDAR_DATE.search(item.text) and DAYS_BEFORE.search(plain_digits(item.text))
    if before and (kind := label_of("date_kinds", before.string[: before.start()])) in ("questions", "meeting"):
        day = deadline - timedelta(days=int(before[1]))
        yield KeyDate.model_validate({"source": item.source, "section": item.section, "date": day, "kind": kind})


def _is_amended(day: KeyDate, rank: int, found: list[tuple[int, KeyDate]]) -> bool:
    later = [
        (at, other.date) for at, other in found if at > rank and other.kind == day.kind and not other.is_superseded
    ]
    if day.kind in SINGLE and later:
        return (max(later)[0], day.date) not in later
    return any(at > rank and old.is_superseded and (old.kind, old.date) == (day.kind, day.date) for at, old in found)


def _dates(item: Statement, order: str) -> Iterator[KeyDate]:
    matches = [match for match in CALENDAR_DATE.finditer(item.text) if _is_date(match[0])]
    is_change = item.amendment or re.search(r"\b(?:extended|changed|moved|postponed)\b", item.text, re.IGNORECASE)
    start, kind, was_replaced = 0, "", False
    for match in matches:
        lead = item.text[start : match.start()]
        if kind == "start" and UNTIL.fullmatch(lead) and not was_replaced:
            kind = "end"
        else:
            kind = label_of("date_kinds", lead) or kind or _kind_around(item, match)
        last_words = " ".join(
            re.sub(r"\d\S*|\b(?:[ap]\.?m\.?|on|at|noon|[A-Z]{3}|\w+day,?)(?!\w)", "", lead).split()[-2:]
        )
        was_replaced = bool(
            is_change
            and len(matches) > 1
            and any(cue.end() == len(last_words) for cue in wording("replaced").finditer(last_words))
            and (kind != "start" or re.search(r"chang|mov|postpon|amend", item.text))
        )
        yield KeyDate.model_validate(
            {"source": item.line.quote(), "section": item.section, "kind": kind}
            | {"date": _reading(match[0], order), "is_superseded": was_replaced}
        )
        start = match.end()


def _kind_around(item: Statement, match: re.Match[str]) -> str:
    """A date that opens its line is named by what follows it, and one that stands alone by the line before."""
    after = item.text[match.end() :].strip(" |:-–—.")
    if match.start() < 25 and (kind := label_of("date_kinds", after[:LONGEST_LABEL])):
        return kind
    is_sent_by = item.zone == "response" and SEND_BY.search(item.text[: match.start()])
    if is_sent_by and label_of("date_kinds", item.section) not in ("questions", "meeting"):
        return "deadline"
    is_alone = len(item.text) - len(match[0]) < 25 and ":" not in re.sub(r"\d:\d", "", item.text)
    is_label = len(item.before) < LONGEST_LABEL and not CALENDAR_DATE.search(item.before)
    return (is_alone and is_label and label_of("date_kinds", item.before)) or "other"


def _is_date(text: str) -> bool:
    """Clause 3.1.12 is no date."""
    return bool(calendar_dates(text)) and not re.fullmatch(r"\d\d?[.-]\d\d?[.-]\d\d", text)


def date_order(statements: list[Statement]) -> str:
    """Whether the day or the month comes first: by the dates that can be read only one way, else by the country."""
    text = "\n".join(item.text for item in statements)
    pairs = [(int(first), int(second)) for first, second in NUMERIC.findall(text)]
    orders = {
        "day" if first > 12 else "month" for first, second in pairs if min(first, second) <= 12 < max(first, second)
    }
    if not orders:
        orders = {order for order in ("day", "month") if wording(f"{order}_first").search(text)}
        orders |= {"day"} if re.search("[£€]", text) else set()
        spelled = (match[0] for match in CALENDAR_DATE.finditer(text) if re.search("[A-Za-z]{3}", match[0]))
        orders |= {"day" if day[0].isdigit() else "month" for day in spelled}
    return orders.pop() if len(orders) == 1 else ""


def _reading(text: str, order: str) -> date:
    readings = calendar_dates(text)[0]
    first = re.findall(r"\d+", text)[0]
    return next((day for day in readings if order and getattr(day, order) == int(first)), max(readings))
