"""Count a request's tokens where the provider has not: before it is sent, or when its reply gives no count."""

import re

from pydantic_ai.messages import ModelResponse

from vouched.tasks.llm.question import tokens_in
from vouched.tasks.llm.spend.rates import Tokens

DIGIT_OR_NOT_ASCII = re.compile(r"[0-9]|[^\x00-\x7f]")


def dense_tokens(text: str) -> int:
    """What the estimate of four characters to a token may miss: a digit or a Chinese character can be a whole one."""
    return len(DIGIT_OR_NOT_ASCII.findall(text))


def answer_tokens(response: ModelResponse) -> int:
    """An estimate for the answer's text, without any thinking."""
    text = (response.text or "") + "".join(call.args_as_json_str() for call in response.tool_calls)
    return tokens_in([text]) + dense_tokens(text)


def tokens_used(response: ModelResponse, estimated_prompt: int) -> Tokens:
    """The server's counts, or an estimate for each one that it left out."""
    return Tokens(
        response.usage.input_tokens or estimated_prompt,
        response.usage.output_tokens or answer_tokens(response) + tokens_in([response.thinking or ""]),
    )
