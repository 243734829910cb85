"""Find a tender's conditions of eligibility, as requirements. Those that a bidder passes or fails are its "gates"."""

import re

from vouched.schemas.briefs import Priority, Requirement
from vouched.schemas.documents import Quote
from vouched.tasks.text.quantities import figures, plain_digits
from vouched.tasks.understand.tender.grammar import FINITE, binds, without_number
from vouched.tasks.understand.tender.statements import Statement
from vouched.tasks.understand.tender.terms import limits_in
from vouched.tasks.understand.tender.wording import says, wording

FEWEST_WORDS = 4
MOST_REQUIREMENTS = 36
LONGEST_REQUIREMENT = 600
THRESHOLD = re.compile(
    r"\b(?:minimum|at least|no less than)\b.{0,30}\byears\b|\b(?:turnover|annual income)\b", re.IGNORECASE
)
PROOF = re.compile(r"\b(?:proof|evidence|documentation) of\b.{0,60}\b(?:insurance|licen|accredit|regist|certif)", re.I)
ENDS_WITH_OR = re.compile(r"\bor$")
PASS_OR_FAIL = re.compile(r"\bpass ?(?:/|or) ?fail\b", re.IGNORECASE)
MEASURABLE = re.compile(r"\b(?:insurance|turnover|years|certifi\w+|accredit\w+|licen\w+)\b", re.IGNORECASE)
TURNOVER = re.compile(r"\b(?:turnover|annual income)\b.{0,60}\b(?:must|shall) (?:be|exceed)\b", re.IGNORECASE)
STATE = re.compile(r"\W*(?:(?:not|also) )?(?:be|are|is|have|has|holds?|possess|maintain|carry)\b", re.IGNORECASE)
NEGATIVE = re.compile(r"\b(?:not(?! limited)|cannot|ineligible)\b", re.IGNORECASE)
ONE_OF = re.compile(r"\b(?:one|any|either) of\b")
PERSON = re.compile(r"\b(?:personnel|staff|manager|director|lead|team|trainee|student)s?\b", re.IGNORECASE)


def conditions_in(statements: list[Statement]) -> tuple[Requirement, ...]:
    """Where there are too many, the gates are kept first."""
    found: dict[str, Requirement] = {}
    for item in statements:
        if len(item.text) < LONGEST_REQUIREMENT and not item.text.endswith(":") and (priority := _priority(item)):
            found.setdefault(re.sub(r"\W", "", item.text.lower()), as_requirement(item.source, priority))
    kept = sorted(found.values(), key=lambda gate: gate.priority != "knockout")[:MOST_REQUIREMENTS]
    return tuple(gate for gate in found.values() if gate in kept)


def as_requirement(source: Quote, priority: Priority) -> Requirement:
    return Requirement(text=source.text, priority=priority, source=source, years=_years(source.text))


def is_condition(item: Statement) -> bool:
    """Whether it says who may bid."""
    text = f"{item.lead_in} {item.text}".strip()
    if item.is_heading or len(text.split()) < FEWEST_WORDS or item.is_example:
        return False
    if says("gate_section", item.section) and (item.is_item or _binds_the_bidder(item.text)):
        return True
    if TURNOVER.search(item.text) or (PASS_OR_FAIL.search(item.text) and MEASURABLE.search(item.text)):
        return True
    if says("gate", text) or (PROOF.search(item.text) and says("excludes", text)):
        return item.zone != "terms" or says("response", text)
    modal = wording("binds").search(text) or wording("promises").search(text)
    is_standing = modal and says("candidate", text[: modal.end()]) and says("standing", text[modal.start() :][:110])
    return bool(is_standing) and item.zone != "terms"


def _binds_the_bidder(text: str) -> bool:
    return binds(text) and (says("candidate", text) or says("standing", text))


def _priority(item: Statement) -> Priority | None:
    context = f"{item.section} {item.lead_in} {item.text}"
    is_quality = says("qualities_section", f"{item.section} {item.lead_in}") and item.line.kind == "bullet"
    if item.is_heading or not (is_condition(item) or (is_quality and not says("response", item.text))):
        return None
    if NEGATIVE.search(item.lead_in):  # "Are an individual" under "You cannot apply if you:" is nothing to be met.
        return None
    is_standing = says("standing", f"{item.lead_in} {item.text}") or bool(PROOF.search(item.text))
    if (limits_in(item.text) or says("excludes", item.text)) and not is_standing:
        return None
    if says("preferred", context) or _is_an_alternative(item):
        return "nice"
    return "knockout" if _is_gate(item, is_standing=is_standing) else "must"


def _is_gate(item: Statement, *, is_standing: bool) -> bool:
    """Only what the tender plainly makes a matter of pass or fail, since a false gate turns a bidder away."""
    text = f"{item.lead_in} {item.text}".strip()
    subject, *rest = wording("binds").split(text, maxsplit=1)
    if "debarred" in item.text and not item.is_item and not says("candidate", " ".join(item.text.split()[:8])):
        return False  # Certification forms say much of debarment that is about other parties.
    if says("gate", text) or (PASS_OR_FAIL.search(item.text) and MEASURABLE.search(item.text)):
        return True
    if says("gate_section", item.section):
        # A list of what to say about a project is no list of conditions.
        is_about_the_bid = says("asks", text) or re.search(r"\b(?:provide|submit|includ\w+)\b", text)
        is_a_state = not rest or ((is_standing or says("candidate", subject)) and STATE.match(rest[0]))
        return bool(is_a_state) and not is_about_the_bid
    is_threshold = THRESHOLD.search(item.text) and is_condition(item) and not PERSON.search(subject)
    is_stated = says("excludes", text) or bool(is_threshold and re.search(r"\b(?:must|shall)\b", text))
    return is_stated and (is_standing or bool(TURNOVER.search(text)))


def _is_an_alternative(item: Statement) -> bool:
    """One of a list of kinds of body that may apply, such as "a charity". No bidder is all of them."""
    if ONE_OF.search(item.lead_in) or (item.is_item and any(map(ENDS_WITH_OR.search, (item.text, item.before)))):
        return True
    has_a_verb = FINITE.search(item.text) or STATE.match(without_number(item.text))
    is_demanded = re.search(
        r"\b(?:minimum|mandatory)\b|\b(?:must|shall)\b(?! be:)", f"{item.section} {item.lead_in}", re.I
    )
    return item.is_item and is_condition(item) and not (has_a_verb or is_demanded or MEASURABLE.search(item.text))


def _years(line: str) -> float | None:
    text = plain_digits(re.sub(r" \(\d+\)", "", line))
    for figure in figures(text) if "experience" in text.lower() else ():
        is_window = re.search(r"\b(?:last|past|previous|within) $", text[: figure.start])
        if figure.unit == "year" and not isinstance(figure.value, str) and not is_window:
            return float(figure.value)
    return None
