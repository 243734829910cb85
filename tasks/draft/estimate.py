"""What a run would send and cost, by the same plans and rates that its budget goes by."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from vouched.schemas.estimates import Estimate, Planned, Workload
from vouched.schemas.results import Application, Call
from vouched.schemas.settings import Settings
from vouched.tasks.draft.follow_ups import FollowUp
from vouched.tasks.draft.plans import ample_passes, follow_up_plan, plan, usual_passes
from vouched.tasks.llm.spend.limits import in_turn, limit_of
from vouched.tasks.llm.spend.rates import ExpectedCosts
from vouched.tasks.llm.spend.steps import Step
from vouched.tasks.match.screen.library import DocumentLibrary


def estimate(
    chosen: list[Application],
    follow_ups: list[FollowUp],
    everything: Sequence[Application],
    library: DocumentLibrary,
    settings: Settings,
    earlier: list[Call],
    today: date,
) -> Estimate:
    """Answers that are already cached are counted as if they had to be paid for."""
    rates, limit, ids = (
        ExpectedCosts(settings, earlier),
        limit_of(settings, earlier, today),
        {it.application_id for it in chosen},
    )
    ordered: list[Application | FollowUp] = [
        *(item for item in follow_ups if item.application.application_id not in ids),
        *in_turn(chosen),
        *(item for item in follow_ups if item.application.application_id in ids),
    ]
    plans = [_plan(item, library, settings) if settings.model else () for item in ordered]
    planned, total = [], 0.0
    for item, effort in zip(ordered, _efforts(plans, rates, usual_passes(settings)), strict=True):
        total += effort.usd if effort.usd <= limit.usd else 0  # One that is too large for any run is passed over.
        fits = max(total, effort.usd) <= limit.usd and (settings.may_send or not settings.model)
        application, name = (item.application, item.name) if isinstance(item, FollowUp) else (item, None)
        planned.append(Planned(application=application, follow_up=name, usual=effort, fits=fits))
    return Estimate(
        pairs=len(everything),
        unreadable=sum(bool(item.error) for item in everything),
        planned=tuple(planned),
        least=sum(_efforts(plans, rates, 1), Workload()),
        ample=sum(_efforts(plans, rates, ample_passes(settings)), Workload()),
        token_cap=rates.token_cap,
        limit_usd=limit.usd,
        limit_flag=limit.flag,
    )


def _plan(item: Application | FollowUp, library: DocumentLibrary, settings: Settings) -> tuple[Step, ...]:
    if isinstance(item, FollowUp):
        return follow_up_plan(item, settings)
    return plan(*library.documents_of(item.applicant, item.brief), settings)


def _efforts(plans: Iterable[tuple[Step, ...]], rates: ExpectedCosts, passes: float) -> Iterator[Workload]:
    shared: set[tuple[str, str]] = set()
    for steps in plans:
        effort = Workload()
        for step in steps:
            if (step.role, step.shared_by) in shared:
                continue
            if step.shared_by:
                shared.add((step.role, step.shared_by))
            calls = step.calls * (passes if step.is_repeated else 1)
            usd = calls * rates.expected(step.role, step.tier, step.tokens_in, step.tokens_out)
            effort += Workload(
                calls=calls, tokens_in=calls * step.tokens_in, tokens_out=calls * step.tokens_out, usd=usd
            )
        yield effort
