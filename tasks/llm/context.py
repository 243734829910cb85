"""Notice that a local server has cut a prompt to fit its context. Such servers give no error for it."""

from pydantic_ai.messages import ModelMessage, ModelResponse

from vouched.tasks.llm.question import tokens_in

CONTEXT_SIZES = tuple(1 << power for power in range(9, 18))
# Tokenizers differ, so a count that is this share of the estimate proves nothing by itself.
DOUBTFUL_SHARE = 0.75
# Ollama keeps about half of its context, whatever size that is. Its smallest usual context is 2,048 tokens.
OLLAMA_SHARE, OLLAMA_KEEPS_AT_LEAST = 0.6, 1024


def was_cut(response: ModelResponse, tokens_sent: int) -> bool:
    """Even a well-formed answer is then about half a document."""
    read = response.usage.input_tokens
    is_empty = not (response.text or "").strip() and not response.tool_calls and not response.thinking
    is_short = 0 < read < tokens_sent * DOUBTFUL_SHARE
    size = next((size for size in CONTEXT_SIZES if abs(read - size) <= 8), 0)
    return (is_empty and (is_short or size > 0)) or (is_short and size >= 2048)


def was_cut_by_ollama(response: ModelResponse, texts_sent: list[str], conversation: list[ModelMessage]) -> bool:
    """Ollama also drops whole messages from a long conversation, so that a correction is counted as no longer."""
    read = response.usage.input_tokens
    before = max((item.usage.input_tokens for item in conversation if isinstance(item, ModelResponse)), default=0)
    return OLLAMA_KEEPS_AT_LEAST <= read < tokens_in(texts_sent) * OLLAMA_SHARE or 0 < read <= before
