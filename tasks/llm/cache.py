"""The cache of models' answers. Its files are Prefect's plain-JSON results, read and written here without Prefect."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_ai.messages import ModelResponse

from vouched.tasks.llm.models import NamedModel
from vouched.tasks.llm.question import Question
from vouched.tasks.store.results_folder import write_whole

PLAIN_JSON: dict[str, Any] = {
    **{"type": "json", "jsonlib": "json", "object_encoder": None, "object_decoder": None},
    **{"dumps_kwargs": {}, "loads_kwargs": {}},
}
RESPONSE = TypeAdapter(ModelResponse)


def cache_key(question: Question[Any], model: NamedModel) -> str:
    asked = [question.instructions, question.prompt, question.schema]
    content = [*asked, model.name, model.client.base_url, model.output_mode]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


class CacheEntry:
    """One question's place in the cache. With no file, it stores nothing.

    The model's raw reply is kept beside the file until the answer is saved, so that a kill in between does not waste
    it. A reply that is taken from there is checked like any other.
    """

    def __init__(self, file: Path | None, question: Question[Any]) -> None:
        self.file, self.answer = file, _read_or_discard(file, question) if file else None
        self._reply_file = file and file.with_suffix(".reply")
        self._reply: ModelResponse | None = None
        with suppress(OSError, ValueError):
            self._reply = RESPONSE.validate_json(self._reply_file.read_bytes()) if self._reply_file else None

    def save(self, answer: str) -> str:
        if self.file:
            stored = {"metadata": {"serializer": PLAIN_JSON}, "result": json.dumps(answer)}
            with suppress(OSError):  # The answer is paid for, and still of use to this command.
                write_whole(self.file, json.dumps(stored).encode())
        return answer

    def take_reply(self) -> ModelResponse | None:
        """The one that a killed command left, once."""
        reply, self._reply = self._reply, None
        return reply

    def keep_reply(self, reply: ModelResponse) -> ModelResponse:
        if self._reply_file:
            with suppress(OSError):  # A full disk is noticed by the next request.
                self._reply_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._reply_file.write_bytes(RESPONSE.dump_json(reply))
        return reply

    def discard_reply(self) -> None:
        if self._reply_file:
            self._reply_file.unlink(missing_ok=True)


def _read_or_discard(file: Path, question: Question[Any]) -> str | None:
    """Prefect decodes a cached result with whatever serializer the file names, pickle included.

    The folder may be someone else's, or a crash may have torn the file, so one that is not sound is deleted.
    """
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads(file.read_bytes())
        text: str = json.loads(stored["result"])
        answer = question.answer_type.model_validate_json(text)
        if stored["metadata"]["serializer"] == PLAIN_JSON and not (question.is_strict and question.problems(answer)):
            return text
    file.unlink(missing_ok=True)
    return None
