"""Put one question to one model, and account for every request that this takes."""

import asyncio
import hashlib
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pydantic_ai import Agent, ModelRetry, NativeOutput, PromptedOutput, RunContext, ToolOutput
from pydantic_ai.messages import ModelMessage, ModelResponse
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.models.wrapper import WrapperModel
from pydantic_ai.settings import ModelSettings

from vouched.tasks.agents.failures import outcome_of, was_sent
from vouched.tasks.agents.models import NamedModel
from vouched.tasks.agents.narrowing import narrowed
from vouched.tasks.agents.question import A, Question

OUTPUT_MODES: dict[str, Any] = {"tool": ToolOutput, "native": NativeOutput, "prompted": PromptedOutput}


class Meter(NamedTuple):
    admit: Callable[[], None]
    """Is called before each request, and raises if it may not be sent."""
    report: Callable[[dict[str, Any]], Awaitable[None]]
    """Is given the measured columns of a row of `calls`."""


def cache_key(question: Question[A], model: NamedModel) -> str:
    content = [
        question.instructions,
        question.prompt,
        question.answer_type.model_json_schema(),
        model.name,
        model.client.base_url,
        model.output_mode,
    ]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


async def send(question: Question[A], model: NamedModel, timeout: float, retries: int, meter: Meter) -> A:
    """Retries an invalid answer, and nothing else: the caller owns the other retries."""
    in_mode = OUTPUT_MODES.get(model.output_mode)
    agent: Agent[None, A] = Agent(
        name=question.role,
        instructions=question.instructions,
        output_type=in_mode(question.answer_type) if in_mode else question.answer_type,
        retries=retries,
    )

    @agent.output_validator
    def validate(context: RunContext[None], answer: A) -> A:
        # Unless the question is strict, an answer that is still partly wrong after one correction goes on, and its
        # wrong parts count for nothing: every stage drops what cites an unknown id.
        if (question.is_strict or context.retry < min(retries, 1)) and (problems := question.problems(answer)):
            raise ModelRetry(" ".join(problems))
        return answer

    settings = ModelSettings(max_retries=0, timeout=timeout)
    result = await agent.run(question.prompt, model=_Metered(model, question, timeout, meter), model_settings=settings)
    return result.output


class _Metered(WrapperModel):
    def __init__(self, model: NamedModel, question: Question[Any], timeout: float, meter: Meter) -> None:
        super().__init__(model.client)
        self.question, self.seconds, self.meter = question, timeout, meter

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        if output := model_request_parameters.output_object:
            schema = narrowed(output.json_schema, self.question.ids, self.question.most)
            model_request_parameters = replace(
                model_request_parameters, output_object=replace(output, json_schema=schema)
            )
        self.meter.admit()
        started_at, clock = datetime.now(UTC), time.monotonic()

        async def report(**measured: Any) -> None:
            await self.meter.report({"started_at": started_at, "seconds": time.monotonic() - clock, **measured})

        try:
            # pydantic-ai's own `request_timeout` would cancel this from outside, and the request would go unrecorded.
            async with asyncio.timeout(self.seconds):
                response = await super().request(messages, model_settings, model_request_parameters)
        except Exception as error:
            if was_sent(error):
                await report(outcome=outcome_of(error))
            raise
        await report(
            outcome="ok",
            input_tokens=response.usage.input_tokens,
            output_tokens=response.usage.output_tokens,
            cached_tokens=response.usage.cache_read_tokens,
            cost_usd=_price(response),
        )
        return response


def _price(response: ModelResponse) -> float | None:
    if response.usage.cost is not None:
        return float(response.usage.cost)
    with suppress(LookupError, ValueError):
        if response.model_name and response.usage.total_tokens:
            return float(response.cost().total_price)
    return None
