"""The shortlist, written by agents if a model is named and by code if not."""

from datetime import date
from functools import partial

from vouched.flows.runtime import progress
from vouched.flows.runtime.steps import run_step
from vouched.schemas.errors import CannotRun, message_of
from vouched.schemas.results import Application, Run
from vouched.schemas.settings import Settings
from vouched.tasks.draft.forms import write_without_model
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.store.current_results import CurrentResults
from vouched.tasks.understand.tender.survey import with_survey


async def tailor_all(
    chosen: list[Application],
    library: DocumentLibrary,
    ledger: CurrentResults,
    settings: Settings,
    run: Run,
    today: date,
) -> tuple[Run, CannotRun | None]:
    """Returns the run with what it deferred, and whatever stopped it."""
    if not chosen:
        return run, None
    progress.report("Writing", 0, len(chosen))
    if not settings.model:
        run_step("tailor without a model", partial(_tailor_in_code, chosen, library, ledger, settings))
        return run, None
    # These load pydantic-ai, which takes longer than the rest of a run over an unchanged folder.
    from vouched.flows.gateway import Gateway
    from vouched.flows.writing import tailor_all_with_agents

    gateway = Gateway(settings, ledger.record, run.run_id)
    deferral = await tailor_all_with_agents(chosen, library, ledger, gateway, run.look, today)
    return run.having(deferral=deferral), gateway.fatal


def _tailor_in_code(
    chosen: list[Application], library: DocumentLibrary, ledger: CurrentResults, settings: Settings
) -> None:
    tailored = []
    for screened in chosen:
        applicant, brief = library.documents_of(screened.applicant, screened.brief)
        try:
            surveyed = with_survey(screened, brief, settings)
            found = surveyed.analysis.survey if surveyed.analysis else None
            tailored.append(surveyed.having(drafts=write_without_model(applicant, brief, screened.requirements, found)))
        except Exception as error:
            ledger.enter_failed(screened, message_of(error))
        progress.report("Writing", 1, len(chosen))
    ledger.enter_tailored(*tailored)
