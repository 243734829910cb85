"""Add the knockouts that a posting takes for granted, or mentions outside its list of requirements."""

import re
from functools import lru_cache

from vouched.schemas.briefs import Brief, Requirement
from vouched.schemas.documents import Line
from vouched.schemas.matches import Match
from vouched.tasks.match.screen.eligibility import (
    REFUSES,
    country_of,
    kind_of_standing,
    sponsors_visas,
)
from vouched.tasks.match.screen.outcome import quotes
from vouched.tasks.match.screen.professions import professions_of
from vouched.tasks.match.screen.profile import Profile
from vouched.tasks.text.lists import label_of, labelled_patterns
from vouched.tasks.text.sentences import sentences
from vouched.tasks.text.words import terms
from vouched.tasks.understand.posting.conditions import ways_to_meet

STANDING_WORDS = (
    "sponsor",
    "visa",
    "permit",
    "citizen",
    "clearance",
    "ts/sci",
    "authori",
    "eligible to work",
    "right to",
    "to current",
)
INSISTS = re.compile(r"\b(?:must|requir\w+|only|need\w*|mandatory|open to current)\b", re.IGNORECASE)
DOES_NOT_INSIST = re.compile(r"\b(?:regard(?:less)?|discriminat\w+|prefer\w*|a plus|may|status|verif\w+)\b", re.I)
LONGEST_STATEMENT = 300
PROFESSION = "Qualified to work as"


def all_requirements(brief: Brief) -> tuple[Requirement, ...]:
    """Those that were found in the posting, and what it says anywhere else of who may apply."""
    if brief.setting != "job":
        return brief.requirements
    if not (lines := [line for line in _lines_on_standing(brief) if not line.is_flagged]):
        return brief.requirements
    found = [item for item in brief.requirements if not _is_only_about_visas(item.text)]
    found = [item.having(priority="knockout") if _standing_insisted_on(item.text) else item for item in found]
    for line in lines:
        kinds = {kind_of_standing(item.text): item.text for item in found if item.priority == "knockout"}
        if sponsors_visas(line.text) is False and "sponsor" not in kinds.get("right to work", "").lower():
            where = "".join(f" in {country}" for country in sorted(country_of(brief))[:1])
            text = f"The right to work{where} without visa sponsorship"
        elif new := [text for text in sentences(line.text) if _standing_insisted_on(text) not in {None, *kinds}]:
            text = new[0]
        else:
            continue
        found.append(Requirement(text=text, priority="knockout", source=line.quote()))
    return tuple(found)


def missing_profession(brief: Brief, profile: Profile) -> Match | None:
    """A CV would not be silent on being a physician, so this knockout is missing if nothing in it says so."""
    wanted = professions_of(brief.title) if brief.setting == "job" else ()
    if not wanted or not profile.roles:
        return None
    known = labelled_patterns("professions")
    is_shown = any(name in profile.professions if name in known else terms(name) <= profile.terms for name in wanted)
    licences = [line for line in profile.credentials if label_of("professions", line.text) in wanted]
    is_lapsed = bool(licences) and all(line.speaks_against for line in licences)
    # A posting for new graduates says when the licence is due, and that requirement decides.
    is_due_later = any(way.can_be_got_later for item in brief.requirements for way in ways_to_meet(item.text))
    if is_shown and (not is_lapsed or is_due_later):
        return None
    title = next((line for line in brief.lines if brief.title.lower() in line.text.lower()), brief.lines[0])
    name = " or ".join(wanted)
    return Match(
        text=f"{PROFESSION} {'an' if name[0] in 'aeio' else 'a'} {name}",
        priority="knockout",
        source=title.quote(),
        status="missing",
        evidence=quotes(licences[:1]),
        reason="The job's title is a licensed profession, and "
        + ("the CV says that the licence is not held." if is_lapsed else "no title, licence or degree shows it."),
        credit=0,
    )


def _is_only_about_visas(requirement: str) -> bool:
    """ "We cannot sponsor visas" is worded anew, so that a yes to its question has one meaning."""
    return sponsors_visas(requirement) is not None and not kind_of_standing(requirement)


def _lines_on_standing(brief: Brief) -> list[Line]:
    """Most postings have none, which a search for plain words shows quickly."""
    whole = "\n".join([line.text for line in brief.lines]).lower()
    found = [word for word in STANDING_WORDS if word in whole]
    return [line for line in brief.lines if any(word in line.text.lower() for word in found)] if found else []


@lru_cache(maxsize=50_000)
def _standing_insisted_on(sentence: str) -> str | None:
    if not INSISTS.search(sentence) or len(sentence) > LONGEST_STATEMENT:
        return None
    if DOES_NOT_INSIST.search(sentence) or REFUSES.search(sentence) or sentence.endswith("?"):
        return None
    return kind_of_standing(sentence)
