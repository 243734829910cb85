"""The shortlist with agents: parse and analyse, match, consult the specialists, write and revise, advise."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import date

from vouched.flows.gateway import Gateway
from vouched.flows.runtime import progress
from vouched.schemas.analyses import Analysis
from vouched.schemas.errors import OutOfBudget, cannot_write, message_of
from vouched.schemas.results import Application, Deferral
from vouched.schemas.sheets import PageStyle
from vouched.tasks.advise.coordinator import coordinator_question, to_advice
from vouched.tasks.advise.specialists.consult import analyse
from vouched.tasks.draft.loop import RevisionLoop
from vouched.tasks.draft.plans import plan
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.spend.budget import Account, current_account
from vouched.tasks.llm.spend.limits import in_turn
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.match.screen.pairs import assessed
from vouched.tasks.match.with_model import assess
from vouched.tasks.publish.pages import publish_early
from vouched.tasks.store.current_results import CurrentResults
from vouched.tasks.understand.tender.survey import with_survey


async def tailor_with_agents(
    application: Application, library: DocumentLibrary, gateway: Gateway, today: date
) -> Application:
    applicant, brief = library.documents_of(application.applicant, application.brief)
    owner, settings = (
        CallOwner(application.application_id, applicant.path, brief.path, application.applicant_id),
        gateway.settings,
    )

    applicant, brief, profile, matches = await assess(applicant, brief, gateway, owner, today)
    application = assessed(application, applicant, brief, profile, matches, library)

    application = with_survey(application, brief, settings)
    if application.analysis:
        application = with_analysis(
            application, await analyse(brief, application.analysis.survey, gateway, owner, matches)
        )

    application = await RevisionLoop(application, applicant, brief, gateway, owner, today).run()

    if brief.setting == "job" and gateway.requests_left(owner) > 0:
        advice = to_advice(application, await gateway.ask(coordinator_question(application), owner))
        application = application.having(advice=advice)
    return application.having(model=settings.model, fast_model=settings.fast_model, loop=settings.loop)


def with_analysis(application: Application, analysis: Analysis) -> Application:
    findings = (*application.findings, *analysis.findings)
    return application.having(analysis=analysis, findings=findings, advice=analysis.advice)


async def tailor_all_with_agents(
    chosen: list[Application],
    library: DocumentLibrary,
    ledger: CurrentResults,
    gateway: Gateway,
    look: PageStyle,
    today: date,
) -> Deferral | None:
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
                calls = gateway.calls.by_application[tailored.application_id]
                printer.submit(
                    publish_early, ledger.result_of(tailored.application_id), calls, ledger.record.results, look
                )
            elif failure:
                ledger.enter_failed(screened, failure)
        except OSError as error:  # The requests in flight are paid for, so they are still waited for.
            gateway.dispatcher.stop(cannot_write(error))
        progress.report("Writing", 1, len(chosen))

    with ThreadPoolExecutor(1) as printer:  # One thread, since PDFium allows no more.
        async with gateway.connected(), asyncio.TaskGroup() as running:
            for screened in in_turn(chosen):
                steps = plan(*library.documents_of(screened.applicant, screened.brief), gateway.settings)
                if account := await budget.admit(steps):
                    running.create_task(tailor(screened, account))
                else:
                    deferred.append(screened)
                    progress.report("Writing", 1, len(chosen))
    ledger.enter_deferred(*deferred)
    cap = budget.rates.token_cap
    deferral = Deferral(
        count=len(deferred), **gateway.limit._asdict(), needed=None if cap else budget.shortfall, token_cap=cap
    )
    return deferral if deferred else None
