"""Every command keeps the budget, and those with a results folder pay for an answer once."""

import json

import pytest

from tests.assistant import MODEL, serving
from tests.samples import POSTING, write_files

CLAIM = "I wrote the invoicing service in Python."


def answers_in(folder):
    return [file for file in folder.rglob("?" * 64) if file.is_file()]


@pytest.fixture
def commands(vouched, tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path / "work", {"brief.md": POSTING, "letter.md": CLAIM}))
    cv = vouched.folder / "cv.md"
    return {
        "run": ("run", vouched.folder),
        "analyse": ("analyse", "brief.md", "--against", cv, "--out", "out"),
        "analyse --json": ("analyse", "brief.md", "--against", cv, "--json"),
        "check": ("check", "letter.md", "--against", cv),
        "render": ("render", "letter.md", "--against", cv),
        "eval": ("eval", "--part", "claims", "--sample", "8"),
    }


@pytest.mark.parametrize("price", [(), ("--price", "0,0")])
@pytest.mark.parametrize(
    ("name", "status"), [("run", 1), ("analyse", 2), ("analyse --json", 2), ("check", 1), ("render", 0), ("eval", 2)]
)
def test_a_budget_of_0_sends_nothing(vouched, model, commands, name, status, price):
    result = vouched.command(*commands[name], "--model", MODEL, "--budget", "0", *price)

    assert (model.requests, result.exit_code) == ([], status)
    assert "budget" in result.output


@pytest.mark.parametrize("price", [None, "0,0"])
def test_a_server_with_a_budget_of_0_sends_nothing(vouched, model, monkeypatch, price):
    from prefect.settings import get_current_settings

    monkeypatch.setenv("PREFECT_API_URL", get_current_settings().api.url)
    with serving(vouched.folder, model=MODEL, budget=0, price=price) as assistant:
        session = assistant.filled()
        assert assistant.draft_check(session_id=session, content=CLAIM)["unchecked"] == 1
        if price:  # A run takes seconds to start, so only for the harder case.
            assert assistant.session_run(session_id=session)["status"] == "deferred"
    assert model.requests == []


@pytest.mark.parametrize("name", ["analyse --json", "check", "eval"])
def test_a_command_with_no_results_folder_stores_nothing(vouched, model, commands, tmp_path, name):
    before = set(tmp_path.rglob("*"))

    result = vouched.command(*commands[name], "--model", MODEL)

    assert (result.exit_code, bool(model.requests)) == (0, True)
    assert set(tmp_path.rglob("*")) == before


def test_a_second_analyse_sends_nothing_and_its_folder_can_forget(vouched, model, commands, tmp_path):
    first = vouched.command(*commands["analyse"], "--json", "--model", MODEL)
    sent, out = len(model.requests), tmp_path / "work" / "out"

    second = vouched.command(*commands["analyse"], "--json", "--model", MODEL)

    assert json.loads(first.stdout) == json.loads(second.stdout)
    assert len(model.requests) == len(answers_in(out)) == sent > 0

    assert vouched.command("forget", "Ada*", "--out", out, "--yes").exit_code == 0
    assert not (out / "analysis.html").exists()
    vouched.command(*commands["analyse"], "--model", MODEL)
    assert {request.role for request in model.requests[sent:]} == {"parser", "matcher", "bid_coordinator"}


def test_render_and_the_server_pay_once_and_forget_removes_their_answers(vouched, model):
    vouched.run("--top", "1")
    letter = vouched.file("cv.md")
    letter.write_text(f"{letter.read_text()}\n{CLAIM}\n")

    with serving(vouched.folder, model=MODEL) as assistant:
        session, sent = assistant.filled(), []
        for _ in range(2):
            vouched.command("render", letter, "--model", MODEL)
            assert assistant.draft_check(session_id=session, content=CLAIM.replace("wrote", "made"))["supported"] == 1
            sent.append(len(model.requests))
    assert sent == [len(answers_in(vouched.results))] * 2 == [2, 2]

    assert vouched.command("forget", "Ada*", "--out", vouched.results, "--yes").exit_code == 0
    assert answers_in(vouched.results) == []


def test_a_run_and_analyse_read_each_others_answers(vouched, model, tmp_path):
    posting = vouched.folder / "jobs" / "harbor.md"
    analyse = ("analyse", posting, "--against", vouched.folder / "cv.md", "--model", MODEL, "--out")
    vouched.command(*analyse, vouched.results)
    vouched.run_with_model()
    assert model.roles().count("analyst") == 1

    vouched.run_with_model("--out", tmp_path / "other")
    vouched.command(*analyse, tmp_path / "other")
    assert model.roles().count("analyst") == 2


def test_economy_halves_the_estimate_and_rewrites_nothing(vouched, model):
    def estimate(*flags):
        output = vouched.run("--model", "openai:gpt-6.1-terra", "--dry-run", *flags).output
        return float(output.partition("Cost: about $")[2].split()[0])

    assert estimate("--economy") == pytest.approx(estimate() / 2, abs=0.001)
    vouched.run("--model", "openai:gpt-6.1-terra")
    sent, written = len(model.requests), vouched.sql("select run_id from applications")

    vouched.run("--model", "openai:gpt-6.1-terra", "--economy")

    assert (len(model.requests), vouched.sql("select run_id from applications")) == (sent, written)


def test_economy_says_where_it_cannot_be_had(vouched, model, commands):
    result = vouched.command(*commands["check"], "--model", MODEL, "--economy", "--json")

    assert "--economy cannot be used" in result.stderr
    assert json.loads(result.stdout)["claims"][0]["status"] == "supported"
