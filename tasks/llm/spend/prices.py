"""What a model charges, known before anything is sent."""

from typing import NamedTuple

from genai_prices import Usage, calc_price

from vouched.schemas.errors import CannotRun
from vouched.schemas.settings import Settings, Tier

MILLION = 1_000_000
FLEX_SHARE = 0.5  # Of the listed price.
CACHE_WRITE_EXTRA = 0.25  # Of the input price, for tokens that a provider writes to its cache.


class Price(NamedTuple):
    """A model's price, in USD per million tokens."""

    input: float
    output: float
    cached: float
    is_given: bool = False
    """The user's own, which counts before any other, and is not lowered for the flex tier."""

    def of(self, tokens_in: float, tokens_out: float, cached: float = 0, written: float = 0) -> float:
        """`cached` and `written` are the parts of `tokens_in` that the provider's cache supplied and stored."""
        uncached = tokens_in - cached + written * CACHE_WRITE_EXTRA
        return (uncached * self.input + cached * self.cached + tokens_out * self.output) / MILLION


def prices_of(settings: Settings) -> dict[Tier, Price | None]:
    """Refuses a budget that was asked for and could not be kept."""
    if not settings.model:
        return {}
    strong = _price_of(settings.model, settings.price, settings)
    is_one_model = settings.fast_model in (None, settings.model) and not settings.fast_price
    fast = strong if is_one_model else _price_of(settings.fast_model or settings.model, settings.fast_price, settings)
    if settings.budget is not None or settings.monthly_budget is not None:
        for price, name, flag in ((strong, settings.model, "--price"), (fast, settings.fast_model, "--fast-price")):
            if price is None:
                raise CannotRun(
                    f"The price of {name} is not known, so a budget cannot be kept. Give it as {flag} IN,OUT, in USD "
                    f"per million tokens. For a model that costs nothing, give {flag} 0,0."
                )
    return {"strong": strong, "fast": fast}


def _price_of(name: str, given: str | None, settings: Settings) -> Price | None:
    if given:
        tokens_in, tokens_out, *cached = map(float, given.split(","))
        return Price(tokens_in, tokens_out, cached[0] if cached else tokens_in, is_given=True)
    provider, _, model = name.partition(":")
    try:
        # Few tokens, since some models charge more for long prompts.
        listed = calc_price(Usage(input_tokens=1000, output_tokens=1000), model, provider_id=provider)
    except LookupError:
        return None
    scale = 1000 * (FLEX_SHARE if settings.uses_flex(name) else 1)
    tokens_in, tokens_out = float(listed.input_price) * scale, float(listed.output_price) * scale
    return Price(tokens_in, tokens_out, tokens_in)
