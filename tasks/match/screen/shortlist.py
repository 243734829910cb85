"""Choose the pairs that documents are written for.

A pair competes with the applicant's other pairs that arrived in the same run, and keeps the
position it won until its own documents change. So new postings get their turn, and a change
to one posting never moves another onto the shortlist.

A change of preferences ranks such a group afresh only while no model has written for any of it.
After that it costs nothing, except that a pair which becomes wanted takes the position that it earns.
"""

from collections import Counter
from collections.abc import Mapping
from fnmatch import fnmatch

from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.schemas.summaries import is_plausible


def best_first(screened: list[Application]) -> list[Application]:
    return sorted(screened, key=lambda item: (-(item.screen_score or 0) - item.head_start, item.application_id))


def with_positions(screened: list[Application], earlier: Mapping[str, Application]) -> list[Application]:
    ranked = []
    ahead: Counter[tuple[str, str]] = Counter()
    afresh = _fields_to_rank_afresh(screened, earlier)
    for application in best_first(screened):
        before = earlier.get(application.application_id, application)
        position, inputs = before.position, before.ranked_inputs
        field = (application.applicant, before.arrived_in)
        if field in afresh and position is not None:
            position = inputs = None
        if _competes(application):
            ahead[field] += 1
            if inputs != application.inputs and not _was_passed_over(application, before):
                # A posting that was edited does not lose the place that it has been written for.
                is_same_cv = position is not None and _of_applicant(inputs) == _of_applicant(application.inputs)
                position = min(ahead[field], position) if position and is_same_cv else ahead[field]
                inputs = application.inputs
        is_waiting = _competes(application) and not (before.model and before.inputs == application.inputs)
        waiting = {"arrived_in": before.arrived_in, "deferred_in": before.deferred_in if is_waiting else None}
        ranked.append(application.having(**waiting, position=position, ranked_inputs=inputs))
    return ranked


def shortlist(
    ranked: list[Application], earlier: Mapping[str, Application], settings: Settings, *, is_only_pair: bool = False
) -> list[Application]:
    """The pairs to write for in this run, best first."""
    return [
        application
        for application in ranked
        if _is_chosen(application, settings)
        and _is_good_enough(application, earlier.get(application.application_id), settings, is_only_pair)
        and _needs_writing(application, earlier.get(application.application_id), settings)
    ]


def is_picked(names: tuple[str, ...], glob: str) -> bool:
    """A glob is tried on each whole name and, unless it begins with ./, on the last part of each path."""
    spellings = (part for name in names for part in (name, f"./{name}", name.split("/")[-1]))
    return any(fnmatch(part.lower(), glob.lower()) for part in spellings)


def _fields_to_rank_afresh(screened: list[Application], earlier: Mapping[str, Application]) -> set[tuple[str, str]]:
    """By applicant and run of arrival: those that preferences have reordered, and for which nothing was paid."""
    changed = {
        (now.applicant, before.arrived_in): before.applicant
        for now in screened
        if (before := earlier.get(now.application_id))
        and (not before.unwanted, before.wanted_title) != (not now.unwanted, now.wanted_title)
        and before.inputs == now.inputs
        and not now.error
    }
    paid = {(item.applicant, item.arrived_in) for item in (earlier.values() if changed else ()) if item.model}
    return {field for field, earlier_path in changed.items() if (earlier_path, field[1]) not in paid}


def _of_applicant(inputs: str | None) -> str:
    return (inputs or "").partition("-")[0]


def _competes(application: Application) -> bool:
    return (
        application.status == "screened"
        and (application.screen_score is not None or application.setting != "job")
        and application.verdict != "ineligible"
        and not application.copy_of
        and not application.unwanted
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


def _is_good_enough(pair: Application, before: Application | None, settings: Settings, is_only_pair: bool) -> bool:
    """One that a model has found to be better than weak is kept up to date, whatever code makes of it."""
    if settings.only or pair.setting != "job":
        return True
    if settings.min_score is not None:
        return (pair.screen_score or 0) >= settings.min_score
    return pair.verdict != "weak" or is_only_pair or bool(before and before.model and is_plausible(before))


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
