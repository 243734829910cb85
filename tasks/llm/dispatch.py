"""Where a request is paid for: it waits for a slot and for its money, is timed, and leaves a row of `calls`."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pydantic_ai.exceptions import ModelAPIError, ModelRateLimitError
from pydantic_ai.messages import ModelResponse

from vouched.schemas.errors import CannotRun, ModelFailure, Outage, OutOfBudget
from vouched.schemas.results import Call
from vouched.schemas.settings import Settings
from vouched.tasks.llm import throttle
from vouched.tasks.llm.call_log import CallLog
from vouched.tasks.llm.failures import MAYBE_CHARGED, TOO_BIG, explain, outcome_of, refuses_the_cap, was_sent
from vouched.tasks.llm.models import NamedModel
from vouched.tasks.llm.question import Question
from vouched.tasks.llm.send import Request
from vouched.tasks.llm.spend.budget import Budget
from vouched.tasks.llm.spend.prices import FLEX_SHARE, Price
from vouched.tasks.llm.spend.rates import ANSWER_LIMIT, Tokens
from vouched.tasks.llm.token_counts import answer_tokens, dense_tokens, tokens_used

LONGEST_PAUSE = 900
CAP_THAT_ANY_MODEL_TAKES = 4096


class _WrongCap(Exception):
    """The limit on the answer's length was refused or too low, so the request is sent again with another."""


class CallOwner(NamedTuple):
    """Whom a call is for. The parser's and the analyst's calls serve many applications."""

    application_id: str | None = None
    applicant: str | None = None
    brief: str | None = None
    applicant_id: str | None = None


