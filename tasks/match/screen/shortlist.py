"""Choose the pairs that documents are written for.

A pair competes with the applicant's other pairs that arrived in the same run, and keeps the
position it won until its own documents change. So new postings get their turn, and a change
to one posting never moves another onto the shortlist.
"""

from collections import Counter
from collections.abc import Mapping
from fnmatch import fnmatch

from vouched.schemas.marks import SETTLED_STAGES, Stage
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings

UNMARKED: Mapping[str, Stage] = {}


def best_first(screened: list[Application]) -> list[Application]:
    return sorted(screened, key=lambda item: (-(item.screen_score or 0), item.application_id))


def with_positions(
    screened: list[Application], earlier: Mapping[str, Application], stages: Mapping[str, Stage] = UNMARKED
) -> list[Application]:
    ranked = []
    ahead: Counter[tuple[str, str]] = Counter()
    for application in best_first(screened):
        before = earlier.get(application.application_id, application)
        position, inputs = before.position, before.ranked_inputs
        competes = _competes(application) and stages.get(application.application_id) not in SETTLED_STAGES
        if competes:
            field = (application.applicant, before.arrived_in)
            ahead[field] += 1
            if inputs != application.inputs and not _was_passed_over(application, before):
                # A posting that was edited does not lose the place that it has been written for.
                is_same_cv = position is not None and _of_applicant(inputs) == _of_applicant(application.inputs)
                position = min(ahead[field], position) if position and is_same_cv else ahead[field]
                inputs = application.inputs
        is_waiting = competes and not (before.model and before.inputs == application.inputs)
        waiting = {"arrived_in": before.arrived_in, "deferred_in": before.deferred_in if is_waiting else None}
        ranked.append(application.having(**waiting, position=position, ranked_inputs=inputs))
    return ranked


def shortlist(
    ranked: list[Application],
    earlier: Mapping[str, Application],
    settings: Settings,
    stages: Mapping[str, Stage] = UNMARKED,
) -> list[Application]:
    """The pairs to write for in this run, best first."""
    return [
        application
        for application in ranked
        if (stage := stages.get(application.application_id)) not in SETTLED_STAGES
        and (_is_chosen(application, settings) or (stage == "saved" and _is_written_if_saved(application, settings)))
        and _needs_writing(application, earlier.get(application.application_id), settings)
    ]


def is_picked(names: tuple[str, ...], glob: str) -> bool:
    """A glob is tried on each whole name and, unless it begins with ./, on the last part of each path."""
    spellings = (part for name in names for part in (name, f"./{name}", name.split("/")[-1]))
    return any(fnmatch(part.lower(), glob.lower()) for part in spellings)


def _of_applicant(inputs: str | None) -> str:
    return (inputs or "").partition("-")[0]


def _competes(application: Application) -> bool:
    return (
        application.status == "screened"
        and (application.screen_score is not None or application.setting != "job")
        and application.verdict != "ineligible"
        and not application.copy_of
    )


def _was_passed_over(application: Application, before: Application) -> bool:
    """An earlier version could not score it, or ruled it out. A new version is no reason to write for it."""
    is_out = before.screen_score is None or before.verdict == "ineligible"
    return before.inputs == application.inputs and before.status == "screened" and before.setting == "job" and is_out


def _is_chosen(application: Application, settings: Settings) -> bool:
    if settings.only:
        names = (application.application_id, application.applicant, application.brief)
        return application.status != "failed" and is_picked(names, settings.only)
    return _competes(application) and application.position is not None and application.position <= settings.top


def _is_written_if_saved(application: Application, settings: Settings) -> bool:
    """A run that names its pairs, or only ranks, writes no others."""
    return application.status == "screened" and not application.copy_of and settings.top > 0 and not settings.only


def _needs_writing(application: Application, before: Application | None, settings: Settings) -> bool:
    if before is None or not before.drafts:
        return True
    if before.model and not settings.model:
        return False
    if before.is_cut_short or settings.rewrite:
        return True
    if settings.analyses(application.setting) and (before.analysis is None or before.analysis.not_analysed):
        return True
    made_from = (before.inputs, before.model, before.fast_model)
    return made_from != (application.inputs, settings.model, settings.fast_model) or not settings.has_loop(before.loop)
