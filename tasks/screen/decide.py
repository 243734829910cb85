"""What code can prove about one requirement. Anything else is `unclear`, with the likeliest lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from vouched.schemas.briefs import Requirement
from vouched.schemas.documents import Quote
from vouched.schemas.matches import Match, Status
from vouched.tasks.language.lists import labelled_patterns
from vouched.tasks.language.names import named_things
from vouched.tasks.language.quantities import quantities
from vouched.tasks.language.words import terms
from vouched.tasks.screen.profile import Evidence, Profile

CREDIT: dict[Status, float] = {"met": 1.0, "partial": 0.5, "missing": 0.0}
MOST_CREDIT_UNPROVEN = 0.8
YEARS = re.compile(
    r"(\w+)\)?\s*(?:\+|or more|(?:-|–|to)\s*\w+\+?)?[\s-]*(?:years?|yrs?)\b(?! (?:old|of age|college|degree))",
    re.I,
)
ANY_OF = re.compile(r"\bor\b|such as|e\.g|\blike\b|one of|for example", re.IGNORECASE)
CREDENTIAL = re.compile(r"licen[cs]|certif|clearance|credential|registration", re.IGNORECASE)
CREDENTIAL_TERMS = terms("license licence licensure certification certificate certified credential")
DEGREE_TERMS = terms("accredited college university graduation diploma school higher discipline study science arts")


@dataclass(frozen=True)
class Asked:
    """A requirement's wording, taken apart once for all applicants."""

    named: tuple[str, ...]
    rest: frozenset[str]
    """Its terms, without the named things and the degree."""
    terms: frozenset[str]
    years: int
    degree: int
    has_choice: bool
    is_credential: bool


@dataclass(frozen=True)
class Decision:
    status: Status
    evidence: tuple[Quote, ...]
    reason: str


def decide(requirement: Requirement, profile: Profile) -> Match:
    asked = _take_apart(requirement.text)
    likeliest = _likeliest(asked.terms, profile.evidence)
    if asked.degree:
        decision = _degree(asked, profile)
    elif asked.years:
        decision = _years(asked, profile)
    elif asked.is_credential or requirement.priority == "knockout":
        decision = _credential(asked, profile)
    elif asked.named:
        decision = _named(asked, profile)
    else:
        decision = _wording(asked, likeliest)
    # A CV that is silent on a knockout raises a question. Only one that speaks against it fails.
    if decision and requirement.priority == "knockout" and decision.status == "missing" and not decision.evidence:
        decision = None
    decision = decision or Decision("unclear", _quotes(likeliest[:2]), "")
    return Match(
        **dict(requirement),
        status=decision.status,
        evidence=decision.evidence,
        reason=decision.reason,
        credit=CREDIT.get(decision.status, _credit_unproven(asked, profile)),
    )


def _credit_unproven(asked: Asked, profile: Profile) -> float:
    """By the share of its terms that the CV has, starting from a half so that one or two words decide little."""
    return round(MOST_CREDIT_UNPROVEN * (len(asked.terms & profile.terms) + 0.5) / (len(asked.terms) + 1), 3)


@lru_cache(maxsize=50_000)
def _take_apart(text: str) -> Asked:
    levels = []
    for level, degree in labelled_patterns("degrees").items():
        text, count = degree.subn(" ", text)
        levels += [int(level)] * count
    counts = [quantity.value for match in YEARS.finditer(text) for quantity in quantities(match[1])]
    named = named_things(text)
    return Asked(
        named=named,
        rest=terms(text).difference(*map(terms, named)),
        terms=terms(text),
        years=next((int(count) for count in counts if not isinstance(count, str)), 0),
        degree=min(levels, default=0),
        has_choice=bool(ANY_OF.search(text)),
        is_credential=bool(CREDENTIAL.search(text)),
    )


