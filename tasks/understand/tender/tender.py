"""Find the title, issuer, deadline and requirements of a tender or a grant call."""

from vouched.schemas.briefs import Brief, Particular
from vouched.schemas.documents import DocumentWarning
from vouched.tasks.understand.tender.cover import issuer_of, title_of
from vouched.tasks.understand.tender.dates import date_order, dates_in, is_ambiguous, response_deadline
from vouched.tasks.understand.tender.gates import gates_in
from vouched.tasks.understand.tender.statements import statements_of
from vouched.tasks.understand.tender.terms import limits_in

LONGEST_TITLE = 120
LONGEST_POSTING = 80
"""In lines. A brief no longer than this, with no gates, keeps the requirements that it has as a posting."""


def as_tender(brief: Brief) -> Brief:
    trusted = tuple(brief.numbered.values())
    statements = statements_of(brief.lines)
    deadline = response_deadline(dates_in(statements))
    warnings = [warning for warning in brief.warnings if warning.code != "ambiguous_deadline"]
    if deadline and is_ambiguous(deadline) and not date_order(statements):
        warnings.append(DocumentWarning(code="ambiguous_deadline", document=brief.path))
    particulars = [Particular(name="deadline", source=deadline.source)] if deadline else []
    return brief.having(
        title=title_of(trusted)[:LONGEST_TITLE],
        organisation=issuer_of(trusted) or (brief.organisation if len(trusted) <= LONGEST_POSTING else None),
        deadline=deadline.date if deadline else None,
        pay=None,
        pay_range=None,
        particulars=(*particulars, *(item for item in brief.particulars if item.name in ("place", "how_to_apply"))),
        requirements=gates_in(statements) or tuple(item for item in brief.requirements if not limits_in(item.text)),
        warnings=tuple(warnings),
    )
