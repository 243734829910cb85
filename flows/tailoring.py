"""The shortlist and the follow-ups, written by agents if a model is named and by code if not."""

from datetime import date

from vouched.flows.follow_ups import FollowUps
from vouched.flows.ranking import Ranked
from vouched.flows.runtime import progress
from vouched.flows.runtime.stages import as_is, stage, text_kept_out
from vouched.schemas.errors import CannotRun, message_of
from vouched.schemas.results import Run
from vouched.schemas.settings import Settings
from vouched.tasks.draft.follow_ups import keeping_follow_ups
from vouched.tasks.draft.forms import write_without_model
from vouched.tasks.understand.tender.survey import with_survey


async def tailor_all(
    ranked: Ranked, follow_ups: FollowUps, settings: Settings, today: date
) -> tuple[Run, CannotRun | None]:
    """Returns the run with what it deferred, and whatever stopped it."""
    run, fatal = ranked.run, None
    if ranked.shortlist:
        progress.report("Writing", 0, len(ranked.shortlist))
    if settings.model and (ranked.shortlist or follow_ups.due()):
        # This loads pydantic-ai, which takes longer than the rest of a run over an unchanged folder.
        from vouched.flows.writing import tailor_all_with_agents

        run, fatal = await tailor_all_with_agents(ranked, follow_ups, settings, today)
    elif ranked.shortlist:
        tailor_in_code(as_is(ranked), settings)
    with text_kept_out():
        follow_ups.finish_in_code()
    return run, fatal


@stage("tailor without a model")
def tailor_in_code(ranked: Ranked, settings: Settings) -> None:
    _, current, shortlist, library = ranked
    tailored = []
    for screened in shortlist:
        applicant, brief = library.documents_of(screened.applicant, screened.brief)
        try:
            surveyed = with_survey(screened, brief, settings)
            found = surveyed.analysis.survey if surveyed.analysis else None
            tailored.append(surveyed.having(drafts=write_without_model(applicant, brief, screened.requirements, found)))
        except Exception as error:
            current.enter_failed(screened, message_of(error))
        progress.report("Writing", 1, len(shortlist))
    current.enter_tailored(*(keeping_follow_ups(item, current.result_of(item.application_id)) for item in tailored))
