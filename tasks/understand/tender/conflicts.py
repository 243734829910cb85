"""Find a tender's statements that disagree, and the amendment that settles them."""

import re
from collections.abc import Hashable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from vouched.schemas.analyses import Conflict, KeyDate
from vouched.schemas.documents import Quote
from vouched.tasks.text.lists import entries, labelled_patterns
from vouched.tasks.text.quantities import SECONDS, figures, plain_digits
from vouched.tasks.understand.tender.statements import Statement
from vouched.tasks.understand.tender.terms import COUNT, MONEY, limits_in

DATE_SUBJECTS = {"deadline": "response deadline", "questions": "deadline for questions", "start": "start date"}
OWN_NAME = re.compile(
    r"\b(?:the|your|each) ((?:(?!the )[\w-]+ ){1,3}(?:statement|plan|register|schedule))"
    r" (?:must|shall|should|may|is)\b",
    re.IGNORECASE,
)


class Claim(NamedTuple):
    """The value that one line gives for a subject, such as the deadline."""

    subject: str
    value: Hashable
    source: Quote
    amendment: int


def conflicts_in(statements: list[Statement], dates: tuple[KeyDate, ...]) -> tuple[Conflict, ...]:
    subjects = claims_by_subject(statements, dates)
    return tuple(conflict for subject, group in subjects.items() if (conflict := _conflict(subject, group)))


def claims_by_subject(statements: list[Statement], dates: tuple[KeyDate, ...]) -> dict[str, list[Claim]]:
    ranks = {item.line.quote(): item.amendment for item in statements}
    claims = [
        Claim(DATE_SUBJECTS[day.kind], day.date, day.source, 0 if day.is_superseded else ranks[day.source])
        for day in dates
        if day.kind in DATE_SUBJECTS
    ]
    for day in dates:
        if day.is_superseded and day.kind not in DATE_SUBJECTS:
            rank = ranks[day.source]
            claims.append(Claim(f"the date first set as {day.date}", rank, day.source, rank))
    claims += [claim for item in statements for claim in (*_limits(item), *_figures(item))]
    subjects: dict[str, list[Claim]] = {}
    for claim in claims:
        subjects.setdefault(claim.subject, []).append(claim)
    return subjects


def _conflict(subject: str, claims: list[Claim]) -> Conflict | None:
    sources = tuple(dict.fromkeys(claim.source for claim in claims))
    if len({claim.value for claim in claims}) < 2 or len(sources) < 2:
        return None
    latest = max(reversed(claims), key=lambda claim: claim.amendment)
    return Conflict(subject=subject, statements=sources, prevails=latest.source if latest.amendment else None)


def _limits(item: Statement) -> Iterator[Claim]:
    """A limit is on the part that its own words name first, or else on the part that its section is about."""
    start = 0
    for limit in limits_in(item.text):
        lead, start = item.text[start : limit.start()], limit.end()
        if re.search(r"\b(?:included|count(?:s|ed)?)\b|\bfrom $", lead):
            continue
        part = _part(lead, last=True) or _part(item.text[limit.end() :][:40]) or _part(item.section)
        if named := re.search(r"(?:\S+ ){1,4}of (?:no more than|not more than|up to|at most) $", lead):
            part = _part(named[0], last=True)
        elif part == "response" and _part(item.section) not in ("", "response"):
            part = _part(item.section)
        if (own := OWN_NAME.search(lead)) and _part(own[1]) in ("", "response"):
            part = own[1].lower()
        is_its_own = item.text[: limit.start()].endswith(("(", "[", "| ")) or "?" in item.text
        if part and not (is_its_own and part == "response") and (unit := limit["unit"].lower()):
            yield Claim(f"{unit} limit of the {part}", _value(limit[0]), item.line.quote(), item.amendment)


def _part(text: str, *, last: bool = False) -> str:
    text = re.sub(r"\b(?:excluding|including|not counting|exclusive of)\b[^,)]*", "", text)
    named = [
        (name != "response", match.start() if last else -match.start(), name)
        for name, spellings in labelled_patterns("response_parts").items()
        for match in spellings.finditer(text)
    ]
    return max(named)[2] if named else ""


def _figures(item: Statement) -> Iterator[Claim]:
    return (Claim(subject, value, item.source, item.amendment) for subject, value in _figures_in(item.text))


@lru_cache(maxsize=20_000)
def _figures_in(text: str) -> list[tuple[str, Hashable]]:
    matches = ((subject, expression.search(text)) for subject, expression in _subjects())
    return [(subject, _value(text[it.start(it.lastindex or 0) : it.end()])) for subject, it in matches if it]


def _value(text: str) -> Hashable:
    """Equal for "three (3)" and "3", and for a year and twelve months."""
    found = figures(plain_digits(re.sub(r"(?<=[a-zA-Z]) \(\d+\)|[()]", "", text)))
    if not found:
        return text
    value, unit = found[0].value, found[0].unit
    return value * SECONDS[unit] if unit in SECONDS and not isinstance(value, str) else value


@cache
def _subjects() -> list[tuple[str, re.Pattern[str]]]:
    rows = (row.split(": ", 1) for row in entries("conflict_subjects"))
    return [(subject, re.compile(words.replace("#", f"({MONEY}|{COUNT})"), re.IGNORECASE)) for subject, words in rows]
