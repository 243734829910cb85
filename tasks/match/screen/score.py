"""Compute the score and the verdict, from the source documents alone, so that no rewrite can raise them.

docs/scoring.md gives the formula.
"""

from vouched.schemas.briefs import Brief, Priority
from vouched.schemas.matches import Match, Score, ScorePart, Verdict
from vouched.tasks.match.screen.decide import is_across_languages
from vouched.tasks.match.screen.profile import Profile
from vouched.tasks.text.words import terms
from vouched.tasks.understand.posting.conditions import ways_to_meet

PRIORITY_WEIGHT: dict[Priority, int] = {"knockout": 2, "must": 2, "nice": 1}
SOFT_WEIGHT = 0.4
# Every brief gets one more requirement and three more terms, so that one which asks for little proves little.
PRIOR_WEIGHT, PRIOR_CREDIT, PRIOR_TERMS = 2, 0.3, 3
# No CV repeats all of a posting's words, so this share of them earns full marks.
ENOUGH_TERMS = 0.5
UNRELATED, SAME_WORK = 0.35, 0.8
FIELD_UNREAD = 0.3
STRONG, PARTIAL, MUSTS_FOR_STRONG = 75, 50, 0.75


def score(matches: tuple[Match, ...], brief: Brief, profile: Profile, likeness: float) -> Score | None:
    """None for a brief without requirements: with nothing to fail, it would fit everyone."""
    if not matches:
        return None
    parts = (_requirements(matches), _key_terms(brief, profile), _field(likeness, is_across_languages(brief, profile)))
    total = round(sum(part.value * part.weight for part in parts), 1)
    verdict = _verdict(total, matches)
    is_read = {brief.language, profile.language} <= {"en", None}
    return Score(total=total, verdict=verdict if is_read or verdict != "weak" else None, parts=parts)


def _requirements(matches: tuple[Match, ...]) -> ScorePart:
    weights = [PRIORITY_WEIGHT[match.priority] * (SOFT_WEIGHT if _is_soft(match) else 1) for match in matches]
    earned = sum(match.credit * weight for match, weight in zip(matches, weights, strict=True))
    value = (earned + PRIOR_WEIGHT * PRIOR_CREDIT) / (sum(weights) + PRIOR_WEIGHT)
    met = sum(match.status == "met" for match in matches)
    points = (
        f"({earned:.1f} + {PRIOR_WEIGHT * PRIOR_CREDIT:g}) of ({sum(weights):.1f} + {PRIOR_WEIGHT}) weighted points"
    )
    return ScorePart(name="Requirements", value=value, weight=40, working=f"{met} of {len(matches)} met; {points}")


def _is_soft(match: Match) -> bool:
    return not any(way.terms or way.years or way.degree or way.is_credential for way in ways_to_meet(match.text))


def _key_terms(brief: Brief, profile: Profile) -> ScorePart:
    wanted = [term for term in brief.key_terms if terms(term)]
    found = [term for term in wanted if terms(term) <= profile.terms]
    value = min(1.0, len(found) / (len(wanted) + PRIOR_TERMS) / ENOUGH_TERMS)
    working = f"{len(found)} of {len(wanted)} in the CV{': ' if found else ''}{', '.join(found)}"
    return ScorePart(name="Key terms", value=value, weight=10, working=working)


def _field(likeness: float, is_foreign: bool) -> ScorePart:
    value = min(1.0, max(0.0, (likeness - UNRELATED) / (SAME_WORK - UNRELATED)))
    working = f"the CV's work and this job's are {likeness:.2f} alike ({UNRELATED} is unrelated, {SAME_WORK} the same)"
    if is_foreign:
        value = FIELD_UNREAD + (1 - FIELD_UNREAD) * value
        working += f", and {FIELD_UNREAD:.0%} is given since their languages differ"
    return ScorePart(name="Field", value=value, weight=50, working=working)


def _verdict(total: float, matches: tuple[Match, ...]) -> Verdict:
    if any(match.priority == "knockout" and match.status == "missing" for match in matches):
        return "ineligible"
    musts = [match.status == "met" for match in matches if match.priority != "nice"]
    if total >= STRONG and sum(musts) >= MUSTS_FOR_STRONG * len(musts):
        return "strong"
    return "partial" if total >= PARTIAL else "weak"
