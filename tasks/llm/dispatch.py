"""One request on its way out: it waits for a slot and for its money, is timed, and leaves a row of `calls`."""

import asyncio
import time
from collections import Counter
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple, Protocol

from pydantic_ai.exceptions import ModelAPIError, ModelRateLimitError
from pydantic_ai.messages import ModelResponse

from vouched.schemas.errors import CannotRun, ModelFailure, Outage, OutOfBudget, VouchedError
from vouched.schemas.results import Call
from vouched.schemas.settings import Settings
from vouched.tasks.llm import throttle
from vouched.tasks.llm.context import cut_at
from vouched.tasks.llm.failures import MAYBE_CHARGED, explain, outcome_of, refuses_the_cap, was_sent
from vouched.tasks.llm.models import NamedModel
from vouched.tasks.llm.question import Question
from vouched.tasks.llm.send import Request
from vouched.tasks.llm.spend.budget import Budget, Reservation
from vouched.tasks.llm.spend.prices import Price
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


class CallLog(Protocol):
    def announce(self, call: Call) -> None:
        """Before the request is sent. If this raises, it is not."""

    def enter(self, call: Call) -> None: ...

    def withdraw(self, call: Call) -> None:
        """It could not be sent after all."""


class Dispatcher:
    def __init__(self, settings: Settings, log: CallLog, run_id: str, budget: Budget | None) -> None:
        self.settings, self.log, self.run_id, self.budget = settings, log, run_id, budget
        self.fatal: CannotRun | None = None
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

    def stop(self, cause: CannotRun) -> None:
        self.fatal = self.fatal or cause

    def refuse_if_stopped(self, model: NamedModel) -> None:
        if self.fatal:
            raise CannotRun(self.fatal.message)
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
        for _ in throttle.PAUSES:
            with suppress(ModelRateLimitError, _WrongCap):
                return await self._once(question, model, owner, request)
        while True:  # Each wrong cap rules that cap out, so this ends.
            with suppress(_WrongCap):
                return await self._once(question, model, owner, request)

    async def _once(
        self, question: Question[Any], model: NamedModel, owner: CallOwner, request: Request
    ) -> ModelResponse:
        self.refuse_if_stopped(model)
        place = self._places.setdefault(hash(question.prompt), len(self._places))  # A retry keeps its place.
        async with self._throttle.slot(place), self._money_for(question, place) as hold:
            self.refuse_if_stopped(model)
            whose = {"run_id": self.run_id, "role": question.role, "model": model.name, **owner._asdict()}
            call = Call(**whose, started_at=datetime.now(UTC), seconds=0, outcome="interrupted")
            call, cap = call.having(expected_usd=hold.expected_usd), hold.most_tokens
            if cap and self._would_refuse(model, cap, question):
                cap = None  # The model stops sooner by itself.
            self.log.announce(call)
            sent_at = time.monotonic()
            try:
                # pydantic-ai's own `request_timeout` would cancel this from outside, past the code that records it.
                async with asyncio.timeout(self.settings.timeout):
                    response = await request(cap)
            except Exception as error:
                if was_sent(error):
                    self.reached.add(model.name)
                    call = call.having(seconds=time.monotonic() - sent_at, outcome=outcome_of(error))
                    hold.cost = None if call.outcome in MAYBE_CHARGED else 0.0
                    self.log.enter(call if hold.cost is None else call.having(expected_usd=None))
                else:
                    self.log.withdraw(call)
                if cap and cap > CAP_THAT_ANY_MODEL_TAKES and refuses_the_cap(error):
                    self._refused_caps.add((model.name, cap, question.tokens if call.outcome == "too_long" else 0))
                    raise _WrongCap from None
                self._heed(error, question.role, model, sent_at)
                raise
            self.reached.add(model.name)
            self._throttle.speed_up()
            price = self.budget.rates.prices[question.tier] if self.budget else None
            used = hold.used = tokens_used(response, question.tokens + self._answered_tokens[place])
            self._answered_tokens[place] += answer_tokens(response)
            hold.cost = _cost(response, price)
            if price and hold.cost is None:
                call = call.having(expected_usd=price.of(*used))
            self.log.enter(_measured(call, response, time.monotonic() - sent_at, hold.cost))
        if cap and _was_cut_by(cap, response, used):
            if hold.takes_all_left:
                raise OutOfBudget
            if cap == ANSWER_LIMIT:  # The budget now knows to set aside more.
                raise _WrongCap
        if model.is_self_hosted and (size := cut_at(response, question.tokens)):
            raise ModelFailure(
                f"The {question.role} failed: {model.host} cut the prompt at {size:,} tokens. Give {model.name} a "
                "larger context: OLLAMA_CONTEXT_LENGTH for Ollama, --ctx-size for llama.cpp."
            )
        return response

    def _would_refuse(self, model: NamedModel, cap: int, question: Question[Any]) -> bool:
        return any(
            name == model.name and cap >= refused and question.tokens >= size
            for name, refused, size in self._refused_caps
        )

    def _money_for(self, question: Question[Any], place: int) -> AbstractAsyncContextManager[Reservation]:
        if self.budget is None:
            return nullcontext(Reservation())
        uncounted = dense_tokens(question.prompt) + self._answered_tokens[place]
        return self.budget.hold(question.role, question.tier, question.tokens, uncounted)

    def _heed(self, error: Exception, role: str, model: NamedModel, sent_at: float) -> None:
        """What a failure means for the other requests, settled before its slot goes to one of them."""
        failure: VouchedError = explain(error, role, model, self.settings.timeout)
        wait = error.retry_after if isinstance(error, ModelAPIError) else None
        if isinstance(failure, CannotRun):
            self.stop(failure)
        elif wait and wait > LONGEST_PAUSE:
            self.given_up[model.name] = f"{model.host} asks for a pause of {wait / 60:,.0f} minutes. Run again later."
        elif isinstance(error, ModelRateLimitError):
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


def _cost(response: ModelResponse, price: Price | None) -> float | None:
    usage = response.usage
    if not (price and price.is_given):
        if usage.cost is not None:
            return float(usage.cost)
        with suppress(LookupError, ValueError):
            if usage.total_tokens:
                return float(response.cost().total_price)
    # A server may answer under another name than the one that has the price.
    return (
        price.of(usage.input_tokens, usage.output_tokens, usage.cache_read_tokens)
        if price and usage.total_tokens
        else None
    )
