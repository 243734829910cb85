"""The shortlist with agents: parse and analyse, match, consult the specialists, write and revise, advise."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import date

from vouched.flows.call_log import RecordedCalls
from vouched.flows.follow_up_writer import FollowUpWriter
from vouched.flows.follow_ups import FollowUps
from vouched.flows.gateway import PrefectGateway
from vouched.flows.ranking import Ranked
from vouched.flows.runtime import progress
from vouched.schemas.analyses import Analysis
from vouched.schemas.errors import CannotRun, OutOfBudget, cannot_write, message_of
from vouched.schemas.results import Application, Deferral, Run
from vouched.schemas.settings import Settings
from vouched.tasks.advise.coordinator import coordinator_question, to_advice
from vouched.tasks.advise.specialists.consult import analyse
from vouched.tasks.draft.bid_loop import BidLoop
from vouched.tasks.draft.follow_ups import keeping_follow_ups
from vouched.tasks.draft.loop import RevisionLoop
from vouched.tasks.draft.plans import ample_passes, plan, usual_passes
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.llm.spend.budget import Account, current_account
from vouched.tasks.llm.spend.limits import in_turn
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.match.screen.pairs import assessed
from vouched.tasks.match.with_model import assess
from vouched.tasks.publish.pages import publish_early
from vouched.tasks.understand.tender.survey import with_survey

# Applications under way for each request that may be in flight: enough to keep every slot busy to the end.
RUNNING_PER_SLOT = 4


async def tailor_with_agents(
    application: Application, library: DocumentLibrary, gateway: Gateway, today: date
) -> Application:
    applicant, brief = library.documents_of(application.applicant, application.brief)
    owner = CallOwner(application.application_id, applicant.path, brief.path, application.applicant_id)
    settings = gateway.settings

    applicant, brief, profile, matches, surveyed = await assess(applicant, brief, gateway, owner, today)
    application = assessed(application, applicant, brief, profile, matches, library)

    application = application.having(analysis=surveyed) if surveyed else with_survey(application, brief, settings)
    if application.analysis:
        application = with_analysis(application, await analyse(brief, application.analysis, gateway, owner, matches))

    loop = RevisionLoop if brief.setting == "job" else BidLoop
    application = await loop(application, applicant, brief, gateway, owner, today).run()

    if brief.setting == "job" and gateway.requests_left(owner) > 0:
        advice = to_advice(application, await gateway.ask(coordinator_question(application), owner))
        application = application.having(advice=advice)
    return application.having(model=settings.model, fast_model=settings.fast_model, loop=settings.loop)


def with_analysis(application: Application, analysis: Analysis) -> Application:
    findings = (*application.findings, *analysis.findings)
    return application.having(analysis=analysis, findings=findings, advice=analysis.advice)


async def tailor_all_with_agents(
    ranked: Ranked, follow_ups: FollowUps, settings: Settings, today: date
) -> tuple[Run, CannotRun | None]:
    """As many at once as the budget has room for. Each result is recorded as soon as it is whole."""
    run, current, chosen, library = ranked
    record, earlier = current.record, current.record.calls()
    gateway = PrefectGateway(settings, record.results, RecordedCalls(record, run.run_id), earlier)
    budget, deferred = gateway.budget, []
    follow_up_writer, chosen_ids = FollowUpWriter(follow_ups, gateway, today), {item.application_id for item in chosen}
    budget.plan_for(usual_passes(settings), ample_passes(settings), RUNNING_PER_SLOT * settings.concurrency)

    async def tailor(screened: Application, account: Account) -> None:
        current_account.set(account)
        tailored, failure = None, None
        try:
            if screened.application_id not in current.stages.settled():  # It may have been marked since it was chosen.
                tailored = await tailor_with_agents(screened, library, gateway, today)
        except OutOfBudget:
            deferred.append(screened)
        except Exception as error:
            failure = message_of(error)
        budget.release(account, is_finished=tailored is not None)
        try:
            if tailored:
                current.enter_tailored(keeping_follow_ups(tailored, current.result_of(tailored.application_id)))
                own_id = tailored.application_id
                calls = [call for call in (*earlier, *gateway.log.calls) if call.application_id == own_id]
                printer.submit(publish_early, current.result_of(own_id), calls, record.results, run)
            elif failure:
                current.enter_failed(screened, failure)
        except OSError as error:  # The requests in flight are paid for, so they are still waited for.
            gateway.log.stop(cannot_write(error))
        progress.report("Writing", 1, len(chosen))

    async with gateway.connected():
        # An interview or a form is for a job that the user is pursuing, so new postings come after it.
        await follow_up_writer.write(follow_ups.due(but=chosen_ids))
        with ThreadPoolExecutor(1) as printer:  # One thread, since PDFium allows no more.
            async with asyncio.TaskGroup() as running:
                for screened in in_turn(chosen):
                    steps = plan(*library.documents_of(screened.applicant, screened.brief), settings)
                    if account := await budget.admit(steps):
                        running.create_task(tailor(screened, account))
                    else:
                        deferred.append(screened)
                        progress.report("Writing", 1, len(chosen))
        await follow_up_writer.write(follow_ups.due(among=chosen_ids))
    current.enter_deferred(*deferred)
    cap, waiting = budget.rates.token_cap, {item.application_id for item in deferred} | follow_up_writer.deferred
    deferral = Deferral(
        count=len(waiting), **gateway.limit._asdict(), needed=None if cap else budget.shortfall, token_cap=cap
    )
    return run.having(deferral=deferral if waiting else None), gateway.log.fatal
