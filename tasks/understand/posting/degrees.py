"""The degree that a requirement asks for."""

import re
from typing import NamedTuple

from vouched.tasks.text.lists import labelled_patterns
from vouched.tasks.text.words import content_words

BACHELOR = 3
ANY_DEGREE = re.compile(r"\bdegree\b(?! of)", re.IGNORECASE)
SCHOOL = re.compile(r"(?:graduation )?from an?\b.*?\b(?:university|institution|school|program|college(?! or))\b", re.I)
# What may stand between a degree's name and its subjects.
LEAD_IN = re.compile(
    r"(?:\W|degree|diploma|of (?:applied )?(?:science|arts)|(?:science|arts)(?= in\b)"
    r"|or (?:higher|above|equivalent)|is|required|level)*"
    r"(?:(?:with (?:an? )?(?:major|concentration|focus|emphasis) )?(?:in|of|on) )?",
    re.IGNORECASE,
)
END = re.compile(
    r"[;]|\.(?: |$)|\b(?:which|that|with|plus|including|and(?= (?:an?|at|\S+ years?|\d|completion|experience)\b))\b"
    r"|(?=  of (?:\w+ ){0,2}experience\b)"  # Where the years stood, in "Biology 4 years of experience in a lab".
)
NO_SUBJECT = frozenset(
    content_words(
        "related relevant similar equivalent comparable field discipline area study subject degree required preferred "
        "minimum accredited college university closely experience higher possess hold desirable plus year candidate "
        "completion graduate need ideally least earned school education level combination requirement qualification "
        "good strong honors honours ask expect essential"
    )
)


class Degree(NamedTuple):
    """The level and subjects of a required degree."""

    level: int
    """The lowest that is named. 0 for none."""
    subjects: tuple[frozenset[str], ...]
    """Any one will do."""
    rest: str
    """What the requirement says besides."""


def subject_words(text: str) -> frozenset[str]:
    """All words count here, since "business" and "management" are subjects."""
    implied = [subject for subject, cue in labelled_patterns("degree_subjects").items() if cue.search(text)]
    return frozenset(content_words(" ".join([re.sub(r"\([^)]*\d[^)]*\)", " ", text), *implied])))


def degree_in(text: str) -> Degree:
    text = SCHOOL.sub(" ", text) if (ANY_DEGREE.search(text) or _named(text)) and "four-year" not in text else text
    if not (found := _named(text) or [(BACHELOR, at) for at in ANY_DEGREE.finditer(text)]):
        return Degree(0, (), text)
    level, start, end = (
        min(level for level, _ in found),
        min(at.start() for _, at in found),
        max(at.end() for _, at in found),
    )
    before, after = re.sub(r"(?i)graduation from an? (?:accredited )?", "", text[:start]), SCHOOL.sub(" ", text[end:])
    lead_in = LEAD_IN.match(after)
    at = lead_in.end() if lead_in else 0
    stop = ending.start() if (ending := END.search(after, max(0, at - 1))) else len(after)
    phrases = re.split(r"[,/()]|\b(?:or|and)\b", after[at:stop]) if level > 1 else []
    if len(frozenset(content_words(before)) - NO_SUBJECT) <= 2 and not re.search("licen|certif", before, re.IGNORECASE):
        phrases, before = [*phrases, before] * (level > 1), ""  # "A law degree".
    by_name = [
        [name for name, cue in labelled_patterns("degree_subjects").items() if cue.search(at[0])] for _, at in found
    ]
    phrases += [name for names in by_name if all(by_name) for name in names]
    subjects = tuple(subject for phrase in phrases if (subject := frozenset(content_words(phrase)) - NO_SUBJECT))
    # "Education" is a subject only where it stands by itself, as in "a degree in Education or Linguistics".
    if lead_in and lead_in[0].endswith(("in ", "of ")) and any(p.strip().lower() == "education" for p in phrases):
        subjects += (frozenset(content_words("education")),)
    return Degree(level, subjects, f"{before} {after[stop if level > 1 else at :]}")


def _named(text: str) -> list[tuple[int, re.Match[str]]]:
    return [(int(level), at) for level, cue in labelled_patterns("degrees").items() for at in cue.finditer(text)]
