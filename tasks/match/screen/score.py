"""Compute the score and the verdict, from the source documents alone, so that no rewrite can raise them.

docs/scoring.md gives the formula.
"""

from collections import Counter

from vouched.schemas.briefs import Brief, Priority
from vouched.schemas.matches import MUSTS_FOR_STRONG, PARTIAL, STRONG, Match, Score, ScorePart, Verdict
from vouched.tasks.match.screen.decide import credit_by_terms, is_across_languages
from vouched.tasks.match.screen.level import distance
from vouched.tasks.match.screen.profile import Profile
from vouched.tasks.match.screen.unstated import PROFESSION
from vouched.tasks.text.words import terms
from vouched.tasks.understand.posting.conditions import ways_to_meet

REQUIREMENT_POINTS = 40
PRIORITY_WEIGHT: dict[Priority, int] = {"knockout": 2, "must": 2, "nice": 1}
# Every brief gets two more requirements and three more terms, so that one which asks for little proves little.
PRIOR_WEIGHT, PRIOR_CREDIT, PRIOR_TERMS = 4, 0.35, 3
# No CV repeats all of a posting's words, so this share of them earns full marks.
ENOUGH_TERMS = 0.5
LEAST_CREDIT_IN_FIELD = 0.5
"""For what is unclear, since somebody who does this very work has probably done it."""
FEWEST_DUTIES = 3
UNRELATED, SAME_WORK = 0.35, 0.8
FIELD_UNREAD = 0.3
HOW_ALIKE = ("have little in common", "have something in common", "are alike", "are very alike")
OTHER_FIELD = 33
"""What a job in another field scores anyway. Only the points above it are taken off, so the field still counts."""
MOST_OFF_FOR_LEVEL, OFF_FOR_A_KNOCKOUT = 0.9, 0.8
STATUS_WORDS = {"partial": "partly met", "missing": "missing", "unclear": "unclear"}

Credits = list[tuple[float, int]]
"""Each with its weight."""


def score(matches: tuple[Match, ...], brief: Brief, profile: Profile, likeness: float) -> Score | None:
    """None for a brief with neither requirements nor duties: with nothing to fail, it would fit everyone."""
    counted = [match for match in matches if not match.is_trait]
    is_foreign = is_across_languages(brief, profile)
    field = _field(likeness, is_foreign)
    least = LEAST_CREDIT_IN_FIELD * field.value
    credits = [
        (max(match.credit, least) if match.status == "unclear" else match.credit, PRIORITY_WEIGHT[match.priority])
        for match in counted
    ]
    is_asking = any(match.priority != "knockout" for match in counted)
    duties = None if is_asking else _duties(brief, profile, credits, least)
    if not (matches or duties):
        return None
    parts = [duties or _requirements(counted, credits), _key_terms(brief, profile), field]
    if not is_foreign and (level := distance(brief, profile)).share:
        parts += _taken_off("Level", MOST_OFF_FOR_LEVEL * level.share * (_points(parts) - OTHER_FIELD), level.reason)
    unproven = [match for match in counted if brief.setting == "job" and _is_unproven_licence(match)]
    unshown = [match for match in unproven if not is_foreign and not _has_trace(match, profile)]
    if barring := [*(match for match in counted if _rules_out(match)), *unshown]:
        reason = f"This job takes something that your documents do not show: {barring[0].text}"
        parts += _taken_off("Knockout", OFF_FOR_A_KNOCKOUT * (_points(parts) - OTHER_FIELD), reason)
    total = round(_points(parts), 1)
    verdict, why = _verdict(total, counted, unproven)
    parts[0] = parts[0].having(working=f"{parts[0].working} {why}".strip())
    is_read = {brief.language, profile.language} <= {"en", None}
    return Score(total=total, verdict=verdict if is_read or verdict != "weak" else None, parts=tuple(parts))


def _points(parts: list[ScorePart]) -> float:
    return sum(part.value * part.weight for part in parts)


def _taken_off(name: str, points: float, reason: str) -> list[ScorePart]:
    return [ScorePart(name=name, value=points / 100, weight=-100, working=reason)] if round(points, 1) > 0 else []


def _share(credits: Credits) -> float:
    earned, possible = sum(credit * weight for credit, weight in credits), sum(weight for _, weight in credits)
    return (earned + PRIOR_WEIGHT * PRIOR_CREDIT) / (possible + PRIOR_WEIGHT)


