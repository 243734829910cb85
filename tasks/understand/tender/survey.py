"""Survey a tender, a call or a contract: everything that it asks, each with its line."""

from dataclasses import dataclass
from typing import get_args

from vouched.schemas.analyses import (
    Analysis,
    Change,
    ChecklistItem,
    ChecklistKind,
    Criterion,
    Gate,
    KeyDate,
    Limit,
    OutlinePart,
    Placed,
    Survey,
    Term,
)
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Quote
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.understand.tender.amendments import changes_in, superseded_by
from vouched.tasks.understand.tender.checklist import checks_in
from vouched.tasks.understand.tender.clauses import clauses_in
from vouched.tasks.understand.tender.conflicts import conflicts_in
from vouched.tasks.understand.tender.cover import reference_of
from vouched.tasks.understand.tender.criteria import criteria_in
from vouched.tasks.understand.tender.dates import dates_in, response_deadline
from vouched.tasks.understand.tender.form_questions import with_form_questions
from vouched.tasks.understand.tender.obligations import Duty, as_obligations, duties_in, duty_of
from vouched.tasks.understand.tender.outline import outline_in, whole_limit
from vouched.tasks.understand.tender.statements import Statement, with_asides
from vouched.tasks.understand.tender.terms import limit_of, terms_in


@dataclass(frozen=True)
class Markup:
    """What each line of a tender is. Code makes it, a model may correct it, and the survey is built from it."""

    statements: list[Statement]
    buyer: str | None
    reference: str | None
    duties: dict[str, Duty]
    gates: frozenset[str]
    checks: dict[str, ChecklistKind]
    """These three go by line id."""
    criteria: tuple[Criterion, ...]
    outline: tuple[OutlinePart, ...]
    limit: Limit | None
    dates: tuple[KeyDate, ...]
    deadline: KeyDate | None
    changes: tuple[Change, ...]


def survey(brief: Brief) -> Survey:
    return as_survey(mark_up(brief))


def with_survey(application: Application, brief: Brief, settings: Settings) -> Application:
    return application.having(analysis=Analysis(survey=survey(brief)) if settings.analyses(brief.setting) else None)


def mark_up(brief: Brief) -> Markup:
    everything = with_asides(brief.lines)
    statements = [item for item in everything if not item.is_aside]
    dates = dates_in(statements)
    changes = changes_in(statements, dates)
    knockouts = {item.source for item in brief.requirements if item.priority == "knockout"}
    gates = {item.source: item.key for item in reversed(statements) if item.source in knockouts}
    outline = outline_in(statements)
    duties = with_changes(duties_in(statements, outline), statements, changes)
    duties.update(dict.fromkeys(gates.values(), "eligibility"))
    return Markup(
        statements=everything,
        buyer=brief.organisation if statements else None,
        reference=reference_of(tuple(item.line for item in everything)),
        duties=with_form_questions(duties, everything, brief),
        gates=frozenset(gates.values()),
        checks=checks_in(statements, duties, dates),
        criteria=criteria_in(statements),
        outline=outline,
        limit=whole_limit(statements, outline, superseded_by(changes)),
        dates=dates,
        deadline=response_deadline(dates),
        changes=changes,
    )


def with_changes(duties: dict[str, Duty], statements: list[Statement], changes: tuple[Change, ...]) -> dict[str, Duty]:
    """A line that adds something is an obligation, and one that replaces an obligation takes its place."""
    by_source, found = {item.source: item for item in statements}, dict(duties)
    for change in changes:
        item = by_source[change.source]
        replaced = [duty for old in change.supersedes if (duty := duties.get(by_source[old].key))]
        if change.kind == "deletes":
            found.pop(item.key, None)
        elif change.kind == "adds":
            found.setdefault(item.key, duty_of(item))
        elif replaced:
            found.setdefault(item.key, replaced[0])
    return found


def as_survey(markup: Markup) -> Survey:
    statements = [item for item in markup.statements if not item.is_aside]
    superseded = superseded_by(markup.changes)
    standing = [item for item in markup.statements if item.source not in superseded]
    criteria = tuple(
        item.having(weight=None, unit="") if item.source in superseded else item
        for item in markup.criteria
        if not _is_deleted(item, markup)
    )
    return Survey(
        buyer=markup.buyer,
        reference=markup.reference,
        deadline=markup.deadline,
        obligations=as_obligations(markup.statements, markup.duties, superseded),
        criteria=criteria,
        outline=tuple(_as_amended(part, markup) for part in markup.outline if not _is_deleted(part, markup)),
        limit=None if markup.limit and markup.limit.source in superseded else markup.limit,
        checklist=_checklist(markup, superseded),
        gates=tuple(Gate(source=item.source, section=item.section) for item in standing if item.key in markup.gates),
        changes=markup.changes,
        dates=markup.dates,
        terms=(
            *terms_in([item for item in standing if not item.is_aside]),
            *map(_as_term, criteria),
        ),
        clauses=clauses_in(statements),
        conflicts=conflicts_in(statements, markup.dates),
    )


def _checklist(markup: Markup, superseded: set[Quote]) -> tuple[ChecklistItem, ...]:
    """A line whose deadline was moved may be the only one that says where to send the response, so it stays."""
    moved = {day.source for day in markup.dates if day.kind == "deadline" and day.is_superseded}
    found: dict[str, ChecklistItem] = {}
    for item in markup.statements:
        kind = markup.checks.get(item.key)
        if kind and item.source not in superseded:
            found[item.text] = ChecklistItem(source=item.source, section=item.section, kind=kind, text=item.text)
        elif kind and kind != "deadline" and item.source in moved:
            text = f"{item.text} (An amendment changes this date.)"
            found[item.text] = ChecklistItem(source=item.source, section=item.section, kind=kind, text=text)
    return tuple(sorted(found.values(), key=lambda check: get_args(ChecklistKind).index(check.kind)))


def _as_term(criterion: Criterion) -> Term:
    return Term(source=criterion.source, section=criterion.section, kind="criterion", value=criterion.weight_in_words)


def _is_deleted(part: Placed, markup: Markup) -> bool:
    return any(change.kind == "deletes" and part.source in change.supersedes for change in markup.changes)


def _as_amended(part: OutlinePart, markup: Markup) -> OutlinePart:
    """With the limit that the last amendment to its own gives it, and without the lines that no longer hold."""
    limit, superseded = part.limit, superseded_by(markup.changes)
    for change in markup.changes:
        if limit and limit.source in change.supersedes:
            new = limit_of(next(item for item in markup.statements if item.source == change.source))
            limit = new or (None if change.kind == "deletes" else limit)
    return part.having(limit=limit, guidance=tuple(line for line in part.guidance if line not in superseded))