class Dispatcher:
    """Sends requests within the limits of money and speed, and logs what each one cost."""

    def __init__(self, settings: Settings, log: CallLog, budget: Budget) -> None:
        self.settings, self.log, self.budget = settings, log, budget
        self.given_up: dict[str, str] = {}
        """Why nothing more is sent to a model in this run, by its name."""
        self.reached: set[str] = set()
        self._throttle = throttle.Throttle(settings.concurrency)
        self._refused_caps: set[tuple[str, int, int]] = set()
        """A model's name, a cap that it refused, and the size of prompt from which it does so."""
        self._answered_tokens: Counter[int] = Counter()
        """By a question's place. A correction sends the earlier answers along with the prompt."""
        self._places: dict[int, int] = {}
        self._sent: Counter[str | None] = Counter()

    def requests_left(self, owner: CallOwner) -> int:
        return self.settings.request_limit - (self._sent[owner.application_id] if owner.application_id else 0)

    def refuse_if_stopped(self, model: NamedModel) -> None:
        if self.log.fatal:
            raise CannotRun(self.log.fatal.message)
        if cause := self.given_up.get(model.name):
            raise Outage(cause)

    async def send(
        self, question: Question[Any], model: NamedModel, owner: CallOwner, request: Request
    ) -> ModelResponse:
        """Retries a rate limit or a wrong cap on the answer's length, and nothing else."""
        if self.requests_left(owner) <= 0:
            limit = self.settings.request_limit
            raise ModelFailure(
                f"The {question.role} was not asked: all {limit} requests are used. See --request-limit."
            )
        self._sent[owner.application_id] += 1
        pauses_left = len(throttle.PAUSES)
        while True:
            try:
                return await self._once(question, model, owner, request)
            except _WrongCap:  # Each wrong cap rules that cap out, so this ends.
                continue
            except ModelRateLimitError as error:
                if outcome_of(error) != "rate_limited" or not pauses_left:
                    raise
                pauses_left -= 1

    async def _once(
        self, question: Question[Any], model: NamedModel, owner: CallOwner, request: Request
    ) -> ModelResponse:
        self.refuse_if_stopped(model)
        place = self._places.setdefault(hash(question.prompt), len(self._places))  # A retry keeps its place.
        uncounted = dense_tokens(question.prompt) + self._answered_tokens[place]
        money = self.budget.reserve(question.role, question.tier, question.tokens, uncounted)
        async with self._throttle.slot(place), money as reservation:
            self.refuse_if_stopped(model)
            whose = {"run_id": self.log.run_id, "role": question.role, "model": model.name, **owner._asdict()}
            call = Call(**whose, started_at=datetime.now(UTC), seconds=0, outcome="interrupted")
            call, cap = call.having(expected_usd=reservation.expected_usd), reservation.most_tokens
            if cap and self._would_refuse(model, cap, question):
                cap = None  # The model stops sooner by itself.
            self.log.announce(call)
            sent_at = time.monotonic()
            try:
                # pydantic-ai's own `request_timeout` would cancel this from outside, past the code that records it.
                async with asyncio.timeout(model.timeout):
                    response = await request(cap)
            except Exception as error:
                if was_sent(error):
                    self.reached.add(model.name)
                    call = call.having(seconds=time.monotonic() - sent_at, outcome=outcome_of(error))
                    reservation.cost = None if call.outcome in MAYBE_CHARGED else 0.0
                    self.log.add(call if reservation.cost is None else call.having(expected_usd=None))
                else:
                    self.log.withdraw(call)
                if cap and cap > CAP_THAT_ANY_MODEL_TAKES and refuses_the_cap(error):
                    self._refused_caps.add((model.name, cap, question.tokens if call.outcome in TOO_BIG else 0))
                    raise _WrongCap from None
                self._slow_or_stop(error, question.role, model, sent_at)
                raise
            self.reached.add(model.name)
            self._throttle.speed_up()
            price = self.budget.rates.prices[question.tier]
            used = reservation.used = tokens_used(response, question.tokens + self._answered_tokens[place])
            self._answered_tokens[place] += answer_tokens(response)
            reservation.cost = _cost(response, price, model)
            if price and reservation.cost is None:
                call = call.having(expected_usd=price.of(*used))
            self.log.add(_measured(call, response, time.monotonic() - sent_at, reservation.cost))
        if cap and _was_cut_by(cap, response, used):
            if reservation.takes_all_left:
                self.budget.has_refused_a_request = True
                raise OutOfBudget
            if cap == ANSWER_LIMIT:  # The budget now knows to set aside more.
                raise _WrongCap
        return response

    def _would_refuse(self, model: NamedModel, cap: int, question: Question[Any]) -> bool:
        return any(
            name == model.name and cap >= refused and question.tokens >= size
            for name, refused, size in self._refused_caps
        )

    def _slow_or_stop(self, error: Exception, role: str, model: NamedModel, sent_at: float) -> None:
        """What a failure means for the other requests, settled before its slot goes to one of them."""
        failure = explain(error, role, model)
        wait = error.retry_after if isinstance(error, ModelAPIError) else None
        if isinstance(failure, CannotRun):
            self.log.stop(failure)
        elif wait and wait > LONGEST_PAUSE:
            self.given_up[model.name] = f"{model.host} asks for a pause of {wait / 60:,.0f} minutes. Run again later."
        elif outcome_of(error) == "rate_limited":
            if not self._throttle.slow_down(sent_at, wait):
                self.given_up[model.name] = f"{model.host} still reports a rate limit after pauses. Run again later."
        elif wait:
            self._throttle.pause(wait)


def _was_cut_by(cap: int, response: ModelResponse, used: Tokens) -> bool:
    """An answer that ends well short of the cap was cut by the model's context. An estimated count gets more slack."""
    share = 0.9 if response.usage.output_tokens else 0.5
    return response.finish_reason == "length" and used.answer > cap * share


def _measured(call: Call, response: ModelResponse, seconds: float, cost: float | None) -> Call:
    usage = response.usage
    tokens = {"input_tokens": usage.input_tokens, "output_tokens": usage.output_tokens}
    return call.having(**tokens, cached_tokens=usage.cache_read_tokens, cost_usd=cost, seconds=seconds, outcome="ok")


def _cost(response: ModelResponse, price: Price | None, model: NamedModel) -> float | None:
    """By the user's price, or else as the server reports it, or else by the price list."""
    usage = response.usage
    if not (price and price.is_given):
        if usage.cost is not None:
            return float(usage.cost)
        with suppress(LookupError, ValueError):
            if usage.total_tokens:
                # A provider may serve a request on its usual tier although flex was asked for.
                is_flex = model.is_flex and (response.provider_details or {}).get("service_tier", "flex") == "flex"
                return float(response.cost().total_price) * (FLEX_SHARE if is_flex else 1)
    if price and usage.total_tokens:  # A server may answer under another name than the one that has the price.
        return price.of(usage.input_tokens, usage.output_tokens, usage.cache_read_tokens, usage.cache_write_tokens)
    return None
