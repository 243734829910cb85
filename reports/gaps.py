"""What applicants most often lack, among the postings that they could plausibly get."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from vouched.schemas.briefs import DegreeLevel
from vouched.schemas.matches import Match
from vouched.schemas.results import Application

MOST_GAPS = 12
# The sentences in which screening names what a CV lacks.
NAMES_LACKED = re.compile(
    r"The CV (?:does not name|shows .+?, but not|names(?= .+? only with a reservation)) "
    r"(.+?)(?: only with a reservation)?\.(?: |$)"
)
DEGREES: dict[DegreeLevel, str] = {
    "high school": "A high school diploma",
    "associate": "An associate degree",
    "bachelor": "A bachelor's degree",
    "master": "A master's degree",
    "doctorate": "A doctorate",
}
YEARS = "More years of experience"


@dataclass
class Gap:
    thing: str
    example: str
    """How the best of its pairs asks for it."""
    pairs: int = 0
    required: int = 0
    """In how many of those it is more than nice to have."""
    applicants: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Gaps:
    among: int
    """How many pairs are a plausible fit."""
    commonest: list[Gap]


def common_gaps(applications: Sequence[Application]) -> Gaps:
    """Weak pairs are left out, or the list would say that a nurse lacks Kubernetes."""
    plausible = [pair for pair in applications if pair.verdict in ("strong", "partial") and not pair.copy_of]
    gaps: dict[str, Gap] = {}
    for pair in plausible:
        counted = set()
        for match in sorted(pair.requirements, key=lambda match: match.priority == "nice"):
            for thing in _lacked(match):
                if (key := thing.casefold()) not in counted:
                    counted.add(key)
                    gap = gaps.setdefault(key, Gap(thing, match.text))
                    gap.pairs += 1
                    gap.required += match.priority != "nice"
                    if pair.applicant not in gap.applicants:
                        gap.applicants.append(pair.applicant)
    return Gaps(len(plausible), sorted(gaps.values(), key=lambda gap: (-gap.pairs, -gap.required))[:MOST_GAPS])


def _lacked(match: Match) -> list[str]:
    """Named skills, a degree or years where the reason tells, and otherwise the requirement's own words."""
    if match.status not in ("missing", "partial"):
        return []
    things = [name for names in NAMES_LACKED.findall(match.reason) for name in names.split(", ")]
    if match.degree and re.search(r"\bno degree|degree is not", match.reason):
        things.append(DEGREES[match.degree])
    if match.years and not things and re.search(r"\b(?:year|month)s?\b", match.reason):
        things.append(YEARS)
    return things or [match.text.strip(" .;")]
