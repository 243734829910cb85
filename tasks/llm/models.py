"""From a model's name to a client. Nothing is sent here."""

import os
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from pydantic_ai.exceptions import UserError
from pydantic_ai.models import Model, infer_model
from pydantic_ai.models.ollama import OllamaModel
from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers.ollama import OllamaProvider

from vouched.schemas.errors import CannotRun
from vouched.schemas.settings import OutputMode, Settings, Tier, is_self_hosted

OLLAMA_PORT = 11434
SECONDS_FOR_A_REQUEST, SECONDS_ON_FLEX = 600, 900
# Some chat templates on vLLM and llama.cpp refuse a second system message.
ONE_SYSTEM_MESSAGE = OpenAIModelProfile(openai_chat_supports_multiple_system_messages=False)
NAME_HELP = (
    "Name it as PROVIDER:MODEL, such as anthropic:claude-haiku-4-5, openai:gpt-6.1-terra, "
    "google:gemini-3.8-flash, ollama:qwen3, or openai-chat:NAME with OPENAI_BASE_URL."
)


@dataclass(frozen=True)
class NamedModel:
    """A model's client, with what Vouched needs to know of its server."""

    name: str
    client: Model
    output_mode: OutputMode
    is_self_hosted: bool
    is_flex: bool
    """Whether its requests ask for the provider's cheaper, slower tier."""
    timeout: float
    takes_store: bool
    """Whether its server knows OpenAI's `store` field, which asks it not to keep a request."""

    @property
    def is_ollama(self) -> bool:
        return self.name.startswith("ollama:") or self.host.endswith(f":{OLLAMA_PORT}")

    @property
    def host(self) -> str:
        """Without the path, or any password in the address."""
        return urlsplit(self.client.base_url or "").netloc.rpartition("@")[2]


def connect(settings: Settings) -> dict[Tier, NamedModel]:
    """Empty when no model is named, whatever keys the environment holds."""
    if not settings.model:
        return {}
    strong = _connect(settings.model, settings)
    fast = _connect(settings.fast_model, settings) if settings.fast_model else strong
    return {"strong": strong, "fast": fast}


def _connect(name: str, settings: Settings) -> NamedModel:
    provider, _, model = name.partition(":")
    if not model:
        raise CannotRun(f"Unknown model {name!r}. {NAME_HELP}")
    client: Model
    try:
        if provider == "ollama":
            address = os.environ.get("OLLAMA_BASE_URL") or f"http://localhost:{OLLAMA_PORT}/v1"
            client = OllamaModel(model, provider=OllamaProvider(base_url=address), profile=ONE_SYSTEM_MESSAGE)
        else:
            client = OpenAIChatModel(model, profile=ONE_SYSTEM_MESSAGE) if is_self_hosted(name) else infer_model(name)
    except UserError as error:
        if variable := re.search(r"`(\w+_API_KEY)`", str(error)):
            raise CannotRun(f"{name} needs a key. Set the {variable[1]} environment variable.") from None
        raise CannotRun(f"{name} cannot be used: {error}") from None
    except ImportError as error:
        raise CannotRun(f"{name} needs a package that is not installed. {error}") from None
    except ValueError:
        raise CannotRun(f"Unknown model {name!r}. {NAME_HELP}") from None
    mode, is_flex = settings.output_mode, settings.uses_flex(name)
    # Small local models often cannot call tools, but their servers can hold them to a schema.
    if mode == "auto" and is_self_hosted(name) and client.profile.get("supports_json_schema_output"):
        mode = "native"
    timeout = settings.timeout or (SECONDS_ON_FLEX if is_flex else SECONDS_FOR_A_REQUEST)
    return NamedModel(name, client, mode, is_self_hosted(name), is_flex, timeout, _takes_store(client))


def _takes_store(client: Model) -> bool:
    """The Responses API has always had the field. Servers that imitate chat completions may refuse it."""
    host = urlsplit(client.base_url or "").hostname or ""
    return isinstance(client, OpenAIResponsesModel) or host.endswith(".openai.com")
