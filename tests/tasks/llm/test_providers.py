"""What each provider needs of a request, checked on the request that the scripted server gets."""

import json
import threading

import pytest
from pydantic import BaseModel, Field

from tests.model_server import Refusal, Sized
from tests.questions import GOOD, Score, question
from tests.scripted_agents import in_turn
from vouched.schemas.errors import CannotRun, ModelFailure, OutOfBudget
from vouched.schemas.settings import Settings
from vouched.tasks.llm.models import connect
from vouched.tasks.llm.spend.prices import prices_of

OPENAI, GEMINI, HAIKU = "openai:gpt-6.1-terra", "google:gemini-3.8-flash", "anthropic:claude-haiku-4-5"


class Bounded(BaseModel):
    points: list[str] = Field(max_length=2)
    assessment: str = Field(max_length=2000)


FITS = {"points": ["a"], "assessment": "Fine."}


@pytest.fixture(autouse=True)
def reviewer(model):
    model.agents["reviewer"] = lambda _: GOOD


@pytest.mark.parametrize("mode", ["auto", "tool", "native"])
def test_gemini_gets_no_list_bounds_and_they_are_still_enforced(ask, model, mode):
    model.agents["reviewer"] = in_turn(FITS | {"points": ["a", "b", "c"]}, FITS)

    assert ask(question(1, answer_type=Bounded), model=GEMINI, output_mode=mode) == [Bounded(**FITS)]

    first, _ = (json.dumps(request.body) for request in model.requests)
    assert "points" in first
    assert "maxitems" not in first.lower().replace("_", "")


@pytest.mark.parametrize("name", ["openai-chat:small", "ollama:qwen3"])
@pytest.mark.parametrize("mode", ["native", "prompted", "tool"])
def test_a_local_server_gets_one_system_message_even_in_a_correction(ask, model, name, mode):
    model.agents["reviewer"] = in_turn({"score": "high"}, Sized(GOOD, tokens_in=1100))

    assert ask(question(1), model=name, output_mode=mode) == [Score(**GOOD)]

    for request in model.requests:
        first, *later = (message["role"] for message in request.body["messages"])
        assert first == "system"
        assert "system" not in later


@pytest.mark.parametrize(("counted", "is_cut"), [(2_500, True), (3_050, True), (6_000, False)])
def test_ollamas_cut_is_noticed_whatever_its_context(ask, model, counted, is_cut):
    model.agents["reviewer"] = lambda _: Sized(GOOD, tokens_in=counted)

    [answer] = ask(question(1, brief="A long brief. " * 2000), model="ollama:qwen3")

    assert (f"cut the prompt at {counted:,} tokens" in answer.message) if is_cut else answer == Score(**GOOD)


def test_a_correction_that_ollama_counts_as_no_longer_has_lost_its_documents(ask, model):
    model.agents["reviewer"] = in_turn(Sized({"score": "high"}, tokens_in=700), Sized(GOOD, tokens_in=450))

    [failure] = ask(question(1), model="ollama:qwen3")

    assert "OLLAMA_CONTEXT_LENGTH" in failure.message


@pytest.mark.parametrize("mode", ["native", "tool"])
def test_llama_cpp_gets_no_string_bound_of_2000(ask, model, mode):
    model.agents["reviewer"] = lambda _: FITS

    assert ask(question(1, answer_type=Bounded), output_mode=mode) == [Bounded(**FITS)]

    schema = json.dumps([model.requests[0].body.get(part) for part in ("response_format", "tools")])
    assert ("1999" in schema, "2000" in schema) == (True, False)


def test_a_request_too_large_for_the_account_is_tried_without_its_cap_and_not_waited_for(ask, model):
    too_large = Refusal(429, "Request too large for gpt on tokens per min (TPM)", code="rate_limit_exceeded")
    model.agents["reviewer"] = lambda prompt: too_large if "huge" in prompt else GOOD

    failure, answer = ask(question(1, "A huge brief."), question(2), model=OPENAI, concurrency=1)

    assert "larger than your account may send" in failure.message
    assert answer == Score(**GOOD)
    assert [one.body.get("max_output_tokens") for one in model.requests if "huge" in one.prompt] == [16_000, None]


def test_googles_depleted_credits_stop_everything(ask, model):
    model.agents["reviewer"] = lambda _: Refusal(429, "Your prepayment credits are depleted.", code=429)

    answers = ask(question(1), question(2), model=GEMINI, concurrency=1)

    assert {(type(answer), "out of credit" in answer.message) for answer in answers} == {(CannotRun, True)}
    assert len(model.requests) == 1


