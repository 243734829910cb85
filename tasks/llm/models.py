"""From a model's name to a client. Nothing is sent here."""

import os
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from pydantic_ai.exceptions import UserError
from pydantic_ai.models import Model, infer_model
from pydantic_ai.models.openai import OpenAIResponsesModel
from pydantic_ai.providers.ollama import OllamaProvider

from vouched.schemas.errors import CannotRun
from vouched.schemas.settings import OutputMode, Settings, Tier

LOCAL_OLLAMA = "http://localhost:11434/v1"
NAME_HELP = (
    "Name it as PROVIDER:MODEL, such as anthropic:claude-haiku-4-5, openai:gpt-6.1-terra, "
    "google:gemini-3.8-flash, ollama:qwen3, or openai-chat:NAME with OPENAI_BASE_URL."
)


@dataclass(frozen=True)
class NamedModel:
    name: str
    client: Model
    output_mode: OutputMode
    is_self_hosted: bool
    takes_store: bool = False
    """Whether its server knows OpenAI's `store` field, which asks it not to keep a request."""

    @property
    def host(self) -> str:
        """Without the path, or any password in the address."""
        return urlsplit(self.client.base_url or "").netloc.rpartition("@")[2]


def connect(settings: Settings) -> dict[Tier, NamedModel]:
    """Empty when no model is named, whatever keys the environment holds."""
    if not settings.model:
        return {}
    strong = _connect(settings.model, settings.output_mode)
    fast = _connect(settings.fast_model, settings.output_mode) if settings.fast_model else strong
    return {"strong": strong, "fast": fast}


def _connect(name: str, mode: OutputMode) -> NamedModel:
    provider, _, model = name.partition(":")
    if not model:
        raise CannotRun(f"Unknown model {name!r}. {NAME_HELP}")
    try:
        if provider == "ollama":
            address = os.environ.get("OLLAMA_BASE_URL") or LOCAL_OLLAMA
            client = infer_model(name, lambda _: OllamaProvider(base_url=address))
        else:
            client = infer_model(name)
    except UserError as error:
        if variable := re.search(r"`(\w+_API_KEY)`", str(error)):
            raise CannotRun(f"{name} needs a key. Set the {variable[1]} environment variable.") from None
        raise CannotRun(f"{name} cannot be used: {error}") from None
    except ImportError as error:
        raise CannotRun(f"{name} needs a package that is not installed. {error}") from None
    except ValueError:
        raise CannotRun(f"Unknown model {name!r}. {NAME_HELP}") from None
    # Small local models often cannot call tools, but their servers can hold them to a schema.
    is_self_hosted = provider == "ollama" or (provider == "openai-chat" and "OPENAI_BASE_URL" in os.environ)
    if mode == "auto" and is_self_hosted and client.profile.get("supports_json_schema_output"):
        mode = "native"
    return NamedModel(name, client, mode, is_self_hosted, _takes_store(client))


def _takes_store(client: Model) -> bool:
    """The Responses API has always had the field. Servers that imitate chat completions may refuse it."""
    host = urlsplit(client.base_url or "").hostname or ""
    return isinstance(client, OpenAIResponsesModel) or host.endswith(".openai.com")
