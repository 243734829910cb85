"""Find the section of a bid in which an evaluator would look for something."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from vouched.tasks.text.words import terms


class Subject(NamedTuple):
    """What a section may be about."""

    heading: str
    """The beginnings of words in a heading about it."""
    line: str = ""
    """The wording of a line that belongs there."""
    to_supply: str = ""
    """What only a person can add to it."""


SUBJECTS = {
    "price": Subject(
        r"pric|budget|cost|fees?\b|financ|value for money",
        r"\b(?:budget|pric|costs?\b)",
        "total price and its breakdown",
    ),
    "team": Subject(
        r"team|staff|personnel|people",
        r"\b(?:staff\w*|personnel|employ\w*|manager|coordinator|r[eé]sum[eé]s?)\b",
        "names of the people",
    ),
    "time": Subject(
        r"time|schedule|milestone|mobilis",
        r"\b(?:within|by) \w+ (?:weeks|months|20\d\d)|\bstart",
        "start and end dates",
    ),
    "results": Subject(r"outcome|evaluat|impact", r"\b(?:measure|survey|evaluat)"),
    "need": Subject(r"needs?\b|problem"),
    "record": Subject(
        r"experience|record|background|qualific|past|organi[sz]ation|reference|capab|capacity",
        r"\b(?:experience|past performance|references)\b",
    ),
    "plan": Subject(r"approach|plan|method|project|deliver|solution|technical|quality|will you do"),
}


def subject_of(heading: str) -> str | None:
    return next((name for name, it in SUBJECTS.items() if re.search(rf"\b(?:{it.heading})", heading.lower())), None)


def home_of(text: str, headings: Sequence[str], usual: str, special: Sequence[str] = tuple(SUBJECTS)) -> int:
    """The index of the section on a special subject of the text's, or else on the usual one. Among several, or with
    none, it is the nearest in words."""
    subjects = [subject_of(heading) for heading in headings]
    fitting = [name for name in special if (cue := SUBJECTS[name].line) and re.search(cue, text, re.IGNORECASE)]
    wanted = next((name for name in [*fitting, usual] if name in subjects), None)
    candidates = [at for at, subject in enumerate(subjects) if headings[at] and (not wanted or subject == wanted)]
    return max(candidates, key=lambda at: len(terms(headings[at]) & terms(text)))


def scored_by(criterion: str, headings: Sequence[str]) -> list[int]:
    """The indexes of the sections that a criterion names. Empty for one such as "Clarity", which is about them all."""
    subject, named = subject_of(criterion), terms(criterion)
    likeness = [len(terms(it) & named) + 2 * (subject is not None and subject_of(it) == subject) for it in headings]
    return [at for at, points in enumerate(likeness) if points and points == max(likeness)]
