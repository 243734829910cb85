"""A run's calls to models, each as a Prefect task that is cached and retried."""

from typing import Any

from prefect import task
from prefect.serializers import JSONSerializer

from vouched.flows.runtime import progress
from vouched.schemas.errors import TransientModelFailure
from vouched.tasks.llm import gateway
from vouched.tasks.llm.cache import PLAIN_JSON, CacheEntry
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.question import Question
from vouched.tasks.llm.spend.budget import current_account


@task(
    retries=len(gateway.RETRY_DELAYS),
    retry_jitter_factor=0.3,
    retry_condition_fn=lambda task, task_run, state: isinstance(state.data, TransientModelFailure),
    cache_key_fn=lambda _, parameters: parameters["key"],
    persist_result=True,
    result_serializer=JSONSerializer(**PLAIN_JSON),
)
async def call_agent(key: str, attempt: gateway.Attempt) -> str:
    return await attempt()


class PrefectGateway(gateway.Gateway):
    """The gateway of a run. Prefect retries and caches its calls, and shows each in the UI."""

    async def call(self, question: Question[Any], owner: CallOwner, entry: CacheEntry, attempt: gateway.Attempt) -> str:
        account = current_account.get()
        assert account
        assert entry.file
        nth = account.answered[question.role] + 1
        answer = await call_agent.with_options(
            name=question.role,
            task_run_name=f"{question.role}{f' {nth}' * (nth > 1)} for application {account.number}".replace("_", " "),
            result_storage=entry.file.parent,
            retry_delay_seconds=gateway.RETRY_DELAYS,
        )(entry.file.name, attempt)
        progress.answered(question.role, " with ".join(filter(None, [owner.applicant, owner.brief])), answer)
        return answer
