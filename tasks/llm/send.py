"""Put one question to one model. Every request that this takes goes out through a `Sender`."""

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

from vouched.schemas.errors import ModelFailure
from vouched.tasks.llm.context import was_cut, was_cut_by_ollama
from vouched.tasks.llm.models import NamedModel
from vouched.tasks.llm.narrowing import narrowed, without_list_bounds
from vouched.tasks.llm.question import A, Question

OUTPUT_MODES: dict[str, Any] = {"tool": ToolOutput, "native": NativeOutput, "prompted": PromptedOutput}

Request = Callable[[int | None], Awaitable[ModelResponse]]
"""Sends it once, with a limit on the answer's tokens or none."""
Sender = Callable[[Request], Awaitable[ModelResponse]]


async def send(question: Question[A], model: NamedModel, retries: int, sender: Sender) -> A:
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

    settings = ModelSettings(max_retries=0, timeout=model.timeout)
    if model.is_flex:
        settings["service_tier"] = "flex"
    if model.takes_store:
        # A correction still works: pydantic-ai sends the model's reasoning back encrypted, or leaves it out.
        settings.update(OpenAIChatModelSettings(openai_store=False))
    prompt: str | list[str | CachePoint] = question.prompt
    if not model.is_self_hosted:  # Those servers find a shared beginning by themselves.
        settings["cache"] = CacheConfig(messages=False)
        prompt = _with_cache_points(question)
    result = await agent.run(prompt, model=_SentThrough(model, question, sender), model_settings=settings)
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


class _SentThrough(WrapperModel):
    """A model whose requests are fitted to its server, and go out through a `Sender`."""

    def __init__(self, model: NamedModel, question: Question[Any], sender: Sender) -> None:
        super().__init__(model.client)
        self.model, self.question, self.sender = model, question, sender

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        model, question, output = self.model, self.question, model_request_parameters.output_object
        parameters = replace(
            model_request_parameters,
            output_object=output and replace(output, json_schema=self._fitted(output.json_schema)),
            output_tools=[
                replace(tool, parameters_json_schema=self._fitted(tool.parameters_json_schema))
                for tool in model_request_parameters.output_tools
            ],
        )

        async def request(most_tokens: int | None) -> ModelResponse:
            settings = ModelSettings(**model_settings or {})
            if most_tokens:
                settings["max_tokens"] = most_tokens
            return await self.wrapped.request(messages, settings, parameters)

        response = await self.sender(request)
        if (model.is_self_hosted and was_cut(response, question.tokens)) or (
            model.is_ollama and was_cut_by_ollama(response, [question.instructions, question.prompt], messages)
        ):
            raise ModelFailure(
                f"The {question.role} failed: {model.host} cut the prompt at {response.usage.input_tokens:,} tokens. "
                f"Give {model.name} a larger context: OLLAMA_CONTEXT_LENGTH for Ollama, --ctx-size for llama.cpp."
            )
        return response

    def _fitted(self, schema: dict[str, Any]) -> Any:
        """A hosted model gets the same schema every time, since the schema comes first in what its provider caches."""
        if self.model.is_self_hosted:
            return narrowed(InlineDefsJsonSchemaTransformer(schema).walk(), self.question.ids, self.question.most)
        return without_list_bounds(schema) if "gemini" in self.model.name else schema
