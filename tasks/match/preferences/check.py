"""Say which preference a posting breaks. It takes plain facts, so it can be asked before the posting is read."""

import re

from vouched.schemas.preferences import JobFacts, PreferenceCheck, Preferences
from vouched.tasks.match.preferences.outcome import Broken, Outcome, Unconfirmed
from vouched.tasks.match.preferences.pay import check_pay
from vouched.tasks.match.preferences.phrases import check_avoided, wanted_title
from vouched.tasks.match.preferences.place import check_place
from vouched.tasks.match.screen.eligibility import sponsors_visas
from vouched.tasks.text.sentences import sentences

MAY_BE_ABOUT_VISAS = re.compile(r"sponsor|visa|permit|citizen")
# The capital is a country's, which "a good corporate citizen" lacks.
CITIZENS_ONLY = re.compile(
    r"\b(?:must be an? (?:\S+ )?(?-i:[A-Z])\S* citizen\b|citizenship (?:is )?required\b)", re.IGNORECASE
)
NOT_FOR_CERTAIN = re.compile(r"\b(?:or|no|not|unless|if|some|may)\b", re.IGNORECASE)


def check_preferences(wanted: Preferences, job: JobFacts) -> PreferenceCheck:
    """A fact that is unknown never rules a posting out."""
    outcomes = [
        *(check_avoided(phrase, job) for phrase in wanted.avoid),
        *check_place(wanted, job),
        check_pay(wanted.min_pay, job) if wanted.min_pay else None,
        _check_sponsorship(job.text) if wanted.needs_sponsorship else None,
    ]
    broken, unconfirmed = (
        tuple(f"{item.key}: {item.reason}" for item in outcomes if item and isinstance(item, kind))
        for kind in (Broken, Unconfirmed)
    )
    return PreferenceCheck(
        unwanted=broken[0] if broken else None,
        unconfirmed=() if broken else unconfirmed,
        wanted_title=wanted_title(wanted.titles, job.title),
    )


def _check_sponsorship(text: str) -> Outcome:
    lines = (line for line in text.splitlines() if MAY_BE_ABOUT_VISAS.search(line.lower()))
    about_visas = [sentence for line in lines for sentence in sentences(line)]
    said = set(map(sponsors_visas, about_visas)) - {None}
    if said == {True}:
        return None
    if said == {False}:
        return Broken("needs_sponsorship", "it says that it sponsors no visa")
    if not said and any(CITIZENS_ONLY.search(it) and not NOT_FOR_CERTAIN.search(it) for it in about_visas):
        return Broken("needs_sponsorship", "it is for citizens only")
    return Unconfirmed("needs_sponsorship", "it does not say whether it sponsors a visa")
