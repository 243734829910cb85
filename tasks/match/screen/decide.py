"""Decide in code whether each requirement is met. What cannot be proved is `unclear`, with the likeliest lines."""

import re

from vouched.schemas.briefs import Brief, Requirement
from vouched.schemas.documents import Quote
from vouched.schemas.matches import Match, Status
from vouched.tasks.match.screen import proofs
from vouched.tasks.match.screen.bidders import ruled_out, what_is_asked
from vouched.tasks.match.screen.credentials import credential
from vouched.tasks.match.screen.eligibility import eligibility
from vouched.tasks.match.screen.outcome import UNPROVEN, Proof, quotes
from vouched.tasks.match.screen.profile import Profile
from vouched.tasks.match.screen.topics import answered
from vouched.tasks.match.screen.traits import is_trait, soft_skills
from vouched.tasks.match.screen.unstated import all_requirements, missing_profession
from vouched.tasks.text.words import terms
from vouched.tasks.understand.posting.conditions import Conditions, ways_to_meet

CREDIT: dict[Status, float] = {"met": 1.0, "partial": 0.5, "missing": 0.0}
MOST_CREDIT_UNPROVEN = 0.8
CREDIT_UNREAD = 0.5
MOST_WORDS_UNREAD = 3
STILL_STUDYING = re.compile(r"^(?!.*\b(?:graduate|completed|hold))(?:\S+ ){0,3}(?:pursuing|enrolled)\b", re.I)
A_QUALITY = "A CV cannot prove a personal quality, so it is not counted."
BEST_FIRST: tuple[Status, ...] = ("met", "unclear", "partial", "missing")


def match_all(brief: Brief, profile: Profile) -> tuple[Match, ...]:
    matches = [_decide(requirement, brief, profile) for requirement in all_requirements(brief)]
    is_ruled_out = any(match.priority == "knockout" and match.status == "missing" for match in matches)
    if not (is_ruled_out or is_across_languages(brief, profile)) and (profession := missing_profession(brief, profile)):
        matches.append(profession)
    return tuple((_with_answer(match, profile) for match in matches) if profile.answers else matches)


def credit_by_terms(wanted: frozenset[str], profile: Profile) -> float:
    """For what is unproven: the share of its terms in the CV, starting from a half so that one word decides little."""
    return round(MOST_CREDIT_UNPROVEN * (len(wanted & profile.terms) + 0.5) / (len(wanted) + 1), 3)


def _decide(requirement: Requirement, brief: Brief, profile: Profile) -> Match:
    is_of_a_bidder = brief.setting != "job"
    ways = ways_to_meet(what_is_asked(requirement.text) if is_of_a_bidder else requirement.text)
    is_foreign, is_knockout = is_across_languages(brief, profile), requirement.priority == "knockout"
    is_quality = brief.setting == "job" and brief.language in ("en", None) and not is_knockout
    is_quality = is_quality and is_trait(requirement.text)
    proof = soft_skills(requirement.text, profile) if is_quality else eligibility(requirement.text, brief, profile)
    if is_of_a_bidder:
        proof = proof or ruled_out(requirement.text, profile)
    if not proof:
        # A licence's substitutes are many and loosely worded, so code accepts only one that it can test exactly.
        exact = [way for way in ways if way.is_credential or way.degree or way.years] if is_knockout else None
        each = (
            _by_names(way, profile) if is_foreign else _all_of(way, requirement.text, brief, profile)
            for way in exact or ways
        )
        best = min(each, key=lambda proof: (BEST_FIRST.index(proof.status), not proof.evidence), default=UNPROVEN)
        proof = proofs.amount(requirement.text, best)
        if proof.status == "met" and STILL_STUDYING.search(requirement.text):
            proof = Proof("unclear", proof.evidence, "It asks for somebody who is still studying.")
    # A CV that is silent on a knockout raises a question. Only one that speaks against it fails.
    if is_knockout and proof.status == "missing" and not proof.evidence:
        proof = UNPROVEN
    wanted = frozenset().union(*(way.terms for way in ways))
    unproven = CREDIT_UNREAD if is_foreign else max((credit_by_terms(way.terms, profile) for way in ways), default=0)
    return Match(
        **vars(requirement),
        status=proof.status,
        evidence=proof.evidence or (_likeliest(wanted, profile) if proof.status == "unclear" else ()),
        reason=proof.reason or (A_QUALITY if is_quality else ""),
        lacks=proof.lacks,
        credit=CREDIT.get(proof.status, unproven),
        is_trait=is_quality,
    )


def _with_answer(match: Match, profile: Profile) -> Match:
    """An answer that code cannot weigh leaves standing what the documents prove."""
    if not (answer := answered(match.text, profile.answers)):
        return match
    if answer.status == "unclear" and match.status in ("met", "partial"):
        return match.having(is_answered=True)
    return match.having(
        status=answer.status,
        evidence=answer.evidence,
        reason=answer.reason,
        lacks=match.lacks if answer.status in ("missing", "partial") else (),
        credit=CREDIT.get(answer.status, max(match.credit, CREDIT_UNREAD)),
        is_answered=True,
    )


def is_across_languages(brief: Brief, profile: Profile) -> bool:
    return (brief.language or "en") != (profile.language or "en")


def _by_names(asked: Conditions, profile: Profile) -> Proof:
    """A skill's name is the same in any language, but years and licences cannot be read off it."""
    proof = proofs.names(asked, profile) or UNPROVEN
    others = (item.terms - terms(", ".join(item.names)) for choice in asked.choices for item in choice)
    is_more_asked = asked.years or asked.degree or asked.is_credential or sum(map(len, others)) > MOST_WORDS_UNREAD
    return Proof("unclear", proof.evidence) if proof.status == "met" and is_more_asked else proof


def _all_of(asked: Conditions, requirement: str, brief: Brief, profile: Profile) -> Proof:
    names = proofs.names(asked, profile)
    specific = [proofs.years(asked, profile, brief.title), credential(asked, profile)]
    if not any(specific):
        specific = [names, proofs.wording(asked, profile)]
    elif UNPROVEN in specific and names and names.status in ("missing", "partial"):
        specific = [names]
    found = [proof for proof in (proofs.degree(asked, profile, requirement), *specific) if proof]
    if len(found) < 2:
        return found[0] if found else UNPROVEN
    statuses = {proof.status for proof in found}
    if statuses == {"met"}:
        status: Status = "met"
    elif statuses & {"missing", "partial"}:
        status = "partial" if statuses & {"met", "partial"} and not _speaks_against(found) else "missing"
    else:
        status = "unclear"
    telling = [proof for proof in found if status != "missing" or proof.status == "missing"]
    reasons = " ".join(proof.reason for proof in telling if proof.reason)
    if status == "unclear" and any(proof.status == "met" and proof.reason for proof in telling):
        reasons += " The rest is not proven."
    evidence = tuple(dict.fromkeys(quote for proof in telling for quote in proof.evidence))
    return Proof(status, evidence, reasons, tuple(thing for proof in telling for thing in proof.lacks))


def _speaks_against(found: list[Proof]) -> bool:
    return any(proof.status == "missing" and proof.evidence for proof in found)


def _likeliest(wanted: frozenset[str], profile: Profile) -> tuple[Quote, ...]:
    enough = 2 if len(wanted) > 3 else 1
    shared: dict[int, int] = {}
    for term in wanted:
        for index in profile.lines_by_term.get(term, ()):
            shared[index] = shared.get(index, 0) + 1
    best = sorted((-count, index) for index, count in shared.items() if count >= enough)[:2]
    return quotes(profile.evidence[index] for _, index in best) if best else ()