def _requirements(counted: list[Match], credits: Credits) -> ScorePart:
    counts = Counter(str(match.status) for match in counted)
    rest = "".join(f", {counts[status]} {words}" for status, words in STATUS_WORDS.items() if counts[status])
    working = f"{counts['met']} of {len(counted)} met{rest}." if counted else "It asks only for personal qualities."
    return ScorePart(name="Requirements", value=_share(credits), weight=REQUIREMENT_POINTS, working=working)


def _duties(brief: Brief, profile: Profile, of_knockouts: Credits, least: float) -> ScorePart | None:
    lines = (line for line in brief.relevant.values() if line.kind != "heading" and brief.title not in line.text)
    duties = [wanted for line in lines if len(line.text.split()) > 3 and (wanted := terms(line.text))]
    if brief.setting != "job" or len(duties) < FEWEST_DUTIES:
        return None
    value = _share([*((max(credit_by_terms(duty, profile), least), 1) for duty in duties), *of_knockouts])
    shared = sum(2 * len(duty & profile.terms) >= len(duty) for duty in duties)
    working = (
        "The posting asks for no skills or experience, so it is ranked on the work that it describes. "
        f"Your CV shares most of the words of {shared} of those {len(duties)} lines."
    )
    return ScorePart(name="Duties", value=value, weight=REQUIREMENT_POINTS, working=working)


def _key_terms(brief: Brief, profile: Profile) -> ScorePart:
    wanted = {terms(term): term for term in reversed(brief.key_terms) if terms(term)}
    found = [term for key, term in reversed(wanted.items()) if key <= profile.terms]
    value = min(1.0, len(found) / (len(wanted) + PRIOR_TERMS) / ENOUGH_TERMS)
    working = f"{len(found)} of {len(wanted)} in the CV{': ' if found else ''}{', '.join(found)}."
    return ScorePart(name="Key terms", value=value, weight=10, working=working)


def _field(likeness: float, is_foreign: bool) -> ScorePart:
    value = min(1.0, max(0.0, (likeness - UNRELATED) / (SAME_WORK - UNRELATED)))
    working = f"Your work and this job {HOW_ALIKE[min(int(value * len(HOW_ALIKE)), len(HOW_ALIKE) - 1)]}."
    if is_foreign:
        value = FIELD_UNREAD + (1 - FIELD_UNREAD) * value
        working += " Their languages differ, so some points are given anyway."
    return ScorePart(name="Field", value=value, weight=50, working=working)


def _rules_out(match: Match) -> bool:
    return match.priority == "knockout" and match.status == "missing"


def _is_unproven_licence(match: Match) -> bool:
    """Of a profession. Most people have a licence to drive a car, and few CVs say so."""
    if match.status == "met" or match.priority != "knockout" or "clearance" in match.text.lower():
        return False
    return match.text.startswith(PROFESSION) or all(
        way.is_credential
        and way.choices
        and not (way.can_be_got_later or way.degree)
        and ("CDL" in way.terms or "driving licence" not in way.terms)
        for way in ways_to_meet(match.text)
    )


def _has_trace(match: Match, profile: Profile) -> bool:
    """A nurse's CV that does not list her licence still shows the profession."""
    items = (item for way in ways_to_meet(match.text) for choice in way.choices for item in choice)
    return bool(match.is_answered) or any(not profile.terms.isdisjoint(item.names or item.terms) for item in items)


def _verdict(total: float, counted: list[Match], licences: list[Match]) -> tuple[Verdict, str]:
    """With the reason, where the points alone do not give it."""
    if any(map(_rules_out, counted)):
        return "ineligible", "A knockout is missing, which rules the job out whatever the points."
    if total < STRONG:
        return "partial" if total >= PARTIAL else "weak", ""
    musts = [match.status == "met" for match in counted if match.priority != "nice"]
    if licences:
        return "partial", "The fit is not strong until your documents prove the licence."
    if not counted:
        return "partial", "With no requirement to meet, the fit is not called strong."
    if sum(musts) < MUSTS_FOR_STRONG * len(musts):
        return "partial", f"A strong fit meets three quarters of the musts, and you meet {sum(musts)} of {len(musts)}."
    return "strong", ""
