"""The shortlist: parse and analyse, match, consult the specialists, write and revise, advise."""

import asyncio
from datetime import date

from prefect import task
from prefect.cache_policies import NO_CACHE

from vouched.flows import progress
from vouched.flows.analysing import analyse
from vouched.flows.arguments import as_is
from vouched.flows.assessing import assess
from vouched.flows.gateway import Gateway
from vouched.flows.writing import Loop
from vouched.schemas.analyses import Analysis
from vouched.schemas.briefs import Brief
from vouched.schemas.errors import OutOfBudget, cannot_write, message_of
from vouched.schemas.results import Application, Deferral
from vouched.schemas.settings import Settings
from vouched.tasks.advise.coordinator import coordinator_question, to_advice
from vouched.tasks.agents.dispatch import Payer
from vouched.tasks.record.ledger import Ledger
from vouched.tasks.screen.library import Library
from vouched.tasks.screen.pairs import assessed
from vouched.tasks.spend.budget import Account, current_account
from vouched.tasks.spend.limits import in_turn
from vouched.tasks.spend.plans import plan
from vouched.tasks.survey.survey import survey
from vouched.tasks.write.without_model import write_without_model


async def tailor_with_agents(application: Application, library: Library, gateway: Gateway, today: date) -> Application:
    applicant, brief = library.applicants[application.applicant], library.briefs[application.brief]
    payer, settings = Payer(application.application_id, applicant.path, brief.path), gateway.settings

    applicant, brief, profile, matches = await assess(applicant, brief, gateway, payer, today)
    application = assessed(application, applicant, brief, profile, matches, library)

    application = with_survey(application, brief, settings)
    if application.analysis:
        application = with_analysis(
            application, await analyse(brief, application.analysis.survey, gateway, payer, matches)
        )

    application = await Loop(application, applicant, brief, gateway, payer, today).run()

    if brief.setting == "job" and gateway.requests_left(payer) > 0:
        advice = to_advice(application, await gateway.ask(coordinator_question(application), payer))
        application = application.having(advice=advice)
    return application.having(model=settings.model, fast_model=settings.fast_model, loop=settings.loop)


def with_survey(application: Application, brief: Brief, settings: Settings) -> Application:
    return application.having(analysis=Analysis(survey=survey(brief)) if settings.analyses(brief.setting) else None)


def with_analysis(application: Application, analysis: Analysis) -> Application:
    findings = (*application.findings, *analysis.findings)
    return application.having(analysis=analysis, findings=findings, advice=analysis.advice)


async def tailor_all_with_agents(
    chosen: list[Application], library: Library, ledger: Ledger, gateway: Gateway, today: date
) -> int:
    """As many at once as the budget has room for. Each result is recorded as soon as it is whole."""
    budget, deferred = gateway.budget, []

    async def tailor(screened: Application, account: Account) -> None:
        current_account.set(account)
        tailored, failure = None, None
        try:
            tailored = await tailor_with_agents(screened, library, gateway, today)
        except OutOfBudget:
            deferred.append(screened)
        except Exception as error:
            failure = message_of(error)
        budget.release(account, is_finished=tailored is not None)
        try:
            if tailored:
                ledger.enter_tailored(tailored)
            elif failure:
                ledger.enter_failed(screened, failure)
        except OSError as error:  # The requests in flight are paid for, so they are still waited for.
            gateway.dispatcher.stop(cannot_write(error))
        progress.report("Writing", 1, len(chosen))

    async with gateway.connected(), asyncio.TaskGroup() as running:
        for screened in in_turn(chosen):
            steps = plan(library.applicants[screened.applicant], library.briefs[screened.brief], gateway.settings)
            if account := await budget.admit(steps):
                running.create_task(tailor(screened, account))
            else:
                deferred.append(screened)
                progress.report("Writing", 1, len(chosen))
    ledger.enter_deferred(*deferred)
    return len(deferred)


@task(name="tailor", task_run_name="tailor without a model", cache_policy=NO_CACHE, persist_result=False)
def _tailor_in_code(chosen: list[Application], library: Library, ledger: Ledger, settings: Settings) -> None:
    tailored = []
    for screened in chosen:
        applicant, brief = library.applicants[screened.applicant], library.briefs[screened.brief]
        try:
            surveyed = with_survey(screened, brief, settings)
            found = surveyed.analysis.survey if surveyed.analysis else None
            tailored.append(surveyed.having(drafts=write_without_model(applicant, brief, screened.requirements, found)))
        except Exception as error:
            ledger.enter_failed(screened, message_of(error))
        progress.report("Writing", 1, len(chosen))
    ledger.enter_tailored(*tailored)


async def tailor_all(
    chosen: list[Application], library: Library, ledger: Ledger, gateway: Gateway, today: date
) -> Deferral | None:
    if not chosen:
        return None
    progress.report("Writing", 0, len(chosen))
    if not gateway.models:
        _tailor_in_code(as_is(chosen), as_is(library), ledger, gateway.settings)
    elif count := await tailor_all_with_agents(chosen, library, ledger, gateway, today):
        return Deferral(count=count, usd=gateway.limit.usd, flag=gateway.limit.flag)
    return None
