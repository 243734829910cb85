import asyncio

import pytest

from vouched.schemas.settings import Settings
from vouched.tasks.llm.gateway import Gateway


@pytest.fixture
def ask(model, monkeypatch):
    """Returns each question's answer or error. `ask.calls` has the rows. Every provider is the scripted server."""
    monkeypatch.setattr("vouched.tasks.llm.gateway.RETRY_DELAYS", [0, 0, 0])
    monkeypatch.setattr("vouched.tasks.llm.throttle.PAUSES", [0.01] * 6)
    for name, path in (("ANTHROPIC", ""), ("GOOGLE_GEMINI", ""), ("OLLAMA", "/v1")):
        monkeypatch.setenv(f"{name}_BASE_URL", model.url + path)
        monkeypatch.setenv(f"{name.partition('_')[0]}_API_KEY", "test-key")

    def ask_all(*questions, model="openai-chat:small", results=None, **flags):
        async def all_at_once():
            return await asyncio.gather(*map(gateway.ask, questions), return_exceptions=True)

        gateway = Gateway(Settings(model=model, **flags), results)
        ask_all.calls = gateway.log.calls
        return gateway.run(all_at_once())

    return ask_all
