"""Decide in code whether each requirement is met. What cannot be proved is `unclear`, with the likeliest lines."""

from vouched.schemas.briefs import Brief, Requirement
from vouched.schemas.documents import Quote
from vouched.schemas.matches import Match, Status
from vouched.tasks.match.screen import proofs
from vouched.tasks.match.screen.eligibility import eligibility
from vouched.tasks.match.screen.profile import Evidence, Profile
from vouched.tasks.match.screen.proofs import UNPROVEN, Proof
from vouched.tasks.text.words import terms
from vouched.tasks.understand.posting.conditions import Conditions, ways_to_meet

CREDIT: dict[Status, float] = {"met": 1.0, "partial": 0.5, "missing": 0.0}
MOST_CREDIT_UNPROVEN = 0.8
CREDIT_UNREAD = 0.5
BEST_FIRST: tuple[Status, ...] = ("met", "unclear", "partial", "missing")


def match_all(brief: Brief, profile: Profile) -> tuple[Match, ...]:
    return tuple(_decide(requirement, brief, profile) for requirement in brief.requirements)


def _decide(requirement: Requirement, brief: Brief, profile: Profile) -> Match:
    ways = ways_to_meet(requirement.text)
    is_foreign = is_across_languages(brief, profile)
    proof = proofs.answer(requirement.text, profile)
    if not proof and requirement.priority == "knockout":
        proof = eligibility(requirement.text, brief.organisation, profile)
    each = (_by_names(way, profile) if is_foreign else _all_of(way, brief, profile) for way in ways)
    if not proof:
        best = min(each, key=lambda proof: (BEST_FIRST.index(proof.status), not proof.evidence), default=UNPROVEN)
        proof = proofs.amount(requirement.text, best)
    # A CV that is silent on a knockout raises a question. Only one that speaks against it fails.
    if requirement.priority == "knockout" and proof.status == "missing" and not proof.evidence:
        proof = UNPROVEN
    wanted = frozenset().union(*(way.terms for way in ways))
    unproven = CREDIT_UNREAD if is_foreign else max((_credit_unproven(way, profile) for way in ways), default=0)
    return Match(
        **dict(requirement),
        status=proof.status,
        evidence=proof.evidence or (_likeliest(wanted, profile.evidence) if proof.status == "unclear" else ()),
        reason=proof.reason,
        lacks=proof.lacks,
        credit=CREDIT.get(proof.status, unproven),
    )


def is_across_languages(brief: Brief, profile: Profile) -> bool:
    return (brief.language or "en") != (profile.language or "en")


def _by_names(asked: Conditions, profile: Profile) -> Proof:
    """A skill's name is the same in any language, but years and licences cannot be read off it."""
    proof = proofs.names(asked, profile) or UNPROVEN
    is_more_asked = asked.years or asked.degree or asked.is_credential
    return Proof("unclear", proof.evidence) if proof.status == "met" and is_more_asked else proof


def _all_of(asked: Conditions, brief: Brief, profile: Profile) -> Proof:
    names = proofs.names(asked, profile)
    specific = [proofs.years(asked, profile, terms(brief.title)), proofs.credential(asked, profile)]
    if not any(specific):
        specific = [names, proofs.wording(asked, profile)]
    elif UNPROVEN in specific and names and names.status in ("missing", "partial"):
        specific = [names]
    found = [proof for proof in (proofs.degree(asked, profile), *specific) if proof]
    statuses = {proof.status for proof in found}
    if statuses == {"met"}:
        status: Status = "met"
    elif statuses & {"missing", "partial"}:
        status = "partial" if statuses & {"met", "partial"} and not _speaks_against(found) else "missing"
    else:
        status = "unclear"
    telling = [proof for proof in found if status != "missing" or proof.status == "missing"]
    reasons = " ".join(proof.reason for proof in telling if proof.reason)
    evidence = tuple(dict.fromkeys(quote for proof in telling for quote in proof.evidence))
    return Proof(status, evidence, reasons, tuple(thing for proof in telling for thing in proof.lacks))


def _speaks_against(found: list[Proof]) -> bool:
    return any(proof.status == "missing" and proof.evidence for proof in found)


def _credit_unproven(asked: Conditions, profile: Profile) -> float:
    """By the share of its terms that the CV has, starting from a half so that one or two words decide little."""
    return round(MOST_CREDIT_UNPROVEN * (len(asked.terms & profile.terms) + 0.5) / (len(asked.terms) + 1), 3)


def _likeliest(wanted: frozenset[str], evidence: tuple[Evidence, ...]) -> tuple[Quote, ...]:
    enough = 2 if len(wanted) > 3 else 1
    sharing = [item for item in evidence if len(wanted & item.terms) >= enough]
    return proofs.quotes(sorted(sharing, key=lambda item: -len(wanted & item.terms))[:2])
