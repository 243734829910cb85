"""What a request counts against the budget: what is expected before it is sent, and what is charged afterwards."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from vouched.schemas.results import Call
from vouched.schemas.settings import USUAL_BUDGET, Settings, Tier
from vouched.schemas.token_cap import TokenCap
from vouched.tasks.llm.spend.prices import MILLION, Price, prices_of
from vouched.tasks.llm.spend.steps import USUAL_ANSWER

CALLS_REMEMBERED = 200
# About twenty applications, and about what the default budget buys of a model that costs 5 USD in and 25 out.
TOKEN_CAP = 600_000
# A model with no known price is counted at the rate at which TOKEN_CAP tokens use up the default budget, so one budget
# keeps both limits. This is no estimate of a cost: amounts at this rate must never be shown or recorded.
_RATE = USUAL_BUDGET / TOKEN_CAP * MILLION
STAND_IN = Price(_RATE, _RATE, _RATE)
# The most tokens that an answer may have. A model gets the second once it has needed half of the first.
ANSWER_LIMIT, LONG_ANSWER_LIMIT = 16_000, 64_000


class Tokens(NamedTuple):
    """The size of one request and its answer."""

    prompt: int
    answer: int


class ExpectedCosts:
    """Prices requests by their size, corrected by what the same model's requests have really cost.

    A model that thinks before it answers can cost several times the usual, and only its answers show that.
    """

    def __init__(self, settings: Settings, earlier: Iterable[Call] = ()) -> None:
        self.prices: Mapping[Tier, Price | None] = prices_of(settings)
        self._models = {"strong": settings.model, "fast": settings.fast_model or settings.model}
        self._seen: dict[tuple[str | None, str | None], tuple[float, float]] = {}
        self._long_winded: set[tuple[str | None, str]] = set()
        self._counts_money = any(price and (price.input or price.output) for price in self.prices.values())
        answered = [call for call in earlier if call.input_tokens and call.role in USUAL_ANSWER]
        for tier, price in self.prices.items():
            for call in [call for call in answered if call.model == self._models[tier]][-CALLS_REMEMBERED:]:
                used = Tokens(call.input_tokens or 0, call.output_tokens or 0)
                self.charge(call.role, tier, used.prompt, used, None if price else call.cost_usd)

    @property
    def token_cap(self) -> TokenCap | None:
        """None if every model has a price."""
        flags: dict[str, str] = {}
        for tier, price in self.prices.items():
            if price is None:
                flags.setdefault(str(self._models[tier]), "--price" if tier == "strong" else "--fast-price")
        if not flags:
            return None
        shared = USUAL_BUDGET if self._counts_money else None
        return TokenCap(tokens=TOKEN_CAP, models=tuple(flags), flags=tuple(flags.values()), shared_with_usd=shared)

    def counted_at(self, tier: Tier) -> Price:
        return self.prices[tier] or STAND_IN

    def expected(self, role: str, tier: Tier, tokens_in: int, tokens_out: int = 0) -> float:
        """`tokens_out` is for an answer that will be longer than the role's usual one."""
        model, at, usual = self._models[tier], self.counted_at(tier), USUAL_ANSWER[role]
        paid, listed = self._seen.get((model, role)) or self._seen.get((model, None)) or (1, 1)
        return max(at.of(tokens_in, usual) * paid / listed, at.of(tokens_in, tokens_out) * min(paid / listed, 1))

    def answer_limit(self, role: str, tier: Tier) -> int:
        return LONG_ANSWER_LIMIT if (self._models[tier], role) in self._long_winded else ANSWER_LIMIT

    def is_measured(self, tier: Tier, role: str | None = None) -> bool:
        return (self._models[tier], role) in self._seen

    def charge(self, role: str, tier: Tier, tokens_in: int, used: Tokens, cost: float | None) -> float:
        """Learn from an answered request that was expected to have `tokens_in`, and return what it counts as."""
        model, at = self._models[tier], self.counted_at(tier)
        charged = at.of(*used)
        # Some gateways report a cost for a model with no known price. It counts if it uses up the budget sooner.
        if cost is not None and (self.prices[tier] or cost > charged):
            charged = cost
            self._counts_money |= cost > 0
        if used.answer > ANSWER_LIMIT / 2:
            self._long_winded.add((model, role))
        if charged and (listed := at.of(tokens_in, USUAL_ANSWER[role])):
            for key in ((model, role), (model, None)):
                paid_before, listed_before = self._seen.get(key, (0, 0))
                self._seen[key] = (paid_before + charged, listed_before + listed)
        return charged
