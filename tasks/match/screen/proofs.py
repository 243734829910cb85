"""Test each kind of condition against a profile. A test gives None if the requirement sets no such condition."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from vouched.schemas.documents import Quote
from vouched.schemas.matches import Status
from vouched.tasks.match.screen.profile import Evidence, HeldRole, Profile
from vouched.tasks.text.quantities import CURRENCIES, figures, plain_digits
from vouched.tasks.text.skills import is_kind_of_tool, known_skills
from vouched.tasks.text.words import content_words, share, terms
from vouched.tasks.understand.cv.answers import question_key
from vouched.tasks.understand.posting.conditions import Choice, Conditions, Item

MOST_OF = 0.6
LONG_ITEM = 3
LEARNING = terms("apprentice apprenticeship internship trainee helper")
DEGREES = (
    "",
    "A high school diploma",
    "An associate degree",
    "A bachelor's degree",
    "A master's degree",
    "A doctorate",
)
BEFORE_A_SUM = re.compile(r"(?:\b(?:of|at|least|no|not|less|more|than|over|above|a|minimum|with|cover|limit)\s+)+$")
MORE_YEARS = "More years of experience"
ANSWERED = "The applicant has answered this."


class Proof(NamedTuple):
    """The outcome of a test, with its lines and its reason."""

    status: Status
    evidence: tuple[Quote, ...] = ()
    reason: str = ""
    lacks: tuple[str, ...] = ()


UNPROVEN = Proof("unclear")


def quotes(items: Iterable[Evidence]) -> tuple[Quote, ...]:
    return tuple(dict.fromkeys(item.quote for item in items))


def answer(requirement: str, profile: Profile) -> Proof | None:
    """The applicant's yes or no to the report's question about this requirement."""
    if not profile.answers or not (found := profile.answers.get(question_key(requirement))):
        return None
    return Proof("met" if found.is_yes else "missing", found.lines, ANSWERED)


def amount(requirement: str, proof: Proof) -> Proof:
    """Words alone do not meet a sum of money. A line must give as much, of the same thing."""
    text = plain_digits(requirement)
    asked = next((figure for figure in figures(text) if figure.unit in CURRENCIES), None)
    if proof.status != "met" or not asked or isinstance(asked.value, str):
        return proof
    subject = set(content_words(" ".join(BEFORE_A_SUM.sub("", text[: asked.start]).split()[-3:])))
    for quote in proof.evidence:
        sums = [found.value for found in figures(plain_digits(quote.text)) if found.unit == asked.unit]
        if subject.issubset(content_words(quote.text)) and any(
            not isinstance(value, str) and value >= asked.value for value in sums
        ):
            return proof
    return Proof("unclear", proof.evidence, f"These lines do not show {asked.spelling} of it.")


def degree(asked: Conditions, profile: Profile) -> Proof | None:
    if not asked.degree:
        return None
    high_enough = [item for item in profile.evidence if item.degree >= asked.degree]
    in_subject = [
        item for item in high_enough if not asked.subjects or any(s <= item.degree_subject for s in asked.subjects)
    ]
    if held := [item for item in in_subject if not item.is_qualified]:
        return Proof("met", quotes(held[:1]), "The CV shows such a degree.")
    if held := [item for item in high_enough if not item.is_qualified]:
        return Proof("unclear", quotes(held[:1]), "The CV shows a degree of this level, in another subject.")
    if in_subject:
        return Proof("partial", quotes(in_subject[:1]), "The degree is not complete.", (DEGREES[asked.degree],))
    is_unknown = any(not item.degree and "univ" in item.quote.text.lower() for item in profile.evidence)
    if asked.degree > 1 and not high_enough and any(item.degree for item in profile.evidence) and not is_unknown:
        return Proof("missing", (), "The CV shows no degree of this level.", (DEGREES[asked.degree],))
    return UNPROVEN


def years(asked: Conditions, profile: Profile, title: frozenset[str]) -> Proof | None:
    """Years of nothing in particular are years in roles like the one on offer."""
    if not asked.years:
        return None
    subjects = [choice for choice in asked.choices if not any(item.is_title for item in choice)]
    for line in profile.evidence if subjects and len(subjects) == len(asked.choices) and not asked.in_charge else ():
        if line.years >= asked.years and all(any(item.terms <= line.terms for item in choice) for choice in subjects):
            return Proof("met", (line.quote,), "The applicant states these years.")
    roles = [role for role in profile.roles if role.months and _shows(role, asked, title, profile)]
    if not roles:
        return UNPROVEN
    served = len({month for role in roles for month in role.months}) / 12
    evidence = tuple(line for role in roles for line in role.heading)
    reason = f"The roles that show this add up to {served:.1f} years."
    if served + len(roles) / 12 >= asked.years:  # Both a role's first month and its last were worked.
        return Proof("met", evidence, reason)
    # Another role may show it in other words, unless every role is already counted.
    if len(roles) < len(profile.roles):
        return Proof("unclear", evidence, reason)
    return Proof("partial", evidence, reason, (MORE_YEARS,))


def _shows(role: HeldRole, asked: Conditions, title: frozenset[str], profile: Profile) -> bool:
    if (asked.in_charge and not role.is_in_charge) or (role.is_learner and not asked.terms & LEARNING):
        return False
    if not asked.choices:
        return asked.in_charge or share(title, role.title_terms) >= 0.5
    first, *others = asked.choices
    in_role = any(item.terms <= (role.title_terms if item.is_title else role.terms) for item in first)
    return in_role and all(any(item.terms <= profile.terms for item in choice) for choice in others)


def credential(asked: Conditions, profile: Profile) -> Proof | None:
    if not asked.is_credential:
        return None
    papers = [line for line in profile.evidence if line.is_credential]
    about = [[line for line in papers if any(item.terms <= line.terms for item in choice)] for choice in asked.choices]
    valid = [[line for line in lines if not line.is_qualified] for lines in about]
    # The place is that of the first thing: in "Texas RN license, CPR" the second is of no state.
    in_place = [line for lines in valid[:1] for line in lines if not asked.places or asked.places & line.places]
    is_everywhere = asked.places <= {place for line in in_place for place in line.places}
    if in_place and all(valid) and (is_everywhere or asked.has_choice_of_place):
        return Proof("met", quotes([in_place[0], *(lines[0] for lines in valid[1:])]), "The CV lists it.")
    if any(valid):
        return Proof("unclear", quotes(lines[0] for lines in valid if lines), "The CV lists part of it, or its like.")
    lapsed = [line for lines in about for line in lines if not (asked.places and line.places - asked.places)]
    if lapsed and not any(line.speaks_against for line in lapsed):
        return Proof("unclear", quotes(lapsed[:1]), "The CV does not show that it is in force.")
    if lapsed:
        is_only_way = not asked.can_be_got_later and len(asked.choices) == 1 and len(asked.choices[0]) <= 2
        return Proof("missing" if is_only_way else "partial", quotes(lapsed[:1]), "The CV says that it is not held.")
    return UNPROVEN


def names(asked: Conditions, profile: Profile) -> Proof | None:
    """Of the choices that are between named things only."""
    named = [choice for choice in asked.choices if all(item.names for item in choice)]
    if not named:
        return None
    shown = [proof for choice in named if (proof := _shown_by_name(choice, profile))]
    absent = [choice for choice in named if not _shown_by_name(choice, profile)]
    have = ", ".join(dict.fromkeys(name for found, _ in shown for name in found))
    evidence = quotes(line for _, lines in shown for line in lines)
    if not absent:
        return Proof("met", evidence, f"The CV shows {have}.")
    wanted = (name for choice in absent for item in choice for name in item.names)
    lacking = tuple(name for name in wanted if not _lines_with(name, profile))
    if shown:
        return Proof("partial", evidence, f"The CV shows {have}, but not {', '.join(lacking)}.", lacking)
    if reserved := [line for line in profile.evidence if any(terms(name) <= line.terms for name in lacking)]:
        return Proof(
            "partial", quotes(reserved[:1]), f"The CV names {', '.join(lacking)} only with a reservation.", lacking
        )
    if any(all(map(_is_plainly_a_name, choice)) for choice in absent):
        return Proof("missing", (), f"The CV does not name {', '.join(lacking)}.", lacking)
    return UNPROVEN


def _shown_by_name(choice: Choice, profile: Profile) -> tuple[tuple[str, ...], list[Evidence]] | None:
    for item in choice:
        if all(lines := [_lines_with(name, profile) for name in item.names]):
            return item.names, [found[0] for found in lines]
    return None


def _lines_with(name: str, profile: Profile) -> list[Evidence]:
    wanted = frozenset([name]) if name in known_skills() else terms(name)
    return [line for line in profile.evidence if wanted <= line.terms and not line.is_qualified]


def _is_plainly_a_name(item: Item) -> bool:
    """An abbreviation in the middle of a sentence may be the employer's own, or jargon for something ordinary."""
    is_listed = all(name in known_skills() for name in item.names)
    return not any(map(is_kind_of_tool, item.names)) and (is_listed or len(item.terms) == len(item.names))


