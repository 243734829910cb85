"""What a run may spend, and who gets it."""

import pytest

from tests import scripted_agents
from tests.model_server import Refusal, Sized
from tests.samples import CV, POSTING, write_files

# At this price every scripted call costs one cent, and an application of its own takes six.
PRICE = ("--price", "5,50", "--rounds", "1")


def postings(count):
    return {
        f"jobs/job{n}.md": POSTING.replace("We move parcels", f"At depot {n}. We move parcels") for n in range(count)
    }


def distinct_answers(prompt, agent):
    """So that no two applications share a call."""
    answer = agent(prompt)
    if "criticism" in answer:
        answer["criticism"] = [f"Point {len(prompt)} {abs(hash(prompt))}."]
    return answer


def statuses(vouched):
    return dict(vouched.sql("select status, count(*) from applications group by 1"))


def spent_last(vouched):
    return vouched.sql("select sum(cost_usd) from calls where run_id = (select arg_max(run_id, started_at) from runs)")[
        0
    ][0]


def test_with_a_budget_for_one_of_three_one_is_finished_and_a_rerun_pays_only_for_the_others(vouched, model):
    write_files(vouched.folder, postings(2))
    model.around_every_agent(distinct_answers)

    output = vouched.run_with_model(*PRICE, "--budget", "0.11", status=1).output

    assert statuses(vouched) == {"tailored": 1, "deferred": 2}
    assert spent_last(vouched) == pytest.approx(0.07)
    assert "2 applications were deferred, since --budget left this run $0.11" in output
    assert "2 applications were deferred" in (vouched.results / "index.html").read_text(encoding="utf-8")
    vouched.run("--top", "0")
    assert statuses(vouched) == {"tailored": 1, "deferred": 2}
    [(finished,)] = vouched.sql("select application_id from applications where status = 'tailored'")

    vouched.run_with_model(*PRICE)

    assert statuses(vouched) == {"tailored": 3}
    assert vouched.sql("select count(*) from calls where application_id = '" + finished + "'") == [(5,)]
    assert len({request.prompt for request in model.requests}) == len(model.requests)
    assert vouched.sql("select status from runs") == [("partial",), ("completed",), ("completed",)]
    assert len(list(vouched.results.glob("record/calls/*"))) == 1  # Each run has compacted the record.


def test_answers_ten_times_dearer_than_expected_still_finish_whole_applications_within_the_budget(vouched, model):
    write_files(vouched.folder, postings(4))
    model.around_every_agent(lambda prompt, agent: Sized(distinct_answers(prompt, agent), tokens_out=3900))

    vouched.run_with_model(*PRICE, "--budget", "2.9", status=1)

    assert spent_last(vouched) <= 2.9
    assert statuses(vouched).keys() == {"tailored", "deferred"}


def test_what_was_deferred_goes_before_a_better_newcomer_and_a_written_result_stays(vouched, model):
    vouched.run_with_model(*PRICE)
    write_files(vouched.folder, {"jobs/harbor.md": POSTING + "\n- Knowledge of COBOL\n- Knowledge of Haskell\n"})
    sent = len(model.requests)

    vouched.run_with_model(*PRICE, "--budget", "0", status=1)

    assert len(model.requests) == sent
    assert vouched.sql("select status, stale from applications") == [("tailored", True)]

    write_files(vouched.folder, postings(1))
    vouched.run_with_model(*PRICE, "--budget", "0.07", status=1)

    assert vouched.sql("select brief, status, stale from applications order by brief") == [
        ("jobs/harbor.md", "tailored", False),
        ("jobs/job0.md", "deferred", False),
    ]


def test_the_monthly_cap_counts_earlier_runs(vouched, model):
    vouched.run_with_model(*PRICE, "--monthly-budget", "0.11")
    write_files(vouched.folder, {"cv.md": CV + "\n- Rode a bicycle.\n"})

    output = vouched.run_with_model(*PRICE, "--monthly-budget", "0.08", status=1).output

    assert "--monthly-budget left this run $0.01. That starts none: the cheapest needs about $0.0" in output
    assert vouched.sql("select count(distinct run_id) from calls") == [(1,)]


