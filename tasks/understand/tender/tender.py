"""Find the title, issuer, deadline and requirements of a tender or a grant call."""

from vouched.schemas.analyses import Change
from vouched.schemas.briefs import Brief, Particular, Requirement
from vouched.schemas.documents import DocumentWarning
from vouched.tasks.understand.tender.amendments import changes_in, superseded_by
from vouched.tasks.understand.tender.cover import issuer_of, title_of
from vouched.tasks.understand.tender.dates import date_order, dates_in, is_ambiguous, response_deadline
from vouched.tasks.understand.tender.gates import as_requirement, conditions_in
from vouched.tasks.understand.tender.statements import statements_of
from vouched.tasks.understand.tender.terms import limits_in

LONGEST_TITLE = 120
LONGEST_POSTING = 80
"""In lines. A brief no longer than this, with no gates, keeps the requirements that it has as a posting."""


def as_tender(brief: Brief) -> Brief:
    trusted = tuple(brief.numbered.values())
    statements = statements_of(brief.lines)
    dates = dates_in(statements)
    deadline = response_deadline(dates)
    warnings = [warning for warning in brief.warnings if warning.code != "ambiguous_deadline"]
    if deadline and is_ambiguous(deadline) and not date_order(statements):
        warnings.append(DocumentWarning(code="ambiguous_deadline", document=brief.path))
    particulars = [Particular(name="deadline", source=deadline.source)] if deadline else []
    return brief.having(
        title=title_of(trusted)[:LONGEST_TITLE],
        organisation=issuer_of(trusted) or _as_a_posting_names_it(brief),
        deadline=deadline.date if deadline else None,
        pay=None,
        pay_range=None,
        particulars=(*particulars, *(item for item in brief.particulars if item.name in ("place", "how_to_apply"))),
        requirements=_as_amended(conditions_in(statements), changes_in(statements, dates))
        or tuple(item for item in brief.requirements if not limits_in(item.text)),
        warnings=tuple(warnings),
    )


def _as_a_posting_names_it(brief: Brief) -> str | None:
    """A timetable's first cell stands where a posting has its employer, and is not the buyer."""
    prose = (line.text for line in brief.lines if line.kind == "text" or ":" in line.text)
    is_named = brief.organisation and any(brief.organisation in text for text in prose)
    return brief.organisation if is_named and len(brief.numbered) <= LONGEST_POSTING else None


def _as_amended(conditions: tuple[Requirement, ...], changes: tuple[Change, ...]) -> tuple[Requirement, ...]:
    """A line that replaces a condition takes its place."""
    found = {item.source: item for item in conditions}
    for change in changes:
        replaced = [found[old] for old in change.supersedes if old in found]
        if replaced and change.kind == "replaces":
            # Its figures may be the old ones too, as in "from five years to three".
            found.setdefault(change.source, as_requirement(change.source, replaced[0].priority).having(years=None))
    superseded = superseded_by(changes)
    return tuple(item for source, item in found.items() if source not in superseded)
