"""How much each line of a CV does for a brief."""

import re

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.matches import Match
from vouched.tasks.text.lists import label_of
from vouched.tasks.text.quantities import quantities
from vouched.tasks.text.words import terms

MEASURES = ("%", "points", "$", "€", "£", "x")
IN_CHARGE = re.compile(r"\b(?:manag(?:e[ds]?|ing)|own(?:ed|s)?)\b", re.IGNORECASE)
CHANGE = re.compile(r"\bfrom \S*\d.{0,30} to \S*\d")


def relevance(applicant: Applicant, brief: Brief, matches: tuple[Match, ...]) -> dict[str, int]:
    """For each line: 3 for each requirement that it is evidence for, 2 a key term, 1 any other shared term."""
    key_terms = frozenset(term for text in brief.key_terms for term in terms(text))
    all_terms = frozenset(term for line in brief.relevant.values() for term in terms(line.text))
    evidence = applicant.evidence
    return {
        line_id: 3 * sum(evidence[line_id].quote() in match.evidence for match in matches if match.status == "met")
        + len(terms(evidence[line_id].text) & key_terms)
        + len(terms(evidence[line_id].text) & all_terms)
        for line_id in evidence
    }


def dispensable(applicant: Applicant, points: dict[str, int]) -> frozenset[str]:
    """The only lines that code may leave out unasked."""
    evidence = applicant.evidence
    return frozenset(
        line_id for line_id in points if not points[line_id] and not _is_achievement(evidence[line_id].text)
    )


def worth(applicant: Applicant, points: dict[str, int]) -> dict[str, int]:
    """What a page limit goes by. An achievement counts as much as evidence for a requirement."""
    evidence = applicant.evidence
    return {line_id: count + 3 * _is_achievement(evidence[line_id].text) for line_id, count in points.items()}


def _is_achievement(text: str) -> bool:
    """A measured result or a time in charge counts with any employer, whatever words the brief uses."""
    is_measured = any(quantity.unit in MEASURES for quantity in quantities(text)) or CHANGE.search(text)
    return bool(is_measured or label_of("ownership", text) in ("led", "founded") or IN_CHARGE.search(text))
