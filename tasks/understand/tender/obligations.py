"""The compliance matrix: what the bidder must be, must send, and must do."""

import re
from typing import Literal

from vouched.schemas.analyses import Obligation
from vouched.tasks.understand.tender.statements import Statement
from vouched.tasks.understand.tender.wording import says, wording

FEWEST_WORDS = 4


def obligations_in(statements: list[Statement]) -> tuple[Obligation, ...]:
    """A sentence that a second file of the package repeats is listed once."""
    first_in: dict[str, str] = {}
    binding = [
        item
        for item in statements
        if _is_obligation(item)
        and first_in.setdefault(re.sub(r"\W", "", item.text.lower()), item.line.document) == item.line.document
    ]
    return tuple(
        Obligation(source=item.line.quote(), section=item.section, obligation_id=f"OBL-{number:03}", kind=_kind(item))
        for number, item in enumerate(binding, 1)
    )


def is_gate(item: Statement) -> bool:
    """Whether it says who may bid."""
    text = f"{item.lead_in} {item.text}"
    if item.is_heading or len(text.split()) < FEWEST_WORDS:
        return False
    if says("gate_section", item.section) and (item.line.kind == "bullet" or _binds_the_bidder(item.text)):
        return True
    if says("gate", text):
        return True
    modal = wording("binds").search(text)
    return bool(modal and says("candidate", text[: modal.end()]) and says("standing", text[modal.start() :][:110]))


def _is_obligation(item: Statement) -> bool:
    if says("definitions", item.section) and not says("bidder", item.text[:30]):
        return False
    if item.lead_in and _binds(item.lead_in) and not says("buyer", item.text[:16]):
        return True
    if item.is_heading or (len(item.text.split()) < FEWEST_WORDS and not item.text.endswith(":")):
        return False
    if item.lead_in and wording("binds").search(item.lead_in) and not _binds(item.lead_in):
        return says("bidder", item.text) and _binds(item.text)
    return _binds(item.text) or is_gate(item)


def _binds_the_bidder(text: str) -> bool:
    return _binds(text) and (says("candidate", text) or says("standing", text))


def _binds(text: str) -> bool:
    if says("excludes", text) and says("response", text):
        return True
    start = 0
    for modal in wording("binds").finditer(text):
        is_empty = wording("interprets").match(text, modal.start()) or says("interprets", text[: modal.start()])
        subject = text[start : modal.end()]
        is_same_subject = start and re.search(r"\b(?:and|or|but) $", text[: modal.start()])
        if not (is_empty or is_same_subject or _is_the_buyer(subject, modal[0])):
            return True
        start = modal.end()
    return False


def _is_the_buyer(subject: str, modal: str) -> bool:
    """The buyer opens the clause, and no bidder follows. "Proposals sent to the City must" is the bidder's."""
    clause = re.split(
        r"[,;:] (?=(?:the|we)\b)|[,;] (?:and|but) (?=\w)", subject.removesuffix(modal), flags=re.IGNORECASE
    )[-1].strip()
    buyer = wording("buyer").search(clause)
    if not buyer or says("bidder", f"{clause} {modal}"):
        return False
    opening, rest = clause[: buyer.start()].split(), clause[buyer.end() :].split()
    is_object = any(word in ("to", "by", "for", "with", "of", "from", "in", "on") for word in opening)
    return len(opening) <= 4 and not is_object and not (rest and rest[-1].islower() and len(rest) <= 2)


def _kind(item: Statement) -> Literal["eligibility", "submission", "delivery"]:
    if is_gate(item):
        return "eligibility"
    text = f"{item.lead_in} {item.text}"
    if re.search(r"\b(?:contractor|recipient|grantee|successful \w+)s? (?:shall|must|will|is|agrees)", text, re.I):
        return "delivery"
    return "submission" if says("response", text) or says("response_section", item.section) else "delivery"