def wording(asked: Conditions, profile: Profile) -> Proof | None:
    """Most of what it lists is shown: a thing by its key words in one line, a soft skill by work that takes it."""
    described = [
        choice for choice in asked.choices if any(item.terms - terms(", ".join(item.names)) for item in choice)
    ]
    if not described and not asked.soft:
        return None
    # Among many words, one that the CV has once is chance.
    is_long = len(asked.terms) > LONG_ITEM
    telling = [
        [
            item
            for item in choice
            if item.names or item.terms <= profile.main_terms or len(item.terms) > 1 or not is_long
        ]
        for choice in described
    ]
    lines = [next(filter(None, (_line_showing(item, profile) for item in choice)), None) for choice in telling]
    soft = {skill: profile.soft_skills[skill] for skill in asked.soft if skill in profile.soft_skills}
    found = [*(line.quote for line in lines if line), *soft.values()]
    by_name = len(asked.choices) - len(described)
    # One word of a list may go unshown, but not a whole subject.
    unshown = (choice for choice, line in zip(described, lines, strict=True) if not line)
    lacks_a_subject = any(
        all(len(item.terms) > 1 and item.terms - profile.terms for item in choice) for choice in unshown
    )
    if (
        asked.is_circumstance
        or lacks_a_subject
        or len(found) + by_name < MOST_OF * (len(asked.choices) + len(asked.soft))
    ):
        return UNPROVEN
    reason = f"This work takes {' and '.join(soft)}." if soft else "These lines have its key words." if found else ""
    return Proof("met", tuple(dict.fromkeys(found))[:3], reason)


def _line_showing(item: Item, profile: Profile) -> Evidence | None:
    """A name carries an item that lacks one other word. A single word must be in a line about work or skills."""
    named = terms(", ".join(item.names))
    may_lack = 1 if (named or len(item.terms) > LONG_ITEM) else 0
    lacking = item.terms - profile.terms
    if len(lacking) > may_lack or lacking & named or any(" " in term for term in lacking):
        return None
    held = (line for line in profile.evidence if not line.is_qualified and (len(item.terms) > 1 or not line.degree))
    best = max(held, key=lambda line: (named <= line.terms, len(item.terms & line.terms)), default=None)
    is_together = best and (named or len(item.terms - best.terms) <= (len(item.terms) >= LONG_ITEM))
    reserved = (line for line in profile.evidence if best and line.is_qualified and line.quote == best.quote)
    return (
        best if best and is_together and not any(line.terms & (item.terms - best.terms) for line in reserved) else None
    )
