"""A run's calls to models, each as a Prefect task that is cached and retried."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from prefect import task
from prefect.client.schemas.objects import State
from prefect.serializers import JSONSerializer

from vouched.flows import progress
from vouched.schemas.errors import TransientModelFailure
from vouched.schemas.settings import Settings
from vouched.tasks.agents import caller
from vouched.tasks.agents.caller import Caller, Payer
from vouched.tasks.agents.models import NamedModel
from vouched.tasks.agents.question import A, Question, Tier
from vouched.tasks.record.store import Record

PLAIN_JSON: JSONSerializer[Any] = JSONSerializer(object_encoder=None, object_decoder=None)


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

    def __init__(self, models: dict[Tier, NamedModel], settings: Settings, record: Record, run_id: str) -> None:
        super().__init__(models, settings, record.add_call, run_id)
        self.cache = record.results / "cache"

    async def _with_retries(self, key: str, question: Question[A], payer: Payer) -> str:
        self._stop_if_fatal()
        _discard_unless_sound(self.cache / key, question)
        call = call_agent.with_options(
            name=question.role,
            task_run_name=f"{question.role}-{key[:8]}",
            result_storage=self.cache,
            retry_delay_seconds=caller.RETRY_DELAYS,
        )
        answer = await call(key, lambda: self._attempt(question, payer))
        progress.answered(question.role, " with ".join(filter(None, [payer.applicant, payer.brief])), answer)
        return answer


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
