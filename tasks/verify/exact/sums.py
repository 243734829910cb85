"""Figures that no line states, but that the writer may have worked out. Code cannot tell if the sum makes sense."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import permutations

from vouched.tasks.text.quantities import Figure
from vouched.tasks.text.vocabulary import located_words, vocabulary_of
from vouched.tasks.verify.claims.arithmetic import direction, figures_in
from vouched.tasks.verify.claims.case import ClaimInContext

MOST_COUNTED = 12
FRACTION = re.compile(r"\b(?:third|quarter|fifth)s?\b|\bhalf\b|\bone in \w+", re.IGNORECASE)
LIST = re.compile(r"(?:[\w'’/-]+(?: [\w'’/-]+){0,2}, )*[\w'’/-]+(?: [\w'’/-]+){0,2},? and \w+")


def may_be_worked_out(case: ClaimInContext, figure: Figure) -> bool:
    lines = list(case.body.values())
    if any(found.start() < figure.end and figure.start < found.end() for found in FRACTION.finditer(case.text)):
        return any(map(FRACTION.search, lines))
    if isinstance(figure.value, str):
        return False
    if re.match("an? ", figure.spelling) and figure.value == 1:  # "In a year" for "in my final year".
        return any(figure.unit in line for line in lines)
    known = [(line, found) for line in lines for found in figures_in(line) if not isinstance(found.value, str)]
    if direction(case.text, figure) not in ("from", "to"):
        slack = Decimal("0.5") if figure.unit == "%" else 0
        results = [result for line in lines for result in _results(figure, line)]
        totals = [_total(case, figure, known)] if all(found.value != figure.value for _, found in known) else []
        if any(abs(result - figure.value) <= slack for result in (*results, *totals)):
            return True
    if figure.unit or figure.value > MOST_COUNTED or figure.spelling[0].isdigit():
        return False
    counts = [(line, found) for line, found in known if not found.unit]
    if any(_has_noun(case, figure, *count) for count in counts):
        return False  # A line counts the same thing, and comes to another number.
    one_more = (Decimal(found.value) + 1 for _, found in counts)  # "Two classmates and I" are three.
    items = (len(re.split(",? and |, ", found)) for line in lines for found in LIST.findall(line))
    return figure.value in (*one_more, *items)


def _results(figure: Figure, line: str) -> Iterator[Decimal]:
    """The rest of a percentage, and the sum, difference or share of two figures. Code has tried "from … to" itself."""
    known = [found for found in figures_in(line) if not isinstance(found.value, str) and not direction(line, found)]
    if figure.unit == "%":
        yield from (abs(100 - Decimal(found.value)) for found in known if found.unit == "%")
    for one, other in permutations(known, 2):
        first, second = Decimal(one.value), Decimal(other.value)
        if one.unit == other.unit == figure.unit:
            yield from (first + second, first - second)
        if one.unit == other.unit and figure.unit == "%" and second:
            yield from (100 * first / second, 100 * abs(first - second) / second)


def _total(case: ClaimInContext, figure: Figure, known: list[tuple[str, Figure]]) -> Decimal:
    """Of all that the lines count in the figure's unit or, if it has none, with its noun."""
    alike = (
        found
        for line, found in known
        if found.unit == figure.unit and (found.unit or _has_noun(case, figure, line, found))
    )
    return sum((Decimal(found.value) for found in alike), Decimal(0))


def _has_noun(case: ClaimInContext, figure: Figure, line: str, found: Figure) -> bool:
    there = vocabulary_of(*line[found.end :].split()[:3])
    return any(map(there.holds, located_words(case.text[figure.end :])[:1]))
