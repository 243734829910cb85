"""What the page may have written, and how runs take turns."""

import threading
import time

from vouched.background.messages import RunEnd
from vouched.schemas.settings import Settings


def outcomes_of(served):
    while (progress := served.post("progress").json())["doing"]:
        time.sleep(0.05)
    return progress["outcomes"]


def test_nothing_starts_for_what_was_sent_or_for_an_instruction_that_no_model_would_read(served, asked_runs):
    harbor = served.id_of("harbor")
    assert "Only a model" in served.post("write", application_id=harbor, instruction="Be brief.").json()["error"]
    assert "costs nothing" in served.post("estimate", application_id=harbor).json()[0]
    served.post("mark", application_id=harbor, stage="applied")
    assert "Clear the mark first" in served.post("write", application_id=harbor).json()["error"]
    assert asked_runs == []


def test_what_the_budget_does_not_cover_is_not_written_and_the_page_says_why(served, model, runs_in_process):
    served.restart(Settings(model="openai-chat:gpt-6.1-terra", budget=0.0001))
    served.post("write", application_id=served.id_of("moss"))

    (outcome,) = outcomes_of(served)
    assert (outcome["message"], outcome["is_error"]) == ("Platform Engineer was not written. It cost nothing.", True)
    assert "--budget" in outcome["lines"][0]
    assert model.requests == []


def test_changes_during_a_run_share_one_more(served, monkeypatch):
    started, may_end = threading.Semaphore(0), threading.Event()

    class HeldRun:
        message = "Reading: 1 of 4"

        def __init__(self, *_, is_dry):
            started.release()

        def wait(self):
            may_end.wait()
            return RunEnd(error=None)

    monkeypatch.setattr("vouched.web.runs.ChildRun", HeldRun)
    served.post("rank")
    assert started.acquire(timeout=20)
    for _ in range(3):
        served.post("rank")
    assert served.post("progress").json()["doing"] == "Ranking your postings · Reading: 1 of 4"
    may_end.set()
    assert (len(outcomes_of(served)), served.post("progress").json()["finished"]) == (1, 2)
