"""The one way to a model: cached, retried, limited and recorded."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

from prefect import task
from prefect.client.schemas.objects import State
from prefect.serializers import JSONSerializer
from pydantic_ai.exceptions import ModelAPIError

from vouched.schemas.errors import CannotRun, TransientModelFailure
from vouched.schemas.results import Call
from vouched.schemas.settings import Settings
from vouched.tasks.agents.failures import Unreachable, explain
from vouched.tasks.agents.models import NamedModel
from vouched.tasks.agents.question import A, Question, Tier
from vouched.tasks.agents.send import cache_key, send
from vouched.tasks.record.store import Record

RETRY_DELAYS = [1.0, 4.0, 10.0]
LONGEST_PAUSE = 120
PLAIN_JSON: JSONSerializer[Any] = JSONSerializer(object_encoder=None, object_decoder=None)


class Payer(NamedTuple):
    """Whom a call is for. The parser's and the analyst's calls serve many applications."""

    application_id: str | None = None
    applicant: str | None = None
    brief: str | None = None


def _is_transient(_task: Any, _run: Any, state: State[Any]) -> bool:
    return isinstance(state.data, TransientModelFailure)


@task(
    retries=len(RETRY_DELAYS),
    retry_jitter_factor=0.3,
    retry_condition_fn=_is_transient,
    cache_key_fn=lambda _, parameters: parameters["key"],
    persist_result=True,
    result_serializer=PLAIN_JSON,
)
async def call_agent(key: str, attempt: Callable[[], Awaitable[str]]) -> str:
    return await attempt()


class Gateway:
    """One for each run."""

    def __init__(self, models: dict[Tier, NamedModel], settings: Settings, record: Record, run_id: str) -> None:
        self.models, self.settings, self.record, self.run_id = models, settings, record, run_id
        self.cache = record.results / "cache"
        self._limit = asyncio.Semaphore(settings.concurrency)
        self._answers: dict[str, asyncio.Task[str]] = {}
        self._have_answered: set[str] = set()
        self._not_before = 0.0
        self.fatal: CannotRun | None = None

    async def ask(self, question: Question[A], payer: Payer) -> A:
        """Pairs that ask the same question share one call, also while it is in flight."""
        model = self.models[question.tier]
        key = cache_key(question, model)
        if key not in self._answers:
            self._answers[key] = asyncio.create_task(self._call(key, question, model, payer))
        return question.answer_type.model_validate_json(await self._answers[key])

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        """Keeps one HTTP client for each model, and at the end waits for calls whose application has
        already failed, so that what they cost is recorded."""
        async with AsyncExitStack() as clients:
            for model in self.models.values():
                await clients.enter_async_context(model.client)
            yield
            await asyncio.gather(*self._answers.values(), return_exceptions=True)

    async def _call(self, key: str, question: Question[A], model: NamedModel, payer: Payer) -> str:
        self._stop_if_fatal()
        _discard_unless_sound(self.cache / key, question)
        call = call_agent.with_options(
            name=question.role,
            task_run_name=f"{question.role}-{key[:8]}",
            result_storage=self.cache,
            retry_delay_seconds=RETRY_DELAYS,
        )
        try:
            return await call(key, lambda: self._attempt(question, model, payer))
        except Unreachable as error:
            if model.name in self._have_answered:
                raise
            self.fatal = self.fatal or CannotRun(error.message)
            raise self.fatal from None

    async def _attempt(self, question: Question[A], model: NamedModel, payer: Payer) -> str:
        async def meter(measured: dict[str, Any]) -> None:
            self._have_answered.add(model.name)
            call = Call(run_id=self.run_id, role=question.role, model=model.name, **payer._asdict(), **measured)
            await asyncio.to_thread(self.record.add_call, call)

        async with self._limit:
            await asyncio.sleep(self._not_before - time.monotonic())
            self._stop_if_fatal()
            try:
                return (await send(question, model, self.settings.timeout, meter)).model_dump_json()
            except Exception as error:  # A server's malformed reply can raise anything in its client library.
                failure = explain(error, question.role, model, self.settings.timeout)
                if isinstance(failure, CannotRun):
                    self.fatal = self.fatal or failure
                if isinstance(error, ModelAPIError) and error.retry_after:  # Prefect knows nothing of it.
                    self._not_before = time.monotonic() + min(error.retry_after, LONGEST_PAUSE)
        # Raised out here so that the provider's reply, which may quote a document, is not in Prefect's log.
        raise failure

    def _stop_if_fatal(self) -> None:
        if self.fatal:
            raise CannotRun(self.fatal.message)


def _discard_unless_sound(file: Path, question: Question[A]) -> None:
    """Prefect decodes a cached result with whatever serializer the file names, pickle included.

    The folder may be someone else's, or a crash may have torn the file, so it is checked first.
    """
    try:
        stored = json.loads(file.read_bytes())
        if stored["metadata"]["serializer"] != PLAIN_JSON.model_dump(mode="json"):
            raise ValueError("not plain JSON")
        question.answer_type.model_validate_json(json.loads(stored["result"]))
    except (OSError, ValueError, LookupError, TypeError):
        file.unlink(missing_ok=True)
