"""Notice that a local server has cut a prompt to fit its context. Such servers give no error for it."""

from pydantic_ai.messages import ModelResponse

CONTEXT_SIZES = tuple(1 << power for power in range(9, 18))
# Tokenizers differ, so a count this far below the estimate proves nothing.
LEAST_SHARE = 0.75


def cut_at(response: ModelResponse, tokens_sent: int) -> int | None:
    """The context's size, if the prompt did not fit it. Even a well-formed answer is then about half a document."""
    read = response.usage.input_tokens
    is_empty = not (response.text or "").strip() and not response.tool_calls and not response.thinking
    is_short = read < tokens_sent * LEAST_SHARE
    size = next((size for size in CONTEXT_SIZES if abs(read - size) <= 8), None)
    if size and (is_empty or (is_short and size >= 2048)):
        return size
    return read if read and is_empty and is_short else None
