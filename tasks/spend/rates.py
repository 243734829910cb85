"""What a request is expected to cost: its size at the model's price, corrected by what such requests have cost."""

from collections.abc import Iterable, Mapping

from vouched.schemas.results import Call
from vouched.schemas.settings import Settings
from vouched.tasks.agents.question import Tier
from vouched.tasks.spend.plans import USUAL_ANSWER
from vouched.tasks.spend.prices import Price, prices_of

CALLS_REMEMBERED = 200
# Weighs requests against each other for a model with no known price, in case its provider reports costs.
NOMINAL = Price(1, 5, 1)


class Rates:
    """A model that thinks before it answers can cost several times the usual, and only its answers show that."""

    def __init__(self, settings: Settings, earlier: Iterable[Call] = ()) -> None:
        self.prices: Mapping[Tier, Price | None] = prices_of(settings)
        self._models = {"strong": settings.model, "fast": settings.fast_model or settings.model}
        self._seen: dict[tuple[str | None, str | None], tuple[float, float]] = {}
        answered = [call for call in earlier if call.input_tokens and call.role in USUAL_ANSWER]
        for tier, price in self.prices.items():
            for call in [call for call in answered if call.model == self._models[tier]][-CALLS_REMEMBERED:]:
                tokens_in = call.input_tokens or 0
                cost = price.of(tokens_in, call.output_tokens or 0) if price else call.cost_usd
                self.learn(call.role, tier, tokens_in, cost)

    def expected(self, role: str, tier: Tier, tokens_in: int, tokens_out: int = 0) -> float:
        """`tokens_out` is for an answer that will be longer than the role's usual one."""
        model, price, usual = self._models[tier], self.prices[tier], USUAL_ANSWER[role]
        paid, listed = self._seen.get((model, role)) or self._seen.get((model, None)) or (bool(price), 1)
        at = price or NOMINAL
        return max(at.of(tokens_in, usual) * paid / listed, at.of(tokens_in, tokens_out) * min(paid / listed, 1))

    def is_measured(self, tier: Tier, role: str | None = None) -> bool:
        return (self._models[tier], role) in self._seen

    def learn(self, role: str, tier: Tier, tokens_in: int, cost: float | None) -> None:
        listed = (self.prices[tier] or NOMINAL).of(tokens_in, USUAL_ANSWER[role])
        if cost is not None and listed:
            for key in ((self._models[tier], role), (self._models[tier], None)):
                paid_before, listed_before = self._seen.get(key, (0, 0))
                self._seen[key] = (paid_before + cost, listed_before + listed)
