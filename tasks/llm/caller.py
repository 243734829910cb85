"""The one way to a model: it picks the model, shares answers, and decides what a failed question means.

Each kind of failure is retried in one place: an invalid answer in `send`, a rate limit in `Dispatcher`, and a server's
error or silence in `_with_retries`.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial

from pydantic_ai.messages import ModelResponse

from vouched.schemas.errors import CannotRun, InvalidAnswer, TransientModelFailure, VouchedError
from vouched.schemas.results import Call
from vouched.schemas.settings import Settings, Tier
from vouched.tasks.llm.dispatch import CallLog, CallOwner, Dispatcher
from vouched.tasks.llm.failures import FormRefused, Unreachable, explain
from vouched.tasks.llm.models import NamedModel
from vouched.tasks.llm.question import A, Question
from vouched.tasks.llm.send import Request, cache_key, send
from vouched.tasks.llm.spend.budget import Budget

RETRY_DELAYS = [1.0, 4.0, 10.0]
# So many questions in a row that fail after all their retries mean that the server is down, and not unlucky.
MOST_FAILURES_IN_A_ROW = 10


class _Listener:
    """For a command that only adds up its calls."""

    def __init__(self, enter: Callable[[Call], None]) -> None:
        self.enter = enter
        self.announce = self.withdraw = lambda call: None


class Caller:
    """By itself it serves the commands that do not start Prefect, and keeps no answer beyond its own life."""

    def __init__(
        self,
        models: dict[Tier, NamedModel],
        settings: Settings,
        log: CallLog | Callable[[Call], None],
        run_id: str = "",
        budget: Budget | None = None,
    ) -> None:
        self.models, self.settings = models, settings
        self.dispatcher = Dispatcher(settings, _Listener(log) if callable(log) else log, run_id, budget)
        self._answers: dict[str, asyncio.Task[str]] = {}
        self._failed_in_a_row: Counter[str] = Counter()
        self._understood: set[str] = set()
        self._prompted: set[str] = set()

    @property
    def fatal(self) -> CannotRun | None:
        return self.dispatcher.fatal

    async def ask(self, question: Question[A], owner: CallOwner = CallOwner()) -> A:  # noqa: B008  (It is immutable.)
        """Pairs that ask the same question share one call, also while it is in flight."""
        key = cache_key(question, self.models[question.tier])
        if key not in self._answers:
            self._answers[key] = asyncio.create_task(self._answer(key, question, owner))
        return question.answer_type.model_validate_json(await self._answers[key])

    def requests_left(self, owner: CallOwner) -> int:
        return self.dispatcher.requests_left(owner)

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

    async def _answer(self, key: str, question: Question[A], owner: CallOwner) -> str:
        name = self.models[question.tier].name
        try:
            return await self._with_retries(key, question, owner)
        except TransientModelFailure as error:
            if isinstance(error, Unreachable) and name not in self.dispatcher.reached:
                self.dispatcher.stop(CannotRun(error.message))
                raise CannotRun(error.message) from None
            self._failed_in_a_row[name] += 1
            if self._failed_in_a_row[name] >= MOST_FAILURES_IN_A_ROW:
                cause = f"Nothing more was sent after {MOST_FAILURES_IN_A_ROW} failures in a row. {error.message}"
                self.dispatcher.given_up.setdefault(name, cause)
            raise

    async def _with_retries(self, key: str, question: Question[A], owner: CallOwner) -> str:
        for delay in RETRY_DELAYS:
            try:
                return await self._attempt(question, owner)
            except TransientModelFailure:
                await asyncio.sleep(delay)
        return await self._attempt(question, owner)

    async def _attempt(self, question: Question[A], owner: CallOwner) -> str:
        """A server that refuses or ignores schemas is asked in the prompt from then on."""
        model = self.models[question.tier]
        if model.name not in self._prompted:
            try:
                return await self._send(question, model, owner)
            except (FormRefused, InvalidAnswer) as failure:
                is_ignored = model.is_self_hosted and model.name not in self._understood
                if self.settings.output_mode == "auto" and (isinstance(failure, FormRefused) or is_ignored):
                    self._prompted.add(model.name)
                elif isinstance(failure, FormRefused):
                    self.dispatcher.stop(CannotRun(failure.message))
                    raise CannotRun(failure.message) from None
                else:
                    raise
        return await self._send(question, replace(model, output_mode="prompted"), owner)

    async def _send(self, question: Question[A], model: NamedModel, owner: CallOwner) -> str:
        timeout, retries = self.settings.timeout, self.settings.retries_of(question.role)
        try:
            answer = await send(question, model, timeout, retries, partial(self._request, question, model, owner))
        except VouchedError:
            raise
        except Exception as error:  # A server's malformed reply can raise anything in its client library.
            failure = explain(error, question.role, model, timeout)
        else:
            self._understood.add(model.name)
            self._failed_in_a_row[model.name] = 0
            return answer.model_dump_json()
        if isinstance(failure, CannotRun):
            self.dispatcher.stop(failure)
        # Raised out here so that the provider's reply, which may quote a document, is not in Prefect's log.
        raise failure

    async def _request(
        self, question: Question[A], model: NamedModel, owner: CallOwner, request: Request
    ) -> ModelResponse:
        return await self.dispatcher.send(question, model, owner, request)
