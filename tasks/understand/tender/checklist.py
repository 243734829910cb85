"""Find what to check before a response is sent: the deadline, the route, forms, signatures, copies and format."""

import re

from vouched.schemas.analyses import ChecklistKind, KeyDate
from vouched.tasks.text.lists import label_of
from vouched.tasks.understand.tender.obligations import Duty
from vouched.tasks.understand.tender.statements import Statement
from vouched.tasks.understand.tender.terms import limit_of
from vouched.tasks.understand.tender.wording import says

BY_WORDING: tuple[ChecklistKind, ...] = ("signature", "copies", "form", "route", "format")


def checks_in(
    statements: list[Statement], duties: dict[str, Duty], dates: tuple[KeyDate, ...]
) -> dict[str, ChecklistKind]:
    """By line id."""
    deadlines = {day.source for day in dates if day.kind == "deadline" and not day.is_superseded}
    found: dict[str, ChecklistKind] = {}
    for item in statements:
        if item.source in deadlines:
            found[item.key] = "deadline"
        elif duties.get(item.key) in ("submit", "answer") and (kind := _kind(item, duties[item.key])):
            found[item.key] = kind
    return found


def _kind(item: Statement, duty: Duty) -> ChecklistKind | None:
    is_another_step = label_of("date_kinds", f"{item.section} {item.text[:60]}") in ("questions", "meeting")
    if is_another_step or item.text.endswith(":"):
        return None
    kinds: tuple[ChecklistKind, ...] = BY_WORDING if duty == "submit" else ("signature", "form")
    if kind := next((kind for kind in kinds if says(f"{kind} check", item.text)), None):
        return kind
    if re.search(r"\b(?:forms|documents|attachments)\b", item.lead_in):
        return "form"
    return "format" if duty == "submit" and limit_of(item) else None
