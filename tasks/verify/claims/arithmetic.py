"""Whether a line bears a figure out: as it is, rounded, in another unit, or worked out from two of its own."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from vouched.tasks.text.quantities import SECONDS, Figure, figures
from vouched.tasks.text.skills import find_skills

# Where the true value may lie, as factors of a figure that these words stand before.
ROUNDINGS = {
    "over|more than|above|at least|upwards of|über|mehr als": ("1", "1.6"),
    "nearly|almost|close to|under|less than|fewer than|below|within|fast|knapp": ("0.88", "1"),
    r"about|around|roughly|approximately|some|rund|etwa|ca\.": ("0.9", "1.1"),
}
# What a word for a size stands for, as a unit and the ends of a range.
SIZES = {
    "dozens": ("", 24, 200),
    "hundreds": ("", 200, 2e3),
    "thousands": ("", 2e3, 1e6),
    "tens of thousands": ("", 2e4, 1e6),
    "hundreds of thousands": ("", 2e5, 1e7),
    "tens of millions": ("", 2e7, 1e9),
    "millions": ("", 2e6, 1e9),
    "billions": ("", 2e9, 1e12),
    "half": ("x", 0.4, 0.55),
    "double": ("x", 1.9, 3),
    "triple": ("x", 2.85, 4.5),
    "quadruple": ("x", 3.8, 6),
    "fivefold": ("x", 4.75, 7.5),
    "tenfold": ("x", 9.5, 15),
}
NUMERIC_MONTH = re.compile(r"(?<=\b(?:19|20)\d\d-)[01]\d\b|\b[01]?\d(?=/(?:19|20)\d\d\b)")
ABOUT = "|".join([*ROUNDINGS, "just|only|nur"])
DIRECTIONS = {"from": "from", "to": "to", "by": "by", "von": "from", "auf": "to", "um": "by"}


@lru_cache(maxsize=20_000)
def figures_in(text: str) -> tuple[Figure, ...]:
    """Without the digits of a name, such as "k8s" or "EC2", and those of a date's month."""
    skills = [range(skill.start, skill.end) for skill in find_skills(text)]
    dates = [range(*found.span()) for found in NUMERIC_MONTH.finditer(text)]
    return tuple(
        figure
        for figure in figures(text)
        if not re.match("[A-Za-z]", text[max(0, figure.start - 1) : figure.start])
        and not any(figure.start in span for span in (*skills, *dates))
    )


def stating(figure: Figure, claim: str, line: str) -> list[Figure]:
    """The figures of a line that bear out a figure of the claim. One that is worked out has no spelling."""
    known, worked_out = list(figures_in(line)), _worked_out_in(line)
    if isinstance(figure.value, str):
        nearly = min(1.0, float(_rounding(figure, claim)[0]))
        return [found for found in [*known, *worked_out] if _is_of_size(figure.value, found, nearly)]
    if re.match(" (?:other|fellow|colleagues)", claim[figure.end :]):  # "One of three" has two others.
        known += [found._replace(value=figure.value) for found in known if found.value == figure.value + 1]
    least, most = (figure.value * Decimal(factor) for factor in _rounding(figure, claim))
    if stated := [found for found in known if _lies_between(least, most, figure.unit, found)]:
        return stated
    if direction(claim, figure) in ("from", "to"):  # Where a change began or ended is never worked out.
        worked_out = tuple(found for found in worked_out if direction(line, found) != "from")
    slack = Decimal("0.5") if figure.unit == "%" else 0
    comparable = (found for found in worked_out if found.unit == figure.unit or found.unit not in ("%", "x"))
    return [found for found in comparable if _lies_between(least - slack, most + slack, figure.unit, found)]


def direction(text: str, figure: Figure) -> str:
    """`from`, `to` or `by`, where one of them leads to the figure."""
    before = text[max(0, figure.start - 40) : figure.start]
    found = re.search(rf"\b({'|'.join(DIRECTIONS)}) (?:(?:{ABOUT}) )?$", before.lower())
    is_of = found and found[1] == "von" and " auf " not in text[figure.end :]
    return DIRECTIONS[found[1]] if found and not is_of else ""


def _rounding(figure: Figure, claim: str) -> tuple[str, str]:
    before = (
        "over "
        if "+" in claim[figure.start : figure.end + 1]
        else claim[max(0, figure.start - 20) : figure.start].lower()
    )
    return next((ends for cue, ends in ROUNDINGS.items() if re.search(rf"\b(?:{cue}) (?:an? )?$", before)), ("1", "1"))


def _lies_between(least: Decimal, most: Decimal, unit: str, found: Figure) -> bool:
    """A bare "40" may repeat "40%", but "40%" may not repeat a bare "40"."""
    if isinstance(found.value, str):
        return (unit, found.value) == ("%", "half") and least <= 50 <= most
    if unit in SECONDS and found.unit in SECONDS and unit != found.unit:
        slack = Decimal("1.08" if "week" in (unit, found.unit) else "1.015")  # No month has a whole number of weeks.
        return least / slack <= found.value * SECONDS[found.unit] / SECONDS[unit] <= most * slack
    if {unit, found.unit} == {"km", "m"}:
        return least <= found.value.scaleb(3 if unit == "m" else -3) <= most
    return least <= found.value <= most and (unit in (found.unit, "") or (unit, found.unit) == ("th", ""))


def _is_of_size(word: str, found: Figure, nearly: float) -> bool:
    if isinstance(found.value, str) or word not in SIZES:
        return found.value == word
    if (word, found.unit) == ("half", "%"):
        return 45 <= found.value <= 60
    unit, least, most = SIZES[word]
    least *= nearly
    return (found.unit == unit if unit else found.unit not in ("%", "x")) and least <= float(found.value) < most


@lru_cache(maxsize=20_000)
def _worked_out_in(line: str) -> tuple[Figure, ...]:
    return tuple(_worked_out(line, figures_in(line)))


def _worked_out(line: str, known: tuple[Figure, ...]) -> Iterator[Figure]:
    """From "from 10 to 6" the change, from "47 of 50" the share, and from "4 nurses and 2 aides" the sum."""
    for one, other in pairwise(known):
        first, second, between = one.value, other.value, line[one.end : other.start]
        if isinstance(first, str) or isinstance(second, str) or not first or not second:
            continue
        if one.unit in SECONDS and other.unit in SECONDS:
            second *= SECONDS[other.unit] / SECONDS[one.unit]
        results: list[tuple[Decimal, str]] = []
        if (direction(line, one), direction(line, other)) == ("from", "to"):
            change = abs(second - first)
            unit = "points" if one.unit == "%" else one.unit
            results = [(change, unit), (100 * change / first, "%"), (second / first, "x")]
            results += [(first / second, "x")] if first > second and one.unit in SECONDS else []  # "Six times faster".
        elif re.fullmatch(r"(?: \w+)? (?:out )?(?:of|in|von) (?:\w+ )?", between) and first < second:
            results = [(100 * first / second, "%")]
        elif re.fullmatch(r"(?: [\w-]+){1,3},? (?:and|und) ", between) and one.unit == other.unit:
            results = [(first + second, one.unit)]
        yield from (Figure(value, unit, one.start, other.end, "") for value, unit in results)
