"""A run's calls to models, each as a Prefect task that is cached and retried."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from datetime import date
from pathlib import Path
from typing import Any

from prefect import task
from prefect.client.schemas.objects import State
from prefect.serializers import JSONSerializer
from pydantic_ai.messages import ModelResponse

from vouched.flows.arrivals import PendingReply
from vouched.flows.call_log import RecordedCalls
from vouched.flows.runtime import progress
from vouched.schemas.errors import TransientModelFailure, VouchedError
from vouched.schemas.settings import Settings
from vouched.tasks.draft.plans import ample_passes, usual_passes
from vouched.tasks.llm import caller
from vouched.tasks.llm.caller import Caller
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.models import NamedModel, connect
from vouched.tasks.llm.question import A, Question
from vouched.tasks.llm.send import Request
from vouched.tasks.llm.spend.budget import Budget, current_account
from vouched.tasks.llm.spend.limits import limit_of
from vouched.tasks.llm.spend.rates import ExpectedCosts
from vouched.tasks.store.answers import adopt_older_answer, answers_folder
from vouched.tasks.store.record import Record

PLAIN_JSON: JSONSerializer[Any] = JSONSerializer(object_encoder=None, object_decoder=None)
# Applications under way for each request that may be in flight: enough to keep every slot busy to the end.
RUNNING_PER_SLOT = 4

_arrival: ContextVar[PendingReply] = ContextVar("arrival")


def _is_transient(_task: Any, _run: Any, state: State[Any]) -> bool:
    return isinstance(state.data, TransientModelFailure)


@task(
    retries=len(caller.RETRY_DELAYS),
    retry_jitter_factor=0.3,
    retry_condition_fn=_is_transient,
    cache_key_fn=lambda _, parameters: parameters["key"],
    persist_result=True,
    result_serializer=PLAIN_JSON,
)
async def call_agent(key: str, attempt: Callable[[], Awaitable[str]]) -> str:
    return await attempt()


class Gateway(Caller):
    """One for each run."""

    def __init__(self, settings: Settings, record: Record, run_id: str) -> None:
        earlier = record.calls()
        self.limit = limit_of(settings, earlier, date.today())
        passes = usual_passes(settings), ample_passes(settings)
        self.budget = Budget(
            self.limit.usd, ExpectedCosts(settings, earlier), *passes, RUNNING_PER_SLOT * settings.concurrency
        )
        self.record, self.calls = record, RecordedCalls(record, earlier, lambda cause: self.dispatcher.stop(cause))
        super().__init__(connect(settings), settings, self.calls, run_id, self.budget)

    async def ask(self, question: Question[A], owner: CallOwner = CallOwner()) -> A:  # noqa: B008  (It is immutable.)
        account = current_account.get()
        await self.budget.wait_for_turn(account)
        answer = await super().ask(question, owner)
        self.budget.note_answer(account, question.role)
        return answer

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        try:
            async with super().connected():
                yield
        finally:
            await self.calls.finish()

    async def _with_retries(self, key: str, question: Question[A], owner: CallOwner) -> str:
        cache = answers_folder(self.record.results, owner.applicant_id)
        adopt_older_answer(self.record.results, key, owner.applicant, cache)
        _discard_unless_sound(cache / key, question)
        if not (cache / key).exists():
            self.dispatcher.refuse_if_stopped(self.models[question.tier])
        account = current_account.get()
        nth = account.answered[question.role] + 1
        call = call_agent.with_options(
            name=question.role,
            task_run_name=f"{question.role}{f' {nth}' * (nth > 1)} for application {account.number}".replace("_", " "),
            result_storage=cache,
            retry_delay_seconds=caller.RETRY_DELAYS,
        )
        _arrival.set(arrival := PendingReply(cache / key))
        try:
            answer = await call(key, lambda: self._attempt(question, owner))
        except VouchedError:
            arrival.discard()
            raise
        if (cache / key).exists():  # Prefect goes on if it cannot write it.
            arrival.discard()
        progress.answered(question.role, " with ".join(filter(None, [owner.applicant, owner.brief])), answer)
        return answer

    async def _request(
        self, question: Question[A], model: NamedModel, owner: CallOwner, request: Request
    ) -> ModelResponse:
        arrival = _arrival.get()
        response = arrival.take_left() or await super()._request(question, model, owner, request)
        arrival.keep(response)
        return response


def _discard_unless_sound(file: Path, question: Question[A]) -> None:
    """Prefect decodes a cached result with whatever serializer the file names, pickle included.

    The folder may be someone else's, or a crash may have torn the file, so it is checked first.
    """
    try:
        stored = json.loads(file.read_bytes())
        if stored["metadata"]["serializer"] != PLAIN_JSON.model_dump(mode="json"):
            raise ValueError("not plain JSON")
        answer = question.answer_type.model_validate_json(json.loads(stored["result"]))
        if question.is_strict and question.problems(answer):
            raise ValueError("not an answer to this question")
    except (OSError, ValueError, LookupError, TypeError):
        file.unlink(missing_ok=True)
