"""The limit on a run's tokens, which stands in for the budget when a model has no known price."""

from vouched.schemas.base import FrozenModel


class TokenCap(FrozenModel):
    """How many tokens a run may use of the models that have no known price, and how to tell the user."""

    tokens: int
    """Those of prompts and of answers, together."""
    models: tuple[str, ...]
    flags: tuple[str, ...]
    """The flags that would give those models a price."""
    shared_with_usd: float | None = None
    """The run's budget, if some of its requests do have a cost. Money and tokens then use up the same allowance."""

    @property
    def rule(self) -> str:
        """The limit, as a sentence without its full stop."""
        rule = f"a run may use at most {self.tokens:,} tokens of {' and '.join(self.models)}, whose price is not known"
        if self.shared_with_usd is None:
            return rule
        return f"{rule}, or spend ${self.shared_with_usd:g}, or a share of each"

    @property
    def remedy(self) -> str:
        priced, free = (" ".join(f"{flag} {price}" for flag in self.flags) for price in ("IN,OUT", "0,0"))
        return f"Give the price with {priced}. If it costs nothing, {free} lifts the cap."

    @property
    def notice(self) -> str:
        return f"Token cap: {self.rule}. {self.remedy}"
