"""The standard clauses of a contract."""

from typing import get_args

from vouched.schemas.analyses import Clause, ClauseKind
from vouched.schemas.documents import Quote
from vouched.tasks.text.lists import labelled_patterns
from vouched.tasks.understand.tender.statements import Statement

FEWEST_WORDS = 5


def clauses_in(statements: list[Statement]) -> tuple[Clause, ...]:
    """One for each kind and section, with the sentences that make it."""
    found: dict[tuple[ClauseKind, str, str], list[Quote]] = {}
    sentences = [item for item in statements if not item.is_heading and len(item.text.split()) >= FEWEST_WORDS]
    for kind in get_args(ClauseKind):
        for item in sentences:
            place = (kind, item.line.document, item.section)
            # "Certificates are to be sent" is about insurance if the sentence before it is.
            goes_on = kind == "insurance" and place in found and found[place][-1].text == item.before
            if _is_of(kind, item) or (
                goes_on and labelled_patterns("clause_kinds")["insurance topic"].search(item.text)
            ):
                found.setdefault(place, []).append(item.source)
    return tuple(
        Clause(kind=kind, section=section, evidence=tuple(lines)) for (kind, _, section), lines in found.items()
    )


def _is_of(kind: ClauseKind, item: Statement) -> bool:
    cues = labelled_patterns("clause_kinds")
    heading = cues.get(f"{kind} heading")
    if heading and heading.search(item.section) and cues[f"{kind} topic"].search(item.text):
        return True
    return bool(cues[kind].search(item.text))
