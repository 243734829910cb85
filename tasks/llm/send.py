"""Put one question to one model. Every request that this takes goes out through a `Sender`."""

import hashlib
import json
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from pydantic_ai import (
    Agent,
    CachePoint,
    InlineDefsJsonSchemaTransformer,
    ModelRetry,
    NativeOutput,
    PromptedOutput,
    RunContext,
    ToolOutput,
)
from pydantic_ai.messages import ModelMessage, ModelResponse
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.models.openai import OpenAIChatModelSettings
from pydantic_ai.models.wrapper import WrapperModel
from pydantic_ai.settings import CacheConfig, ModelSettings

from vouched.tasks.llm.models import NamedModel
from vouched.tasks.llm.narrowing import narrowed
from vouched.tasks.llm.question import A, Question

OUTPUT_MODES: dict[str, Any] = {"tool": ToolOutput, "native": NativeOutput, "prompted": PromptedOutput}

Request = Callable[[int | None], Awaitable[ModelResponse]]
"""Sends it once, with a limit on the answer's tokens or none."""
Sender = Callable[[Request], Awaitable[ModelResponse]]


def cache_key(question: Question[A], model: NamedModel) -> str:
    content = [
        question.instructions,
        question.prompt,
        question.schema,
        model.name,
        model.client.base_url,
        model.output_mode,
    ]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


async def send(question: Question[A], model: NamedModel, timeout: float, retries: int, sender: Sender) -> A:
    """Retries an invalid answer, and nothing else."""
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
    if model.takes_store:
        # A correction still works: pydantic-ai sends the model's reasoning back encrypted, or leaves it out.
        settings.update(OpenAIChatModelSettings(openai_store=False))
    prompt: str | list[str | CachePoint] = question.prompt
    if not model.is_self_hosted:  # Those servers find a shared beginning by themselves.
        settings["cache"] = CacheConfig(messages=False)
        prompt = _with_cache_points(question)
    result = await agent.run(prompt, model=_Sending(model, question, sender), model_settings=settings)
    return result.output


def _with_cache_points(question: Question[A]) -> str | list[str | CachePoint]:
    """Writing to a provider's cache costs extra, so only what other requests will begin with is marked."""
    parts: list[str | CachePoint] = []
    rest = question.prompt
    for block in question.shared_up_to:
        before, end, after = rest.partition(f"</{block}>\n\n")
        if end:
            parts += [before + end, CachePoint()]
            rest = after
    return [*parts, rest] if parts else rest


class _Sending(WrapperModel):
    def __init__(self, model: NamedModel, question: Question[Any], sender: Sender) -> None:
        super().__init__(model.client)
        self.question, self.sender, self.is_self_hosted = question, sender, model.is_self_hosted

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        parameters = model_request_parameters
        # A hosted model gets the same schema every time, since the schema comes first in what its provider caches.
        if self.is_self_hosted and (output := parameters.output_object):
            schema = narrowed(
                InlineDefsJsonSchemaTransformer(output.json_schema).walk(), self.question.ids, self.question.most
            )
            parameters = replace(parameters, output_object=replace(output, json_schema=schema))

        async def request(most_tokens: int | None) -> ModelResponse:
            settings = ModelSettings(**model_settings or {})
            if most_tokens:
                settings["max_tokens"] = most_tokens
            return await self.wrapped.request(messages, settings, parameters)

        return await self.sender(request)
