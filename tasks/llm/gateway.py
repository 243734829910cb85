"""The one way to a model, for every command: one budget, one retry policy and one cache.

Each kind of failure is retried in one place: an invalid answer in `send`, a rate limit in `Dispatcher`, and a server's
error or silence in `Gateway.call`.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic_ai.messages import ModelResponse

from vouched.reports import wording
from vouched.schemas.errors import CannotRun, InvalidAnswer, OutOfBudget, TransientModelFailure, VouchedError
from vouched.schemas.results import Call, Spend
from vouched.schemas.settings import Settings
from vouched.tasks.llm.cache import CacheEntry, cache_key
from vouched.tasks.llm.call_log import CallLog
from vouched.tasks.llm.dispatch import CallOwner, Dispatcher
from vouched.tasks.llm.failures import FormRefused, Unreachable, explain
from vouched.tasks.llm.models import NamedModel, connect
from vouched.tasks.llm.question import A, Question
from vouched.tasks.llm.send import Request, send
from vouched.tasks.llm.spend.budget import Budget, current_account
from vouched.tasks.llm.spend.limits import limit_of
from vouched.tasks.llm.spend.rates import ExpectedCosts
from vouched.tasks.store.answers import answer_file

R = TypeVar("R")
Attempt = Callable[[], Awaitable[str]]
"""Tries once to get an answer, as JSON."""

RETRY_DELAYS = [1.0, 4.0, 10.0]
# So many questions in a row that fail after all their retries mean that the server is down, and not unlucky.
MOST_FAILURES_IN_A_ROW = 10


class Gateway:
    """Answers a command's questions: from the cache if it can, and otherwise from a model, within the budget.

    Answers are cached in `results`. With no such folder, nothing is stored. `earlier` has the calls that count
    towards the monthly budget.
    """

    def __init__(
        self, settings: Settings, results: Path | None = None, log: CallLog | None = None, earlier: Sequence[Call] = ()
    ) -> None:
        self.settings, self.results, self.log, self.models = settings, results, log or CallLog(), connect(settings)
        self.limit = limit_of(settings, earlier, date.today())
        self.budget = Budget(self.limit.usd, ExpectedCosts(settings, earlier), may_send=settings.may_send)
        self.dispatcher = Dispatcher(settings, self.log, self.budget)
        self._answers: dict[str, asyncio.Task[str]] = {}
        self._failed_in_a_row: Counter[str] = Counter()
        self._understood: set[str] = set()
        self._prompted: set[str] = set()

    async def ask(self, question: Question[A], owner: CallOwner = CallOwner()) -> A:  # noqa: B008  (It is immutable.)
        """Pairs that ask the same question share one call, also while it is in flight."""
        if account := current_account.get():
            await self.budget.wait_for_turn(account)
        key = cache_key(question, self.models[question.tier])
        if key not in self._answers:
            self._answers[key] = asyncio.create_task(self._answer(key, question, owner))
        answer = question.answer_type.model_validate_json(await self._answers[key])
        if account:
            self.budget.count_answer(account, question.role)
        return answer

    def requests_left(self, owner: CallOwner) -> int:
        return self.dispatcher.requests_left(owner)

    def run(self, work: Awaitable[R]) -> R:
        """Do all of a command's asking, from outside an event loop. A failure says what has been spent."""

        async def while_connected() -> R:
            async with self.connected():
                return await work

        try:
            return asyncio.run(while_connected())
        except VouchedError as error:
            message = error.message
            if isinstance(error, OutOfBudget):
                cap = self.budget.rates.token_cap
                message += f" {cap.notice}" if cap else f" Raise {self.limit.flag}."
            raise CannotRun(f"{message} Spent so far: {wording.spent(Spend.of(self.log.calls))}.") from None

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        """Keeps one HTTP client for each model. At the end it waits for the calls of applications that have already
        failed, so that their cost is recorded."""
        async with AsyncExitStack() as clients:
            for model in self.models.values():
                await clients.enter_async_context(model.client)
            try:
                yield
            except BaseException:
                for answer in self._answers.values():
                    answer.cancel()
                raise
            finally:
                await asyncio.gather(*self._answers.values(), return_exceptions=True)
                await self.log.finish()

    async def call(self, question: Question[Any], owner: CallOwner, entry: CacheEntry, attempt: Attempt) -> str:
        """The cached answer, or a new one, which is then cached. In a run, a Prefect task does this."""
        if entry.answer:
            return entry.answer
        for delay in RETRY_DELAYS:
            try:
                return entry.save(await attempt())
            except TransientModelFailure:
                await asyncio.sleep(delay)
        return entry.save(await attempt())

    async def _answer(self, key: str, question: Question[Any], owner: CallOwner) -> str:
        model = self.models[question.tier]
        file = self.results and answer_file(self.results, key, owner.applicant_id, owner.applicant, owner.brief)
        entry = CacheEntry(file, question)
        if not entry.answer:
            self.dispatcher.refuse_if_stopped(model)
        try:
            answer = await self.call(question, owner, entry, partial(self._attempt, question, owner, entry))
        except VouchedError as error:
            entry.discard_reply()
            if isinstance(error, Unreachable) and model.name not in self.dispatcher.reached:
                raise self.log.stop(CannotRun(error.message)) from None
            if isinstance(error, TransientModelFailure):
                self._failed_in_a_row[model.name] += 1
                if self._failed_in_a_row[model.name] >= MOST_FAILURES_IN_A_ROW:
                    cause = f"Nothing more was sent after {MOST_FAILURES_IN_A_ROW} failures in a row. {error.message}"
                    self.dispatcher.given_up.setdefault(model.name, cause)
            raise
        if file and file.exists():  # On a full disk the reply is all that there is.
            entry.discard_reply()
        return answer

    async def _attempt(self, question: Question[Any], owner: CallOwner, entry: CacheEntry) -> str:
        """A server that refuses or ignores schemas is asked in the prompt from then on."""
        model = self.models[question.tier]
        if model.name not in self._prompted:
            try:
                return await self._send(question, model, owner, entry)
            except (FormRefused, InvalidAnswer) as failure:
                is_ignored = model.is_self_hosted and model.name not in self._understood
                if self.settings.output_mode == "auto" and (isinstance(failure, FormRefused) or is_ignored):
                    self._prompted.add(model.name)
                elif isinstance(failure, FormRefused):
                    raise self.log.stop(CannotRun(failure.message)) from None
                else:
                    raise
        return await self._send(question, replace(model, output_mode="prompted"), owner, entry)

    async def _send(self, question: Question[A], model: NamedModel, owner: CallOwner, entry: CacheEntry) -> str:
        async def dispatch(request: Request) -> ModelResponse:
            return entry.keep_reply(entry.take_reply() or await self.dispatcher.send(question, model, owner, request))

        try:
            answer = await send(question, model, self.settings.retries_of(question.role), dispatch)
        except VouchedError:
            raise
        except Exception as error:  # A server's malformed reply can raise anything in its client library.
            failure = explain(error, question.role, model)
        else:
            self._understood.add(model.name)
            self._failed_in_a_row[model.name] = 0
            return answer.model_dump_json()
        # Raised out here so that the provider's reply, which may quote a document, is not in Prefect's log.
        raise self.log.stop(failure) if isinstance(failure, CannotRun) else failure
