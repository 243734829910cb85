"""Who retries what, small servers, and providers' caches. No Prefect is needed for these."""

import json
import threading
import time

import pytest

from tests.model_server import Refusal, Sized
from tests.questions import GOOD, Score, question
from tests.scripted_agents import in_turn
from vouched.schemas.errors import CannotRun, ModelFailure, OutOfBudget
from vouched.schemas.settings import Settings
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.llm.spend.rates import TOKEN_CAP


@pytest.mark.parametrize(("answer", "requests"), [(Refusal(500), 4), (Refusal(429), 7), (Refusal(400), 1), ("{", 3)])
def test_each_kind_of_failure_is_retried_by_one_owner(ask, model, answer, requests):
    model.agents["reviewer"] = lambda _: answer

    [failure] = ask(question(1), output_mode="native")

    assert isinstance(failure, ModelFailure)
    assert len(model.requests) == len(ask.calls) == requests


def test_a_rate_limit_slows_the_batch_to_what_the_server_takes(ask, model):
    two_at_once = threading.Semaphore(2)

    def limited(_):
        if not two_at_once.acquire(blocking=False):
            return Refusal(429)
        time.sleep(0.02)
        two_at_once.release()
        return GOOD

    model.agents["reviewer"] = limited

    assert ask(*map(question, range(40)), concurrency=16) == [Score(**GOOD)] * 40
    assert len(model.requests) < 2 * 40


def test_retry_after_holds_back_every_request_and_a_very_long_one_ends_the_sending(ask, model):
    times = []
    script = in_turn(Refusal(429, headers={"Retry-After-Ms": 500}), GOOD, Refusal(429, headers={"Retry-After": 7200}))
    model.agents["reviewer"] = lambda prompt: times.append(time.monotonic()) or script(prompt)

    answers = ask(*map(question, range(5)), concurrency=1)

    assert times[1] - times[0] >= 0.5
    assert len(times) == 3
    assert sum("asks for a pause of 120 minutes" in getattr(answer, "message", "") for answer in answers) == 4


def test_an_empty_account_stops_everything_at_once(ask, model):
    model.agents["reviewer"] = lambda _: Refusal(429, "You exceeded your current quota", code="insufficient_quota")

    answers = ask(*map(question, range(200)), concurrency=2)

    assert {type(answer) for answer in answers} == {CannotRun}
    assert "out of credit" in answers[-1].message
    assert len(model.requests) <= 2


def test_a_server_that_only_fails_is_not_tried_for_the_whole_batch(ask, model):
    model.agents["reviewer"] = lambda _: Refusal(500)

    answers = ask(*map(question, range(200)), concurrency=2)

    assert all(isinstance(answer, ModelFailure) for answer in answers)
    assert len(model.requests) < 100


@pytest.mark.parametrize("unheeded", [Refusal(400, "response_format is not supported"), "Sure! I would say eighty."])
def test_a_server_that_refuses_or_ignores_schemas_is_asked_in_the_prompt(ask, model, unheeded):
    def server(prompt):
        return unheeded if "json_schema" in json.dumps(model.requests[-1].body.get("response_format")) else GOOD

    model.agents["reviewer"] = server

    assert ask(question(1)) == [Score(**GOOD)]


def test_a_server_without_tool_calls_is_named_when_they_are_insisted_on(ask, model):
    model.agents["reviewer"] = lambda _: Refusal(400, "small does not support tools")

    [failure] = ask(question(1), output_mode="tool")

    assert isinstance(failure, CannotRun)
    assert "Try another --output-mode" in failure.message


@pytest.mark.parametrize("answer", ["", GOOD])
def test_a_prompt_that_the_server_cut_is_an_error_that_says_so(ask, model, answer):
    model.agents["reviewer"] = lambda _: Sized(answer, tokens_in=4096, tokens_out=0)

    [failure] = ask(question(1, brief="A long brief. " * 2000))

    assert "cut the prompt at 4,096 tokens" in failure.message
    assert len(model.requests) == 1


def test_a_prompt_that_the_server_refuses_as_too_long_names_the_context(ask, model):
    model.agents["reviewer"] = lambda _: Refusal(400, "request (9000 tokens) exceeds the available context size")

    [failure] = ask(question(1))

    assert "do not fit the context" in failure.message
    assert [call.outcome for call in ask.calls] == ["too_long"] * 2  # With its cap on the answer, and without.


