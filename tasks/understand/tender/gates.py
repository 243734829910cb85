"""Find a tender's conditions of eligibility ("gates"), as requirements that can be matched with evidence."""

import re

from vouched.schemas.briefs import Priority, Requirement
from vouched.tasks.text.quantities import figures, plain_digits
from vouched.tasks.understand.tender.obligations import is_gate
from vouched.tasks.understand.tender.statements import Statement
from vouched.tasks.understand.tender.terms import limits_in
from vouched.tasks.understand.tender.wording import says

MOST_REQUIREMENTS = 36
LONGEST_REQUIREMENT = 600


def gates_in(statements: list[Statement]) -> tuple[Requirement, ...]:
    """Where there are too many, those that exclude a bid are kept first."""
    found: dict[str, Requirement] = {}
    for item in statements:
        if len(item.text) < LONGEST_REQUIREMENT and not item.text.endswith(":") and (priority := _priority(item)):
            requirement = Requirement(text=item.text, priority=priority, source=item.line.quote(), years=_years(item))
            found.setdefault(re.sub(r"\W", "", item.text.lower()), requirement)
    kept = sorted(found.values(), key=lambda gate: gate.priority != "knockout")[:MOST_REQUIREMENTS]
    return tuple(gate for gate in found.values() if gate in kept)


def _priority(item: Statement) -> Priority | None:
    context = f"{item.section} {item.lead_in} {item.text}"
    is_quality = says("qualities_section", f"{item.section} {item.lead_in}") and item.line.kind == "bullet"
    if item.is_heading or not (is_gate(item) or (is_quality and not says("response", item.text))):
        return None
    if limits_in(item.text) and not says("standing", item.text):
        return None
    if says("preferred", context):
        return "nice"
    if re.search(r"\b(?:one|any|either) of\b", item.lead_in):
        return "nice"
    is_stated = says("gate_section", item.section) or says("gate", context) or says("excludes", context)
    is_about_the_bid = says("excludes", item.text) and not says("standing", item.text)
    return None if is_about_the_bid else "knockout" if is_stated else "must"


def _years(item: Statement) -> float | None:
    text = plain_digits(re.sub(r" \(\d+\)", "", item.text))
    for figure in figures(text) if "experience" in text.lower() else ():
        is_window = re.search(r"\b(?:last|past|previous|within) $", text[: figure.start])
        if figure.unit == "year" and not isinstance(figure.value, str) and not is_window:
            return float(figure.value)
    return None