def _degree(asked: Asked, profile: Profile) -> Decision | None:
    subject = asked.terms - DEGREE_TERMS if asked.degree > 1 else frozenset()
    high_enough = [item for item in profile.evidence if item.degree >= asked.degree]
    in_subject = [item for item in high_enough if not subject or subject & item.terms]
    held = [item for item in in_subject if not item.is_qualified]
    if held and not (asked.years or asked.is_credential):
        return Decision("met", _quotes(held[:1]), "The CV shows a degree of this level.")
    if in_subject and not held:
        return Decision("partial", _quotes(in_subject[:1]), "The degree is not complete.")
    if high_enough:
        return Decision("unclear", _quotes((held or high_enough)[:1]), "The CV shows a degree of this level.")
    if not asked.has_choice and asked.degree > 1 and any(item.degree for item in profile.evidence):
        return Decision("missing", (), "The CV shows no degree of this level.")
    return None


def _years(asked: Asked, profile: Profile) -> Decision | None:
    roles = [role for role in profile.roles if role.months and asked.terms and asked.terms <= role.terms]
    if not roles:
        decision = _named(asked, profile) if asked.named else None
        return decision if decision and decision.status == "missing" else None
    years = len({month for role in roles for month in role.months}) // 12
    evidence = tuple(line for role in roles for line in role.heading)
    reason = f"The roles that show this add up to {years} full {'year' if years == 1 else 'years'}."
    if years >= asked.years:
        return Decision("met", evidence, reason)
    # Another role may show it in other words, unless every role is already counted.
    return Decision("partial" if len(roles) == len(profile.roles) else "unclear", evidence, reason)


def _credential(asked: Asked, profile: Profile) -> Decision | None:
    subject = asked.terms - CREDENTIAL_TERMS
    lines = [item for item in profile.evidence if item.section == "credentials" or CREDENTIAL.search(item.line.text)]
    about_it = [item for item in lines if subject and subject <= item.terms]
    if held := [item for item in about_it if not item.is_qualified]:
        return Decision("met", _quotes(held[:1]), "The CV lists it.")
    if about_it:
        return Decision("missing", _quotes(about_it[:1]), "The CV says that it is not held or not current.")
    if not asked.named:
        return None
    decision = _named(asked, profile)
    return decision if decision and decision.status != "met" else None


def _named(asked: Asked, profile: Profile) -> Decision | None:
    mentions = {name: [item for item in profile.evidence if terms(name) <= item.terms] for name in asked.named}
    proof = {name: held[0] for name, items in mentions.items() if (held := [i for i in items if not i.is_qualified])}
    absent = ", ".join(name for name in asked.named if name not in proof)
    is_mostly_names = len(asked.rest) <= len(asked.named)
    if proof and (asked.has_choice or not absent):
        if (is_mostly_names and len(asked.rest - profile.terms) <= 1) or asked.rest <= profile.terms:
            return Decision("met", _quotes(proof.values()), f"The CV names {', '.join(proof)}.")
        return None
    if proof:
        return Decision("partial", _quotes(proof.values()), f"The CV names {', '.join(proof)}, but not {absent}.")
    if qualified := [items[0] for items in mentions.values() if items]:
        return Decision("partial", _quotes(qualified), f"The CV names {absent} only with a reservation.")
    if is_mostly_names or not asked.has_choice:
        return Decision("missing", (), f"The CV does not name {absent}.")
    return None


def _wording(asked: Asked, likeliest: list[Evidence]) -> Decision | None:
    best = next((item for item in likeliest if not item.is_qualified), None)
    if best and len(asked.terms) >= 2 and asked.terms <= best.terms:
        return Decision("met", _quotes([best]), "One line has all of its key words.")
    return None


def _likeliest(wanted: frozenset[str], evidence: tuple[Evidence, ...]) -> list[Evidence]:
    enough = 2 if len(wanted) > 3 else 1
    sharing = [item for item in evidence if len(wanted & item.terms) >= enough]
    return sorted(sharing, key=lambda item: -len(wanted & item.terms))


def _quotes(items: Iterable[Evidence]) -> tuple[Quote, ...]:
    return tuple(dict.fromkeys(item.line.quote() for item in items))
