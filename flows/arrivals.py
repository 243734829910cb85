"""A model's reply between its arrival and Prefect's cache, so that a kill in that moment does not waste it."""

from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter
from pydantic_ai.messages import ModelResponse

RESPONSE = TypeAdapter(ModelResponse)


class PendingReply:
    """Of one question. A reply that is taken from here is checked like any other."""

    def __init__(self, cached_as: Path) -> None:
        self.file = cached_as.with_suffix(".reply")
        self._left: ModelResponse | None = None
        with suppress(OSError, ValueError):
            self._left = RESPONSE.validate_json(self.file.read_bytes())

    def take_left(self) -> ModelResponse | None:
        """The one that a killed run left, once."""
        left, self._left = self._left, None
        return left

    def keep(self, response: ModelResponse) -> None:
        with suppress(OSError):  # A full disk is noticed by the next request.
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.file.write_bytes(RESPONSE.dump_json(response))

    def discard(self) -> None:
        self.file.unlink(missing_ok=True)