def test_a_403_gives_the_providers_reason_without_the_key_and_fails_one_question(ask, model):
    model.agents["reviewer"] = in_turn(Refusal(403, "Region not supported for test-key"), GOOD)

    failure, answer = ask(question(1), question(2), model=OPENAI, concurrency=1)

    assert isinstance(failure, ModelFailure)
    assert "HTTP 403: Region not supported for " in failure.message
    assert "test-key" not in failure.message
    assert answer == Score(**GOOD)


@pytest.mark.parametrize("price", [None, "1,5,0.1"])
@pytest.mark.parametrize(
    ("usage", "usd"),
    [({}, 0.0015), ({"cache_creation_input_tokens": 8000}, 0.0115), ({"cache_read_input_tokens": 8000}, 0.0023)],
)
def test_a_marked_prefix_costs_what_anthropic_did_with_it(ask, model, price, usage, usd):
    """Haiku ignores the mark on a short prefix, so only the reply can tell."""
    model.agents["reviewer"] = lambda _: Sized(GOOD, usage=usage)

    ask(question(1), model=HAIKU, price=price)

    assert "cache_control" in json.dumps(model.requests[0].body)
    assert ask.calls[0].cost_usd == pytest.approx(usd)


@pytest.mark.parametrize(("name", "limit"), [(OPENAI, "x-stainless-read-timeout"), (GEMINI, "x-server-timeout")])
def test_economy_asks_for_flex_with_15_minutes_at_half_the_price(ask, model, name, limit):
    costs = [ask(question(1), model=name, economy=economy) and ask.calls[0] for economy in (False, True)]

    usual, flex = model.requests
    assert ("flex" in json.dumps(usual.body), '"flex"' in json.dumps(flex.body)) == (False, True)
    assert float(flex.headers[limit]) >= connect(Settings(model=name, economy=True))["strong"].timeout == 900
    assert costs[1].cost_usd == pytest.approx(costs[0].cost_usd / 2)
    assert costs[1].expected_usd == pytest.approx(costs[0].expected_usd / 2)
    assert Settings(model=name, economy=True).economy_notice is None


def test_flex_that_is_short_of_capacity_is_waited_for_and_the_usual_tier_is_charged_in_full(ask, model):
    model.agents["reviewer"] = in_turn(Refusal(429, "Resource unavailable"), Sized(GOOD, service_tier="default"))

    assert ask(question(1), model=OPENAI, economy=True) == [Score(**GOOD)]

    assert [request.body["service_tier"] for request in model.requests] == ["flex", "flex"]
    assert ask.calls[-1].cost_usd == pytest.approx(prices_of(Settings(model=OPENAI))["strong"].of(1000, 100))


def test_a_model_that_refuses_flex_names_the_flag(ask, model):
    model.agents["reviewer"] = lambda _: Refusal(400, "Invalid service_tier argument")

    [failure] = ask(question(1), model=OPENAI, economy=True)

    assert (type(failure), "--economy cannot be used" in failure.message) == (CannotRun, True)


@pytest.mark.parametrize("name", [HAIKU, "ollama:qwen3", "openai-chat:gpt-6.1-terra"])
def test_economy_changes_nothing_where_there_is_no_flex_tier_and_says_so(ask, model, name):
    ask(question(1), model=name, economy=True)

    settings = Settings(model=name, economy=True)
    assert "service_tier" not in model.requests[0].body
    assert prices_of(settings) == prices_of(Settings(model=name))
    assert f"--economy cannot be used for {name}" in settings.economy_notice


@pytest.mark.parametrize(("name", "price"), [(OPENAI, None), (HAIKU, "5,25"), ("ollama:unpriced", None)])
def test_the_default_budget_has_room_for_the_default_number_of_requests_at_once(ask, model, name, price):
    all_there = threading.Barrier(Settings().concurrency, timeout=10)
    model.agents["reviewer"] = lambda _: all_there.wait() < 0 or Sized(GOOD, tokens_in=8000)

    answers = ask(*(question(n, "A long brief. " * 2300) for n in range(all_there.parties)), model=name, price=price)

    assert answers == [Score(**GOOD)] * all_there.parties


def test_a_cached_answer_needs_no_budget(ask, model, tmp_path):
    ask(question(1), model=OPENAI, results=tmp_path)

    cached, new = ask(question(1), question(2), model=OPENAI, results=tmp_path, budget=0, economy=True)

    assert (cached, type(new), len(model.requests)) == (Score(**GOOD), OutOfBudget, 1)
