"""Survey a tender, a call or a contract: everything that code can find in it, each with its line."""

from vouched.schemas.analyses import Analysis, OutlinePart, Survey
from vouched.schemas.briefs import Brief
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.draft.bid.outline import buyers_outline
from vouched.tasks.understand.tender.clauses import clauses_in
from vouched.tasks.understand.tender.conflicts import conflicts_in
from vouched.tasks.understand.tender.dates import dates_in
from vouched.tasks.understand.tender.obligations import obligations_in
from vouched.tasks.understand.tender.statements import statements_of
from vouched.tasks.understand.tender.terms import terms_in


def survey(brief: Brief) -> Survey:
    statements = statements_of(brief.lines)
    dates = dates_in(statements)
    return Survey(
        buyer=brief.organisation,
        outline=tuple(OutlinePart(source=line.quote(), heading=line.text) for line in buyers_outline(brief).values()),
        obligations=obligations_in(statements),
        dates=dates,
        terms=terms_in(statements),
        clauses=clauses_in(statements),
        conflicts=conflicts_in(statements, dates),
    )


def with_survey(application: Application, brief: Brief, settings: Settings) -> Application:
    return application.having(analysis=Analysis(survey=survey(brief)) if settings.analyses(brief.setting) else None)
