"""The compliance matrix: what the bidder must be, must send, and must do."""

import re
from hashlib import sha256
from typing import Literal

from vouched.schemas.analyses import Obligation, ObligationKind, OutlinePart
from vouched.schemas.documents import Quote
from vouched.tasks.understand.tender.gates import is_condition
from vouched.tasks.understand.tender.grammar import binds, is_about_the_buyer, is_imperative
from vouched.tasks.understand.tender.statements import QUESTION, Statement
from vouched.tasks.understand.tender.terms import limit_of
from vouched.tasks.understand.tender.wording import says, wording

Duty = Literal["eligibility", "answer", "submit", "work", "term"]
"""Who may bid, what the response must say, how it is sent, what the work must do, or a standard term."""
KINDS: dict[Duty, ObligationKind] = {
    "eligibility": "eligibility",
    "answer": "submission",
    "submit": "submission",
    "work": "delivery",
    "term": "delivery",
}
AFTER_AWARD = re.compile(r"\b(?:contractor|recipient|grantee|successful \w+)s? (?:shall|must|will|is|agrees)", re.I)
CONTENT = re.compile(
    r"\b(?:includ|provid|contain|identif|list|giv|stat|address|indicat|confirm|cover\b|propos(?=e\b))", re.I
)
EXCUSES = re.compile(r"(?i)\b(?:not (?:be )?(?:required|expected|responsible) (?:to|for)|need not|out of scope)\b")
DEMANDS_TOO = re.compile(r"\b(?:but|however|unless|must)\b", re.IGNORECASE)
FEWEST_WORDS = 4
ID_NUMBERS = 100_000


def duties_in(statements: list[Statement], outline: tuple[OutlinePart, ...]) -> dict[str, Duty]:
    """By line id. A sentence that a second file of the package repeats is listed once."""
    headings = {part.source for part in outline}
    guidance = {line for part in outline for line in part.guidance}
    first_in: dict[str, str] = {}
    found: dict[str, Duty] = {}
    lead_ins = {item.lead_in for item in statements if item.lead_in and _is_obligation(item)}
    for item in statements:
        is_about_a_part = item.source in guidance and not AFTER_AWARD.search(item.text)
        is_a_topic = is_about_a_part and item.is_item and not any(map(is_about_the_buyer, (item.lead_in, item.text)))
        if (item.source in headings and not item.is_heading) or (is_a_topic and not _is_obligation(item)):
            found[item.key] = "answer"
        elif item.text in lead_ins and item.text.endswith(":") and len(item.text.split()) <= 2 * FEWEST_WORDS:
            continue  # "The contractor shall:" asks nothing that its items do not.
        elif _is_obligation(item) and first_in.setdefault(_words(item), item.line.document) == item.line.document:
            found[item.key] = duty_of(item._replace(zone="response") if is_about_a_part else item)
    return found


def as_obligations(
    statements: list[Statement], duties: dict[str, Duty], superseded: set[Quote]
) -> tuple[Obligation, ...]:
    found: dict[int, Obligation] = {}
    for item in statements:
        if duty := duties.get(item.key):
            number = int(sha256(_words(item).encode()).hexdigest(), 16) % ID_NUMBERS
            while number in found:
                number += 1
            found[number] = Obligation(
                source=item.source,
                section=item.section,
                obligation_id=f"OBL-{number:05}",
                kind=KINDS[duty],
                is_superseded=item.source in superseded,
                is_standard_term=duty == "term",
                needs_answer=duty in ("answer", "eligibility") and not item.text.endswith(":"),
            )
    return tuple(found.values())


def duty_of(item: Statement) -> Duty:
    if is_condition(item):
        return "eligibility"
    text = f"{item.lead_in} {item.text}"
    if item.zone == "terms":
        return "submit" if re.search(r"\bwith (?:the|its|their|your) (?:proposal|bid|tender|offer)", text) else "term"
    is_asked = QUESTION.search(item.text) or (item.zone != "work" and says("asks", text) and is_imperative(item.text))
    is_for_the_bid = item.zone in ("response", "evaluation") or says("response", text)
    is_for_the_bid = is_for_the_bid or (item.zone != "work" and item.is_item and _lists_facts(item.text))
    if not is_asked and (not is_for_the_bid or (AFTER_AWARD.search(text) and item.zone != "response")):
        return "work"
    is_procedure = any(says(f"{kind} check", item.text) for kind in ("signature", "copies", "form", "route", "format"))
    wants_words = CONTENT.search(text) and not is_procedure and not says("excludes", text)
    return "answer" if is_asked or says("asks", text) or wants_words else "submit"


def _lists_facts(text: str) -> bool:
    return bool(re.match(r"(?:\S{1,4} )?(?:List|Give|State|Name)\b", text))


def _words(item: Statement) -> str:
    return re.sub(r"\W", "", item.text.lower())


def _is_obligation(item: Statement) -> bool:
    text = item.text
    if says("definitions", item.section) and not says("bidder", text[:30]):
        return False
    is_excused = EXCUSES.search(item.lead_in) or (EXCUSES.search(text) and not DEMANDS_TOO.search(text))
    if re.fullmatch(r"\S+://\S+", text) or item.is_example or is_excused:
        return False
    if text == item.columns:
        return binds(text) or _asks_the_bidder(item)
    if item.lead_in and not is_about_the_buyer(text):
        if binds(item.lead_in) or is_imperative(item.lead_in):
            return True
        if is_about_the_buyer(item.lead_in) or wording("binds").search(item.lead_in):
            return says("bidder", text) and binds(text)
    if item.is_heading:
        return len(text.split()) > 2 * FEWEST_WORDS and (is_imperative(text) or _asks_the_bidder(item))
    if _is_listed(item):
        return True
    if len(text.split()) < FEWEST_WORDS and not text.endswith(":"):
        return False
    is_order = is_imperative(text) and (item.zone != "background" or not item.is_item)
    is_limit = item.zone == "response" and bool(limit_of(item))
    return binds(text) or is_order or is_limit or is_condition(item) or _asks_the_bidder(item) or _foretells(item)


def _is_listed(item: Statement) -> bool:
    """Every item and row under the scope, the deliverables or the response's contents is asked for."""
    if is_about_the_buyer(item.text) or re.search(r"\b(?:may|attachments?|such as)\b", item.lead_in, re.IGNORECASE):
        return False
    if item.columns:
        names_duties = re.search(r"\b(?:deliverable|requirement|standard|question|KPI)", item.columns, re.IGNORECASE)
        return (item.zone == "work" or bool(names_duties)) and len(item.text.split()) > FEWEST_WORDS + 1
    is_contents = says("response", item.lead_in) and CONTENT.search(item.lead_in)
    is_contents = is_contents or (item.zone == "response" and CONTENT.search(f"{item.lead_in} {item.section}"))
    is_clause = bool(re.match(r"(?:\d+(?:\.\d+)+|(?:Task|Deliverable) \d+[.:]) +\w+ \w+ \w+ ", item.text))
    return ((item.is_item or is_clause) and item.zone == "work") or (item.is_item and bool(is_contents))


def _asks_the_bidder(item: Statement) -> bool:
    is_to_them = item.zone == "response" or says("bidder", item.text) or "question" in item.section.lower()
    return "?" in item.text and is_to_them and not re.search(r"\b(?:I|my|we|our)\b", item.text)


def _foretells(item: Statement) -> bool:
    """In a specification, "The system will keep a log" is a requirement."""
    return item.zone == "work" and bool(re.search(r"\bwill (?!not\b)", item.text)) and not says("buyer", item.text)
