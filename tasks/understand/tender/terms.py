"""Sums of money, and limits on a response's length."""

import re

from vouched.schemas.analyses import Limit, Term
from vouched.tasks.text.lists import entries
from vouched.tasks.text.quantities import plain_digits
from vouched.tasks.understand.tender.statements import Statement
from vouched.tasks.understand.tender.wording import says

MONEY = r"(?:[$€£]|\b(?:USD|EUR|GBP|CAD|AUD)) ?\d(?:[\d,.]*\d)?(?: ?(?:million|billion|thousand)\b|(?:[kKmM]|bn)\b)?"
SMALL = "|".join(word for value, *words in map(str.split, entries("number_words")) if value.isdigit() for word in words)
COUNT = rf"(?:\b(?:{SMALL})(?:-(?:{SMALL}))?\b(?: \(\d+\))?|\(\d+\)|(?<![\d.,])\d+(?:[,.]\d+)*)"
AMOUNT = re.compile(rf"{MONEY}|(?<![\d,.])\d[\d,.]*(?: million)? (?:dollars|euros|pounds|USD|EUR|GBP)\b")
LENGTH = re.compile(rf"{COUNT}[ -]{{1,2}}(?:(?:single|double)-\w+ |A4 )?(?P<unit>page|side|word|character)s?\b", re.I)
LABELLED_LENGTH = re.compile(
    r"\b(?P<unit>page|word|character) (?:limit|count)(?: is| of|:)? (?P<most>\d[\d,]*)\b", re.I
)
COUNTS_TOWARDS = re.compile(r"\b(?:included|counts?|counted|part of)\b[^.]{0,30}$")


def terms_in(statements: list[Statement]) -> tuple[Term, ...]:
    found = [
        Term(source=item.line.quote(), section=item.section, kind="amount", value=amount[0])
        for item in statements
        for amount in AMOUNT.finditer(item.text)
    ]
    found += [
        Term(source=item.line.quote(), section=item.section, kind="limit", value=limit[0])
        for item in statements
        for limit in _current(item.text)
    ]
    return tuple(dict.fromkeys(found))


def limits_in(text: str) -> list[re.Match[str]]:
    return [
        length
        for length in LENGTH.finditer(text)
        if says("limits", text[max(0, length.start() - 50) : length.end() + 15])
        or (text[: length.start()].endswith(("(", "[", "| ")) and text[length.end() :][:1] in ")]")
    ]


def limit_of(item: Statement) -> Limit | None:
    """The first that the line states, or the new one if it changes a limit "from 10 pages to 15 pages"."""
    stated = (it for it in _current(item.text) if not COUNTS_TOWARDS.search(item.text[: it.start()]))
    length = next(stated, LABELLED_LENGTH.search(item.text))
    return as_limit(length, item) if length else None


def _current(text: str) -> list[re.Match[str]]:
    lengths = limits_in(text)
    is_changed = lengths and text[: lengths[0].start()].endswith("from ")
    return list(LENGTH.finditer(text, lengths[0].end())) if is_changed else lengths


def as_limit(length: re.Match[str], item: Statement) -> Limit | None:
    number = re.search(r"\d+", plain_digits(length[0]).replace(",", ""))
    unit = f"{length['unit'].lower()}s".replace("side", "page")
    return Limit.model_validate({"most": number[0], "unit": unit, "source": item.source}) if number else None