def test_an_answer_is_cut_off_where_the_money_ends(vouched, model):
    def endless(_):
        return Sized('{"order": [', tokens_out=model.requests[-1].body["max_completion_tokens"], finish_reason="length")

    def older_model(prompt):
        is_too_many = model.requests[-1].body.get("max_completion_tokens", 0) > 4096
        return Refusal(400, "max_tokens is too large") if is_too_many else scripted_agents.parser(prompt)

    model.agents |= {"writer": endless, "parser": older_model}
    vouched.run_with_model(*PRICE, "--budget", "0.24", status=1)

    assert statuses(vouched) == {"deferred": 1}
    assert vouched.sql("select distinct outcome from calls where role = 'parser' order by 1") == [("error",), ("ok",)]
    assert 0.22 < spent_last(vouched) <= 0.24


@pytest.mark.parametrize("flag", ["--budget", "--monthly-budget"])
def test_a_budget_for_a_model_with_no_price_is_refused(vouched, model, flag):
    output = vouched.run("--model", "openai-chat:home-made", flag, "1", status=2).output

    assert "Give it as --price IN,OUT" in output
    assert not model.requests
    assert not vouched.results.exists()


def test_a_dry_run_needs_no_key_changes_nothing_and_counts_the_calls(vouched, model, monkeypatch):
    write_files(vouched.folder, postings(2))
    with monkeypatch.context() as keyless:
        keyless.delenv("OPENAI_API_KEY")
        keyless.delenv("OPENAI_BASE_URL")
        output = vouched.run_with_model(*PRICE, "--write-attempts", "1", "--budget", "0.3", "--dry-run").output

    assert "3 pairs. A run would write for 3." in output
    assert "Calls: about 19 (19 to 19)" in output
    assert "so about 1 would be deferred" in output
    assert not vouched.results.exists()

    vouched.run_with_model(*PRICE, "--top", "1")
    before = {file: file.read_bytes() for file in vouched.results.rglob("*.parquet")}

    assert "A run would write for 2." in vouched.run_with_model(*PRICE, "--dry-run").output
    assert {file: file.read_bytes() for file in vouched.results.rglob("*.parquet")} == before
    assert len(model.requests) == 7


def test_a_model_with_no_price_has_a_cap_in_tokens_which_a_price_of_nothing_lifts(vouched, model):
    write_files(vouched.folder, postings(2))
    model.around_every_agent(lambda prompt, agent: Sized(distinct_answers(prompt, agent), tokens_in=50_000))
    unpriced = ("--model", "openai-chat:home-made", "--rounds", "1")
    cap = "a run may use at most 600,000 tokens of openai-chat:home-made, whose price is not known."
    assert cap in vouched.run(*unpriced, "--dry-run").output

    result = vouched.run(*unpriced, status=1)

    assert result.stderr.startswith(f"Token cap: {cap}")
    assert f"deferred, since {cap}" in result.stdout
    assert "$" not in result.output
    assert statuses(vouched).keys() == {"tailored", "deferred"}
    [(tokens, *costs)] = vouched.sql(
        "select sum(input_tokens + output_tokens), count(cost_usd), count(expected_usd) from record.calls"
    )
    assert (tokens <= 600_000, costs) == (True, [0, 0])

    write_files(vouched.folder, postings(4))
    assert "Token cap" not in vouched.run(*unpriced, "--price", "0,0").output

    assert statuses(vouched) == {"tailored": 5}
    assert vouched.sql("select sum(input_tokens) > 600000 from calls where cost_usd = 0") == [(True,)]


def test_a_priced_and_an_unpriced_model_share_one_allowance(vouched, model):
    write_files(vouched.folder, postings(2))
    model.around_every_agent(lambda prompt, agent: Sized(distinct_answers(prompt, agent), tokens_in=50_000))

    output = vouched.run_with_model("--price", "8,8", "--fast-model", "openai-chat:home-made", status=1).output

    assert "of openai-chat:home-made, whose price is not known, or spend $5, or a share of each" in output
    assert "--fast-price 0,0 lifts the cap" in output
    [(usd, tokens)] = vouched.sql("select sum(cost_usd), sum(input_tokens) filter (cost_usd is null) from calls")
    assert 0.5 < usd / 5 + tokens / 600_000 <= 1
