"""The score and the verdict. They come from the source documents alone, so no rewrite can raise them."""

from vouched.schemas.briefs import Brief, Priority
from vouched.schemas.matches import Match, Score, ScorePart, Verdict
from vouched.tasks.language.words import share, terms
from vouched.tasks.screen.profile import Profile

PRIORITY_WEIGHT: dict[Priority, int] = {"knockout": 2, "must": 2, "nice": 1}
# No CV repeats all of a posting's words, so this share of them earns full marks.
FULL_MARKS_AT = 0.7
STRONG, PARTIAL, MUSTS_FOR_STRONG = 75, 50, 0.75


def score(matches: tuple[Match, ...], brief: Brief, profile: Profile) -> Score | None:
    """None for a brief without requirements: with nothing to fail, it would fit everyone."""
    if not matches:
        return None
    parts = (_requirements(matches), _key_terms(brief, profile), _field(brief, profile))
    total = round(sum(part.value * part.weight for part in parts), 1)
    return Score(total=total, verdict=_verdict(total, matches), parts=parts)


def _requirements(matches: tuple[Match, ...]) -> ScorePart:
    earned = sum(match.credit * PRIORITY_WEIGHT[match.priority] for match in matches)
    possible = sum(PRIORITY_WEIGHT[match.priority] for match in matches)
    met = sum(match.status == "met" for match in matches)
    working = f"{met} of {len(matches)} met; {earned:.1f} of {possible} weighted points"
    return ScorePart(name="Requirements", value=earned / possible, weight=40, working=working)


def _key_terms(brief: Brief, profile: Profile) -> ScorePart:
    wanted = [term for term in brief.key_terms if terms(term)]
    found = [term for term in wanted if terms(term) <= profile.terms]
    value = min(1.0, len(found) / len(wanted) / FULL_MARKS_AT) if wanted else 0.0
    working = f"{len(found)} of {len(wanted)} in the CV{': ' if found else ''}{', '.join(found)}"
    return ScorePart(name="Key terms", value=value, weight=20, working=working)


def _field(brief: Brief, profile: Profile) -> ScorePart:
    title = terms(brief.title)
    in_title = (share(title, profile.title_terms) + share(title, profile.terms)) / 2
    the_work = frozenset(term for index in brief.about_the_work for term in terms(brief.lines[index].text))
    in_brief = share(profile.main_terms, the_work)
    value = (in_title + min(1.0, in_brief / FULL_MARKS_AT)) / 2
    working = f"the title fits the CV by {in_title:.0%}; the brief has {in_brief:.0%} of the CV's main terms"
    return ScorePart(name="Field", value=value, weight=40, working=working)


def _verdict(total: float, matches: tuple[Match, ...]) -> Verdict:
    if any(match.priority == "knockout" and match.status == "missing" for match in matches):
        return "ineligible"
    musts = [match.status == "met" for match in matches if match.priority != "nice"]
    if total >= STRONG and sum(musts) >= MUSTS_FOR_STRONG * len(musts):
        return "strong"
    return "partial" if total >= PARTIAL else "weak"
