"""Providers, costs, limits, retries and the cache."""

import base64
import json
import pickle
import threading
import time
from pathlib import Path

import pytest

from tests import scripted_agents
from tests.model_server import TOKENS_IN, TOKENS_OUT, ModelServer, Refusal
from tests.samples import POSTING, write_files


def add_postings(vouched, count):
    """Each has a title of its own, so that none is taken for a copy."""
    titles = {f"jobs/job{n}.md": f"Backend Engineer, Depot {n}" for n in range(count)}
    write_files(vouched.folder, {path: POSTING.replace("Backend Engineer", title) for path, title in titles.items()})


@pytest.mark.parametrize(
    ("name", "address", "path", "key"),
    [
        ("openai:gpt-6.1-terra", "OPENAI_BASE_URL", "/v1", "OPENAI_API_KEY"),
        ("anthropic:claude-haiku-4-5", "ANTHROPIC_BASE_URL", "", "ANTHROPIC_API_KEY"),
        ("google:gemini-3.8-flash", "GOOGLE_GEMINI_BASE_URL", "", "GOOGLE_API_KEY"),
        ("ollama:qwen3", "OLLAMA_BASE_URL", "/v1", "OLLAMA_API_KEY"),
    ],
)
def test_each_provider_works_over_its_own_protocol(vouched, model, monkeypatch, name, address, path, key):
    monkeypatch.setenv(address, model.url + path)
    monkeypatch.setenv(key, "test-key")

    vouched.run("--model", name)

    assert "At Tallow Systems I built" in vouched.read("letter.md")
    assert vouched.sql("select model, count(*), sum(input_tokens), sum(output_tokens) from calls group by 1") == [
        (name, 7, 7 * TOKENS_IN, 7 * TOKENS_OUT)
    ]
    assert vouched.sql("select cost_usd > 0 from applications") == [(None if "ollama" in name else True,)]


def test_the_fast_model_takes_the_cheap_tier_and_an_unknown_price_is_null(vouched, model):
    output = vouched.run_with_model("--fast-model", "openai-chat:home-made", "--output-mode", "prompted").output

    assert {request.role for request in model.requests if request.model == "home-made"} == {
        "parser",
        "analyst",
        "matcher",
    }
    assert not any("json_schema" in request.prompt for request in model.requests)
    assert vouched.sql("select model, min(cost_usd) > 0 from calls group by 1 order by 1") == [
        ("openai-chat:gpt-6.1-terra", True),
        ("openai-chat:home-made", None),
    ]
    assert vouched.sql("select cost_usd from applications") == [(None,)]
    assert "price unknown" in output


@pytest.mark.parametrize(("status", "message"), [(401, "refused the API key"), (404, "does not know the model")])
def test_a_wrong_key_or_model_gives_one_message_for_the_whole_batch(vouched, model, status, message):
    add_postings(vouched, 10)
    model.every_agent(lambda _: Refusal(status, "Incorrect key: test-key"))

    output = vouched.run_with_model("--top", "11", "--concurrency", "2", status=2).output

    assert output.count(message) == 1
    assert "test-key" not in output
    assert len(model.requests) <= 2
    assert vouched.sql("select status from runs") == [("failed",)]


def test_a_server_that_is_down_gives_one_message_and_no_calls(vouched, monkeypatch):
    with ModelServer() as stopped:
        monkeypatch.setenv("OLLAMA_BASE_URL", f"{stopped.url}/v1")
    add_postings(vouched, 2)

    assert vouched.run("--model", "ollama:qwen3", status=2).output.count("cannot be reached") == 1
    assert vouched.sql("from calls") == []


def test_requests_overlap_up_to_the_limit_and_no_further(vouched, model):
    add_postings(vouched, 3)
    running, peaks, is_full = [], [], threading.Event()

    def analyst(prompt):
        running.append(1)
        peaks.append(len(running))
        if len(running) == 3:
            threading.Timer(0.3, is_full.set).start()
        is_full.wait(timeout=20)
        running.pop()
        return scripted_agents.analyst(prompt)

    model.agents["analyst"] = analyst
    vouched.run_with_model("--concurrency", "3")
    assert max(peaks) == 3


def test_a_rate_limit_is_waited_out(vouched, model):
    times = []

    def reviewer(prompt):
        times.append(time.monotonic())
        return scripted_agents.reviewer(prompt) if times[1:] else Refusal(429, headers={"Retry-After": 1})

    model.agents["reviewer"] = reviewer
    vouched.run_with_model()

    assert times[1] - times[0] >= 1
    assert vouched.sql("select outcome from calls where role = 'reviewer'") == [("rate_limited",), ("ok",)]


def test_a_slow_model_fails_with_the_stage_and_the_setting(vouched, model, monkeypatch):
    vouched.run_with_model()
    write_files(vouched.folder, {"jobs/harbor.md": POSTING + "\nReference 1\n"})
    is_over = threading.Event()
    model.agents["analyst"] = lambda _: is_over.wait(timeout=20) and Refusal(500)
    monkeypatch.setattr(model, "handle_error", lambda *_: None)

    output = vouched.run_with_model("--timeout", "0.2", status=1).output
    is_over.set()

    assert "The analyst failed" in output
    assert "took more than 0.2 s. Raise --timeout." in output
    assert vouched.sql("select count(*) from calls where outcome = 'timeout'") == [(4,)]


def test_wrapped_json_is_repaired_and_broken_json_fails_after_bounded_retries(vouched, model):
    model.agents["parser"] = lambda prompt: (
        f"<think>Hm.</think>```json\n{json.dumps(scripted_agents.parser(prompt))}\n```"
    )
    model.agents["writer"] = lambda _: '{"order": ["C1'

    assert "kept answering in the wrong form" in vouched.run_with_model(status=1).output
    assert model.roles() == ["analyst", "matcher", "parser", "writer", "writer", "writer"]
    assert vouched.sql("select count(*) from calls") == [(6,)]


class Touches:
    def __init__(self, file):
        self.file = file

    def __reduce__(self):
        return Path.touch, (self.file,)


def test_a_cache_file_that_is_not_plain_json_is_asked_again_and_never_unpickled(vouched, model, tmp_path):
    model.agents["matcher"] = lambda _: Refusal(400)
    vouched.run_with_model(status=1)
    first, second = (
        file for file in vouched.results.glob("cache/**/" + "?" * 64) if b"serializer" in file.read_bytes()
    )
    stored = json.loads(first.read_text())
    stored["metadata"]["serializer"] = {"type": "pickle", "picklelib": "cloudpickle"}
    stored["result"] = base64.encodebytes(pickle.dumps(Touches(tmp_path / "unpickled"))).decode()
    first.write_text(json.dumps(stored))
    second.write_text('{"metadata": {"stor')
    model.agents = dict(scripted_agents.HONEST)

    vouched.run_with_model()

    assert not (tmp_path / "unpickled").exists()
    assert model.roles().count("parser") == model.roles().count("analyst") == 2
