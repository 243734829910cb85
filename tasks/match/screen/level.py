"""Place a job and an applicant on one ladder, from intern (0) to chief officer (6), and say how far apart they are."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vouched.schemas.briefs import Brief
from vouched.tasks.match.screen.profile import Profile
from vouched.tasks.text.lists import labelled_patterns, pattern

UNMARKED, MANAGES_THINGS, LEADS_PEOPLE = 2.0, 2.7, 3.5
STEP_BY_YEARS = {0: 0.8, 1: 1.4, 2: 1.9, 3: 2.3, 5: 3.0, 8: 3.8, 10: 4.2, 15: 5.0}
STEP_BY_DOLLARS = {30_000: 0.8, 45_000: 1.5, 65_000: 2.2, 90_000: 3.0, 130_000: 4.0, 200_000: 5.5}
# What pay of the same standing is, against the US. It is no exchange rate. Other currencies are not used.
IN_DOLLARS = {"USD": 1.0, "CAD": 0.9, "AUD": 0.75, "EUR": 1.4, "GBP": 1.7}
MOST_ABOVE_TITLE = 1.2
"""Years alone lift an applicant only so far: a nurse of twenty years is not too senior for a nurse's job."""
ABOVE, BELOW = (0.5, 2.0), (1.0, 3.0)
"""The steps between which a job goes from near to far. People apply a step down more readily than a step up."""
LEAST_WORTH_SAYING = 0.05
SURE = 2.5
"""The weight of signs at which a posting's level is taken as known."""
WHOSE_AIDE = re.compile(r"\b(?:to|for|reporting)\b.*", re.IGNORECASE)
WILL_LEAD = re.compile(
    r"\b(?:lead|manag|supervis|overse)\w* (?:and \w+ )?(?:an? |the |our )?(?:\S+ )?(?:team of|staff|direct reports)",
    re.IGNORECASE,
)


class Distance(NamedTuple):
    """How far a job's level is from the applicant's."""

    share: float
    """From 0 for a job at about their level, or of unknown level, to 1 for one far from it."""
    reason: str


class Sign(NamedTuple):
    """One thing that tells of a job's level."""

    step: float
    weight: float
    words: str


def distance(brief: Brief, profile: Profile) -> Distance:
    dated = [role for role in profile.roles if role.months and role.title]
    if not dated or brief.setting != "job":
        return Distance(0, "")
    latest = max(dated, key=lambda role: (role.months.stop, title_step(role.title) or UNMARKED))
    years = profile.years
    by_title = _or_unmarked(title_step(latest.title))
    own = (2 * by_title + min(_on(STEP_BY_YEARS, years), by_title + MOST_ABOVE_TITLE)) / 3
    own += 0.2 * (latest.is_in_charge and by_title < LEADS_PEOPLE)

    signs = _signs(brief)
    weight = sum(sign.weight for sign in signs)
    gap = sum(sign.step * sign.weight for sign in signs) / weight - own
    near, far = ABOVE if gap > 0 else BELOW
    share = min(1, (abs(gap) - near) / (far - near)) * min(1, weight / SURE)
    if gap < 0 and signs[0].step >= by_title:  # Nobody is too senior for their own title.
        share /= 2
    if share < LEAST_WORTH_SAYING:
        return Distance(0, "")
    telling = [sign.words for sign in signs if (sign.step - own) * gap > 0]
    how = f"{'well ' * (share > 0.5)}{'above' if gap > 0 else 'below'}"
    yours = f"You have worked for {years:.0f} year{'s' * (round(years) != 1)}, most recently as {latest.title}"
    yours += ", and have led people" if latest.is_in_charge else ""
    return Distance(share, f"This job looks {how} your level: {', and '.join(telling)}. {yours}.")


@lru_cache(maxsize=20_000)
def title_step(title: str) -> float | None:
    """None for a title that has no word of rank."""
    title, cues = WHOSE_AIDE.sub("", title).strip(), labelled_patterns("levels")
    of_people = pattern("managing_things").sub(" ", title)
    step = next((float(label) for label, cue in cues.items() if label.isdigit() and cue.search(of_people)), None)
    if step is None and of_people != title:
        step = MANAGES_THINGS
    move = bool(cues["up"].search(title)) - bool(cues["down"].search(title))
    if step is None:
        return UNMARKED + move if move else None
    return max(0, step + move * (0.5 if move > 0 and step >= 3 else 0.8))


def _signs(brief: Brief) -> list[Sign]:
    step = title_step(brief.title)
    signs = [Sign(_or_unmarked(step), 1 if step is None else 2, f"its title is {brief.title}")]
    is_entry, leads = _cues_in(tuple(brief.lines[index].text for index in brief.about_the_work))
    if years := max((item.years or 0 for item in brief.requirements if item.priority != "nice"), default=0):
        signs.append(Sign(_on(STEP_BY_YEARS, years), 1.5, f"it asks for {years:g} year{'s' * (years != 1)}"))
    elif is_entry:
        signs.append(Sign(STEP_BY_YEARS[0], 1.5, "it is open to beginners"))
    if leads and (step or 0) < LEADS_PEOPLE:
        signs.append(Sign(LEADS_PEOPLE, 0.7, "it leads a team"))
    if (pay := brief.pay_range) and (ends := [end for end in (pay.yearly_low, pay.yearly_high) if end]):
        worth = IN_DOLLARS.get(pay.currency or "", 0) * sum(ends) / len(ends)
        signs += [Sign(_on(STEP_BY_DOLLARS, worth), 0.6, f"it pays {brief.pay}")] if worth else []
    return signs


@lru_cache(maxsize=5_000)
def _cues_in(work: tuple[str, ...]) -> tuple[bool, bool]:
    """Whether the job is open to beginners, and whether it leads a team."""

    def says(cue: re.Pattern[str], *needed: str) -> bool:
        """The plain words are looked for first, which is many times quicker."""
        return any(cue.search(line) for word in needed for line in lines if word in line)

    lines = [line.lower() for line in work]
    is_entry = says(labelled_patterns("levels")["entry"], "entry", "no experience", "no pr", " grad")
    return is_entry, says(WILL_LEAD, "team of", "staff", "direct reports")


def _or_unmarked(step: float | None) -> float:
    return UNMARKED if step is None else step


def _on(scale: dict[int, float], value: float) -> float:
    return float(np.interp(value, list(scale), list(scale.values())))