def test_a_prompt_that_happens_to_have_4096_tokens_is_answered(ask, model):
    model.agents["reviewer"] = lambda _: Sized(GOOD, tokens_in=4096)

    assert ask(question(1, brief="A long brief. " * 1100)) == [Score(**GOOD)]


def test_only_the_shared_beginning_is_marked_for_the_providers_cache(ask, model, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", model.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "test-key")
    model.agents["reviewer"] = lambda _: GOOD

    ask(question("one"), question("two"), model="anthropic:claude-haiku-4-5")

    bodies = [request.body for request in model.requests]
    (shared, own), (shared_again, other) = (body.pop("messages")[0]["content"] for body in bodies)
    assert bodies[0] == bodies[1]
    assert shared == shared_again
    assert "cache_control" in shared
    assert "cache_control" in bodies[0]["system"][-1]
    assert "cache_control" not in {*own, *other, *bodies[0]}


@pytest.mark.parametrize(("name", "reasoning"), [("gpt-6.1-terra", ["sealed"]), ("not-yet-known", [])])
def test_openai_is_asked_not_to_store_and_a_correction_relies_on_nothing_stored(ask, model, name, reasoning):
    model.agents["reviewer"] = in_turn({"score": "high"}, GOOD)

    assert ask(question(1), model=f"openai:{name}") == [Score(**GOOD)]

    first, correction = (request.body for request in model.requests)
    assert (first["store"], correction["store"]) == (False, False)
    assert "previous_response_id" not in correction
    sent_back = [item for item in correction["input"] if item.get("type") in ("reasoning", "item_reference")]
    assert [item.get("encrypted_content") for item in sent_back] == reasoning


@pytest.mark.parametrize("is_openai", [True, False])
def test_only_openais_own_chat_completions_get_the_store_field(model, monkeypatch, is_openai):
    model.agents["reviewer"] = lambda _: GOOD
    if is_openai:
        monkeypatch.delenv("OPENAI_BASE_URL")
    settings = Settings(model="openai-chat:gpt-6.1-terra", output_mode="native")
    gateway = Gateway(settings)
    strong = gateway.models["strong"]
    strong.client.client.base_url = f"{model.url}/v1"  # The request goes to the scripted server either way.
    assert model.url.endswith(strong.host)

    gateway.run(gateway.ask(question(1)))

    assert model.requests[0].body.get("store", "absent") == (False if is_openai else "absent")


def test_a_server_that_reports_no_tokens_is_still_held_to_the_cap(ask, model):
    model.agents["reviewer"] = lambda _: Sized(GOOD | {"padding": "word " * 8000}, tokens_in=0, tokens_out=0)

    answers = ask(*(question(n, brief="A long brief. " * 9000) for n in range(20)))

    assert {type(answer) for answer in answers} == {Score, OutOfBudget}
    assert TOKEN_CAP * 0.8 < len(model.requests) * (14 * 9000 + 5 * 8000) / 4 <= TOKEN_CAP
    assert {(call.cost_usd, call.expected_usd) for call in ask.calls} == {(None, None)}


def test_a_prompt_with_a_token_for_each_character_is_not_sent_past_the_budget(ask, model):
    model.agents["reviewer"] = lambda _: GOOD

    english, chinese = ask(question(1, "a" * 20_000), question(2, "字" * 20_000), price="1,1", budget=0.015)

    assert (type(english), type(chinese), len(model.requests)) == (Score, OutOfBudget, 1)


def caps_sent(model):
    return [request.body.get("max_completion_tokens") for request in model.requests]


def test_a_model_that_thinks_at_length_is_given_more_room(ask, model):
    def thinker(_):
        cap = caps_sent(model)[-1]
        return Sized(GOOD, tokens_out=20_000) if cap > 20_000 else Sized("", tokens_out=cap, finish_reason="length")

    model.agents["reviewer"] = thinker

    assert ask(question(1), question(2), concurrency=1) == [Score(**GOOD)] * 2
    assert caps_sent(model) == [16_000, 64_000, 64_000]


def test_a_context_with_no_room_for_the_cap_is_asked_without_it(ask, model):
    too_small = Refusal(400, "This model's maximum context length is 8192 tokens. However, you requested 17000 tokens.")
    model.agents["reviewer"] = lambda _: too_small if caps_sent(model)[-1] else GOOD

    assert ask(question(1), question(2), concurrency=1) == [Score(**GOOD)] * 2
    assert caps_sent(model) == [16_000, None, None]
