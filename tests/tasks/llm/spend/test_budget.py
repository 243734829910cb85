"""The budget by itself, under seeded batches whose real costs differ from the estimates."""

import asyncio
import random
from collections import Counter
from datetime import UTC, date, datetime

import pytest

from vouched.schemas.errors import OutOfBudget
from vouched.schemas.results import Application, Call
from vouched.schemas.settings import Settings
from vouched.tasks.llm.spend.budget import Budget
from vouched.tasks.llm.spend.limits import in_turn, limit_of
from vouched.tasks.llm.spend.rates import ExpectedCosts, Tokens
from vouched.tasks.llm.spend.steps import USUAL_ANSWER, Step

SETTINGS = Settings(model="openai-chat:home-made", price="1,5")
ROLES = ("matcher", "writer", "fact_checker", "reviewer", "coordinator")


def steps_of(size):
    return tuple(Step(role, "strong", size, USUAL_ANSWER[role], is_repeated=role in ROLES[1:4]) for role in ROLES)


def listed(steps):
    return sum(step.tokens_in + 5 * step.tokens_out for step in steps) / 1e6


async def batch(usd, plans, dearer, chance):
    budget, spent, finished = Budget(usd, ExpectedCosts(SETTINGS)), Counter(), []
    budget.plan_for(1, 1, most_running=32)

    async def work(number, account):
        try:
            for step in account.steps:
                await budget.wait_for_turn(account)
                async with budget.reserve(step.role, step.tier, step.tokens_in) as hold:
                    for _ in range(chance.randrange(5)):
                        await asyncio.sleep(0)
                    tokens = min(step.tokens_out * dearer * chance.uniform(0.8, 1.2), hold.most_tokens or 1e9)
                    hold.used, hold.cost = Tokens(step.tokens_in, tokens), (step.tokens_in + 5 * tokens) / 1e6
                    spent[number] += hold.cost
                budget.count_answer(account, step.role)
            finished.append(number)
        except OutOfBudget:
            pass
        budget.release(account, is_finished=number in finished)

    async with asyncio.timeout(20), asyncio.TaskGroup() as running:
        for number, steps in enumerate(plans):
            if account := await budget.admit(steps):
                running.create_task(work(number, account))
    return spent, sorted(finished)


@pytest.mark.parametrize("dearer", [0.3, 1, 3, 8])
def test_the_budget_is_kept_and_goes_to_whole_applications_from_the_top(dearer):
    for seed in range(25):
        chance, steps = random.Random(seed), steps_of(2000)
        each = listed([step._replace(tokens_out=step.tokens_out * dearer) for step in steps])
        room = chance.uniform(1.3, 12)

        spent, finished = asyncio.run(batch(room * each, [steps] * 20, dearer, chance))

        assert spent.total() <= room * each
        assert finished[0] == 0
        assert finished[-1] < room + 2
        assert len(finished) >= max(1, int(room * 0.7) - 1)


def test_answers_in_flight_together_keep_the_budget_however_long_they_are():
    async def request(budget, tokens):
        async with budget.reserve("writer", "strong", 2000) as hold:
            await asyncio.sleep(0)
            hold.used = Tokens(2000, min(tokens, hold.most_tokens or tokens))
            hold.cost = (2000 + 5 * hold.used.answer) / 1e6
        return hold.cost

    async def usual_then_endless():
        budget = Budget(1, ExpectedCosts(SETTINGS))
        first = await request(budget, 700)
        return [first, *await asyncio.gather(*(request(budget, 128_000) for _ in range(32)), return_exceptions=True)]

    outcomes = asyncio.run(usual_then_endless())

    assert isinstance(outcomes[-1], OutOfBudget)
    assert 0.9 < sum(cost for cost in outcomes if not isinstance(cost, OutOfBudget)) <= 1


@pytest.mark.parametrize("large", [steps_of(900_000), (Step("writer", "strong", 15_000, 7_000),)])
def test_an_application_too_large_for_any_run_does_not_hold_up_the_others(large):
    small = steps_of(2000)

    spent, finished = asyncio.run(batch(3 * listed(small), [large, small, small], 1, random.Random(1)))

    assert (sorted(spent), finished) == ([1, 2], [1, 2])


def test_applicants_take_turns_also_across_runs():
    def pair(name, score, deferred_in=None):
        given = {"application_id": name, "applicant": name[0], "brief": name, "run_id": "r", "arrived_in": "r"}
        ranked = {"screen_score": score, "position": int(name[1]), "deferred_in": deferred_in}
        return Application(**given, **ranked, setting="job", status="screened")

    def order(*pairs):
        return [item.application_id for item in in_turn(pairs)]

    assert order(pair("a1", 90), pair("a2", 80), pair("b1", 40), pair("b2", 30)) == ["a1", "b1", "a2", "b2"]
    assert order(pair("c1", 99), pair("a2", 80, "r"), pair("b1", 40, "r"), pair("b2", 30, "r")) == [
        "b1",
        "a2",
        "b2",
        "c1",
    ]


def test_the_month_counts_its_own_costs_and_what_may_have_been_charged():
    def call(month, **cost):
        whose = dict.fromkeys(["application_id", "applicant", "brief"])
        named = dict.fromkeys(["run_id", "role", "model", "outcome"], "")
        return Call(**whose, **named, **cost, seconds=1, started_at=datetime(2026, month, 15, tzinfo=UTC))

    earlier = [call(5, cost_usd=9), call(6, cost_usd=1, expected_usd=3), call(6, expected_usd=0.5), call(6)]

    assert limit_of(Settings(monthly_budget=4), earlier, date(2026, 6, 20)) == (2.5, "--monthly-budget")
    assert limit_of(Settings(monthly_budget=40), earlier, date(2026, 6, 20)) == (5, "--budget")
