"""Decide the knockouts that are not about skill: the right to work, a clearance, being on the staff."""

import re

from vouched.tasks.match.screen.profile import Profile
from vouched.tasks.match.screen.proofs import UNPROVEN, Proof
from vouched.tasks.text.lists import label_of, labelled_patterns
from vouched.tasks.text.words import stem, words

CLEARANCES = ("public trust", "confidential", "secret", "top secret", "ts/sci")
A_PART = re.compile(r"\b(?:department|dept|division|bureau|office of|authority|unit)\b", re.IGNORECASE)
NAMES_NOBODY = {stem(word) for word in ("the", "of", "and", "inc", "ltd", "llc", "company", "group")}


def eligibility(requirement: str, employer: str | None, profile: Profile) -> Proof | None:
    match label_of("eligibility", requirement):
        case "internal":
            return _on_the_staff(requirement, employer, profile)
        case "citizen" | "right to work" as kind:
            return _may_work(requirement, kind, profile)
        case "clearance":
            return _cleared(requirement, profile)
    return None


def _on_the_staff(requirement: str, employer: str | None, profile: Profile) -> Proof:
    """A CV rules it out by showing that its writer works somewhere else now."""
    current = [role for role in profile.roles if role.is_current]
    named = re.findall(r"(?<=\w )[A-Z]\w+", requirement)
    own, hints = (set(map(stem, words(text))) - NAMES_NOBODY for text in (employer or "", " ".join(named)))
    for role in current:
        there = set(map(stem, words(role.employer))) - NAMES_NOBODY
        if own and own == there:
            return Proof("met", role.heading, "The CV's current employer is this one.")
        if not role.employer or (own | hints) & there or A_PART.search(role.employer):
            return Proof("unclear", role.heading)
    if current and (own or hints):
        return Proof("missing", current[0].heading, "The CV's current employer is another.")
    return UNPROVEN


def _may_work(requirement: str, kind: str, profile: Profile) -> Proof:
    countries = labelled_patterns("countries")
    wanted = {country for country, cue in countries.items() if cue.search(requirement)}
    for quote in dict.fromkeys(item.quote for item in profile.evidence):
        if not (stated := label_of("work_rights", quote.text)):
            continue
        # The country is the one before "citizen", or the one in the rest of that clause.
        about = rf"(?:{labelled_patterns('work_rights')[stated].pattern})(?:(?<!citizen)[^,;]*)?"
        words_there = " ".join(re.findall(about, quote.text, re.IGNORECASE))
        there = {country for country, cue in countries.items() if cue.search(words_there)}
        if stated == "lacks" and (wanted & there or not there) and len(quote.text) < 200:
            return Proof("missing", (quote,), "The CV says that a permit is needed.")
        if wanted & there and (stated == "citizen" or (stated == "permit" and kind != "citizen")):
            return Proof("met", (quote,), "The CV says so.")
    return UNPROVEN


def _cleared(requirement: str, profile: Profile) -> Proof:
    lines = [item for item in profile.evidence if label_of("eligibility", item.quote.text) == "clearance"]
    for item in lines:
        if not item.is_qualified and item.is_credential and _level(item.quote.text) >= _level(requirement):
            return Proof("met", (item.quote,), "The CV lists it.")
    if lines and all(item.is_qualified for item in lines) and not re.search("obtain|eligib", requirement):
        return Proof("missing", (lines[0].quote,), "The CV says that it is not held or not current.")
    return Proof("unclear", tuple(item.quote for item in lines[:1]))


def _level(text: str) -> int:
    return max((level for level, name in enumerate(CLEARANCES, start=1) if name in text.lower()), default=0)
