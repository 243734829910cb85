"""Decide the knockouts that are not about skill: the right to work, a clearance, being on the staff."""

import re
from functools import lru_cache

from vouched.schemas.briefs import Brief
from vouched.tasks.match.screen.credentials import has_remark
from vouched.tasks.match.screen.outcome import UNPROVEN, Proof
from vouched.tasks.match.screen.profile import Profile
from vouched.tasks.text.lists import label_of, labelled_patterns
from vouched.tasks.text.places import places_in
from vouched.tasks.text.words import stem, words

CLEARANCES = ("public trust", "confidential", "secret", "top secret", "ts/sci")
OF_ANY_CLEARANCE = frozenset(map(stem, words(f"{' '.join(CLEARANCES)} security clearance DoD polygraph")))
A_PART = re.compile(r"\b(?:department|dept|division|bureau|office of|authority|unit)\b", re.IGNORECASE)
NAMES_NOBODY = {stem(word) for word in ("the", "of", "and", "inc", "ltd", "llc", "company", "group")}
SPONSORS = re.compile(
    r"\bsponsor|\b(?:support|provid|offer)\w* (?:\w+ ){0,2}(?:(?-i:visas?)|work permits?)\b", re.IGNORECASE
)
ABOUT_VISAS = re.compile(
    r"\bvisas?\b|h-?1b|immigra|work (?:permit|auth)|to work|(?:candidate|applicant)s?|this (?:role|position|time)"
    r"|^\W*(?:\w+ ){0,5}sponsorship\W*(?:\w+\W*){0,4}$",
    re.IGNORECASE,
)
REFUSES = re.compile(r"\b(?:no|not|never|cannot|unable|unavailable|without|ineligible)\b|n['’]t\b", re.IGNORECASE)


def eligibility(requirement: str, brief: Brief, profile: Profile) -> Proof | None:
    match kind_of_standing(requirement):
        case "internal":
            return _on_the_staff(requirement, brief.organisation, profile)
        case "citizen" | "right to work" as kind:
            return _may_work(requirement, kind, brief, profile)
        case "clearance":
            return _cleared(requirement, profile)
    return None


@lru_cache(maxsize=50_000)
def kind_of_standing(text: str) -> str | None:
    return label_of("eligibility", text)


def sponsors_visas(sentence: str) -> bool | None:
    """None for a sentence that does not say."""
    if not (SPONSORS.search(sentence) and ABOUT_VISAS.search(sentence)) or sentence.endswith("?"):
        return None
    if any(REFUSES.search(part) for part in re.split(r";|,? but ", sentence) if SPONSORS.search(part)):
        return False
    return True if re.search(r"(?i)\b(?:available|offer|provid|will|can|happy|we sponsor|yes)", sentence) else None


def countries_in(text: str) -> frozenset[str]:
    return frozenset(country for country, cue in labelled_patterns("countries").items() if cue.search(text))


def country_of(brief: Brief) -> frozenset[str]:
    """Empty where the posting's place does not say."""
    place = brief.place or ""
    return countries_in(place) or frozenset(["the US"] if places_in(place) else [])


def clearance_level(text: str) -> int:
    level = max((level for level, name in enumerate(CLEARANCES, start=1) if name in text.lower()), default=0)
    return level + ("poly" in text.lower())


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


def _may_work(requirement: str, kind: str, brief: Brief, profile: Profile) -> Proof:
    wanted = countries_in(requirement) or country_of(brief)
    said = [(label_of("work_rights", quote.text), countries_in(quote.text), quote) for quote in profile.work_rights]
    for stated, there, quote in said:
        if stated == "lacks" and (wanted & there or not there or not wanted):
            if kind != "citizen" and any(sponsors_visas(line.text) for line in brief.lines):
                return Proof("unclear", (quote,), "The CV says that a permit is needed, and this employer sponsors.")
            if wanted & there or not any(it in ("citizen", "resident") and wanted & at for it, at, _ in said):
                return Proof("missing", (quote,), "The CV says that a permit is needed.")
    # A permit may be one that an employer has to renew.
    needs_no_sponsor = any(stated == "free" for stated, _, _ in said)
    enough = ["citizen"] if kind == "citizen" else ["citizen", "resident"]
    if kind != "citizen" and (needs_no_sponsor or not re.search("(?i)sponsor|citizen|permanent", requirement)):
        enough += [] if "citizen" in requirement.lower() else ["permit"]
    for stated, _, quote in said:
        # The country is the one before "citizen", or the one in the rest of that clause.
        for standing in enough:
            about = rf"(?:{labelled_patterns('work_rights')[standing].pattern})(?:(?<!citizen).*)?"
            found = re.search(about, quote.text, re.IGNORECASE)
            words_there = quote.text if standing == "resident" else found[0] if found else ""
            if found and stated != "lacks" and wanted & countries_in(words_there):
                return Proof("met", (quote,), "The CV says so.")
    if kind == "citizen" and (resident := [quote for it, at, quote in said if it == "resident" and wanted & at]):
        return Proof("missing", (resident[0],), "The CV says that you are a resident, and a citizen is asked for.")
    return UNPROVEN


def _cleared(requirement: str, profile: Profile) -> Proof:
    lines = [line for line in profile.credentials if label_of("eligibility", line.text) == "clearance"]
    asks_for_more = "citizen" in requirement.lower()
    for line in () if asks_for_more else lines:
        is_high_enough = clearance_level(line.text) >= clearance_level(requirement)
        if is_high_enough and not line.is_qualified and not has_remark(OF_ANY_CLEARANCE, line):
            return Proof("met", (line.quote,), "The CV lists it.")
    if lines and all(line.speaks_against for line in lines) and not re.search("obtain|eligib", requirement):
        return Proof("missing", (lines[0].quote,), "The CV says that it is not held or not current.")
    return Proof("unclear", tuple(line.quote for line in lines[:1]))
