"""Explain a score in plain words, for the ranking and for an application's report."""

import math
from collections import Counter
from typing import NamedTuple

from vouched.schemas.matches import MUSTS_FOR_STRONG, PARTIAL, STRONG, ScorePart
from vouched.schemas.results import Application

NAMES = {
    "Requirements": "What it asks for",
    "Duties": "Its duties",
    "Key terms": "Its key words",
    "Field": "The kind of work",
    "Level": "Seniority",
    "Knockout": "A firm condition",
}
MEASURES = {
    "Key terms": "How many of the posting's key words your CV has.",
    "Field": "How alike your work and this job are.",
}
"""For a result from before 0.4.0, whose stored working is a formula and not a sentence."""
NOT_MET = {"partial": "partly met", "missing": "missing", "unclear": "not clear from your documents"}
VERDICTS = (
    f"A strong fit takes {STRONG} points, and also proof of {MUSTS_FOR_STRONG:.0%} of what is required and of any "
    f"licence. So a higher score can have a lower verdict. A partial fit takes {PARTIAL} points."
)
RULED_OUT = "A condition that the posting insists on is not met, which rules it out whatever the points."


class Step(NamedTuple):
    """One line of the working."""

    name: str
    points: str
    """Such as "27 of 40", or "−6" for points that are taken off."""
    reason: str


def steps(application: Application) -> list[Step]:
    """In whole points, which add up to the score as the reports show it."""
    return [
        Step(
            NAMES.get(part.name, part.name),
            f"−{-points}" if part.weight < 0 else f"{points} of {part.weight}",
            _reason(part, application),
        )
        for part, points in zip(application.working, _whole_points(application), strict=True)
    ]


def verdict_rule(application: Application) -> str:
    return RULED_OUT if application.verdict == "ineligible" else VERDICTS


def _whole_points(application: Application) -> list[int]:
    """Each part is rounded down, and then those that lost most by it are rounded up until the sum is right."""
    exact = [part.value * part.weight for part in application.working]
    spare = max(0, int(application.score or 0) - sum(map(math.floor, exact)))
    rounded_up = sorted(range(len(exact)), key=lambda index: -(exact[index] % 1))[:spare]
    return [math.ceil(points) if index in rounded_up else math.floor(points) for index, points in enumerate(exact)]


def _reason(part: ScorePart, application: Application) -> str:
    counts = Counter(str(match.status) for match in application.requirements if not match.is_trait)
    if part.name == "Requirements" and counts:
        rest = "".join(f", {counts[status]} {words}" for status, words in NOT_MET.items() if counts[status])
        return f"{counts['met']} of {counts.total()} met{rest}."
    return part.working if part.working.endswith(".") else MEASURES.get(part.name, part.working)
