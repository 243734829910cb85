"""The one way to a model: it picks the model, limits the requests and records each."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, NamedTuple

from pydantic_ai.exceptions import ModelAPIError

from vouched.schemas.errors import CannotRun, ModelFailure, TransientModelFailure, VouchedError
from vouched.schemas.results import Call
from vouched.schemas.settings import Settings
from vouched.tasks.agents.failures import Unreachable, explain
from vouched.tasks.agents.models import NamedModel
from vouched.tasks.agents.question import A, Question, Tier
from vouched.tasks.agents.send import Meter, cache_key, send

RETRY_DELAYS = [1.0, 4.0, 10.0]
LONGEST_PAUSE = 120


class Payer(NamedTuple):
    """Whom a call is for. The parser's and the analyst's calls serve many applications."""

    application_id: str | None = None
    applicant: str | None = None
    brief: str | None = None


class Caller:
    """By itself it serves the commands that do not start Prefect, and keeps no answer beyond its own life."""

    def __init__(
        self, models: dict[Tier, NamedModel], settings: Settings, record: Callable[[Call], None], run_id: str = ""
    ) -> None:
        self.models, self.settings, self.run_id = models, settings, run_id
        self.fatal: CannotRun | None = None
        self._record = record
        self._limit = asyncio.Semaphore(settings.concurrency)
        self._answers: dict[str, asyncio.Task[str]] = {}
        self._sent: Counter[str | None] = Counter()
        self._have_answered: set[str] = set()
        self._not_before = 0.0

    async def ask(self, question: Question[A], payer: Payer = Payer()) -> A:  # noqa: B008  (It is immutable.)
        """Pairs that ask the same question share one call, also while it is in flight."""
        key = cache_key(question, self.models[question.tier])
        if key not in self._answers:
            self._answers[key] = asyncio.create_task(self._with_retries(key, question, payer))
        try:
            return question.answer_type.model_validate_json(await self._answers[key])
        except Unreachable as error:
            if self.models[question.tier].name in self._have_answered:
                raise
            self.fatal = self.fatal or CannotRun(error.message)
            raise self.fatal from None

    def requests_left(self, payer: Payer) -> int:
        return self.settings.request_limit - (self._sent[payer.application_id] if payer.application_id else 0)

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        """Keeps one HTTP client for each model. At the end it waits for the calls of applications that have already
        failed, so that their cost is recorded."""
        async with AsyncExitStack() as clients:
            for model in self.models.values():
                await clients.enter_async_context(model.client)
            yield
            await asyncio.gather(*self._answers.values(), return_exceptions=True)

    async def _with_retries(self, key: str, question: Question[A], payer: Payer) -> str:
        for delay in RETRY_DELAYS:
            try:
                return await self._attempt(question, payer)
            except TransientModelFailure:
                await asyncio.sleep(delay)
        return await self._attempt(question, payer)

    async def _attempt(self, question: Question[A], payer: Payer) -> str:
        model, timeout = self.models[question.tier], self.settings.timeout
        async with self._limit:
            await asyncio.sleep(self._not_before - time.monotonic())
            self._stop_if_fatal()
            try:
                retries = self.settings.retries_of(question.role)
                return (await send(question, model, timeout, retries, self._meter(question, payer))).model_dump_json()
            except VouchedError:
                raise
            except Exception as error:  # A server's malformed reply can raise anything in its client library.
                failure = explain(error, question.role, model, timeout)
                if isinstance(failure, CannotRun):
                    self.fatal = self.fatal or failure
                if isinstance(error, ModelAPIError) and error.retry_after:  # Prefect knows nothing of it.
                    self._not_before = time.monotonic() + min(error.retry_after, LONGEST_PAUSE)
        # Raised out here so that the provider's reply, which may quote a document, is not in Prefect's log.
        raise failure

    def _meter(self, question: Question[A], payer: Payer) -> Meter:
        model = self.models[question.tier]

        def admit() -> None:
            if self.requests_left(payer) <= 0:
                limit = self.settings.request_limit
                raise ModelFailure(
                    f"The {question.role} was not asked: all {limit} requests are used. See --request-limit."
                )
            self._sent[payer.application_id] += 1

        async def report(measured: dict[str, Any]) -> None:
            self._have_answered.add(model.name)
            call = Call(run_id=self.run_id, role=question.role, model=model.name, **payer._asdict(), **measured)
            await asyncio.to_thread(self._record, call)

        return Meter(admit, report)

    def _stop_if_fatal(self) -> None:
        if self.fatal:
            raise CannotRun(self.fatal.message)
