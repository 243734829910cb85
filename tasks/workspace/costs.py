"""What a workspace has cost."""

from collections.abc import Iterable

from vouched.schemas.replies import Cost, CostSummary, ModelCost, ProviderCost
from vouched.schemas.results import Call, Spend


def cost_of(calls: Iterable[Call]) -> Cost:
    spend = Spend.of(list(calls))
    dollars = None if spend.cost_usd is None else round(spend.cost_usd, 9)
    return Cost(calls=spend.calls, input_tokens=spend.input_tokens, output_tokens=spend.output_tokens, cost_usd=dollars)


def summarise_cost(session_id: str, calls: list[Call]) -> CostSummary:
    models: dict[str, list[Call]] = {}
    providers: dict[str, list[Call]] = {}
    for call in calls:
        models.setdefault(call.model, []).append(call)
        providers.setdefault(call.model.partition(":")[0], []).append(call)
    return CostSummary(
        **dict(cost_of(calls)),
        session_id=session_id,
        by_model=tuple(
            ModelCost(**dict(cost_of(own)), provider=name.partition(":")[0], model=name.partition(":")[2])
            for name, own in sorted(models.items())
        ),
        by_provider=tuple(ProviderCost(**dict(cost_of(own)), provider=name) for name, own in sorted(providers.items())),
        shared=cost_of(call for call in calls if call.application_id is None),
    )
