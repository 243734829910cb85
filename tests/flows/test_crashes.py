"""A run that is killed, or whose disk fills, loses nothing. benchmarks/failures.py kills one twenty times."""

import errno
import os
import subprocess
import sys
import threading
import time
from datetime import UTC, datetime

import pytest

from tests import scripted_agents
from tests.model_server import Refusal
from tests.samples import POSTING, write_files
from vouched.schemas.results import Call
from vouched.tasks.store import in_flight
from vouched.tasks.store.record import Record

BEFORE_THE_REVIEW = ["analyst", "fact_checker", "matcher", "parser", "writer"]


def full_disk(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_after_a_kill_only_the_request_in_flight_is_repeated_and_it_has_a_row(vouched, model):
    from prefect.settings import get_current_settings

    is_asked, is_killed = threading.Event(), threading.Event()
    model.agents["reviewer"] = lambda _: is_asked.set() or (is_killed.wait(60) and Refusal(500))
    command = [sys.executable, "-m", "vouched", "run", vouched.folder, "--model", "openai-chat:gpt-6.1-terra"]
    with subprocess.Popen(command, env=os.environ | {"PREFECT_API_URL": get_current_settings().api.url}) as run:
        assert is_asked.wait(120)
        run.kill()
    is_killed.set()
    model.agents["reviewer"] = scripted_agents.reviewer
    assert vouched.sql("select status, (select count(*) from calls) from runs") == [("interrupted", 6)]

    vouched.run_with_model()

    assert model.roles() == sorted([*BEFORE_THE_REVIEW, "reviewer", "reviewer", "coordinator"])
    assert vouched.sql("select outcome, count(*), count(cost_usd) from calls group by 1 order by 1") == [
        ("interrupted", 1, 0),
        ("ok", 7, 7),
    ]
    assert vouched.sql("select status from runs") == [("interrupted",), ("completed",)]


def test_a_full_disk_stops_the_sending_and_the_next_run_has_every_cost(vouched, model):
    with pytest.MonkeyPatch.context() as disk:

        def fact_checker(prompt):
            disk.setattr("vouched.tasks.store.record.write_whole", full_disk)
            disk.setattr("vouched.tasks.store.in_flight.announce", full_disk)
            return scripted_agents.approving_fact_checker(prompt)

        model.agents["fact_checker"] = fact_checker
        output = vouched.run_with_model(status=2).output

    assert output.count("No space left on device") == 1
    assert model.roles() == BEFORE_THE_REVIEW

    vouched.run_with_model()

    assert len(model.requests) == 7
    assert vouched.sql("select count(*), count(cost_usd) from calls") == [(7, 7)]


def test_an_in_flight_file_of_a_call_that_was_recorded_is_not_counted_twice(tmp_path):
    record, nobody = Record(tmp_path), dict.fromkeys(["application_id", "applicant", "brief"])
    sent = Call(**nobody, run_id="r", role="parser", model="m", started_at=datetime.now(UTC), seconds=0, outcome="x")
    answered = sent.having(outcome="ok", cost_usd=0.5)
    in_flight.announce(tmp_path, sent)
    in_flight.amend(tmp_path, answered)
    record.add_call(answered)
    (tmp_path / "record" / "in-flight" / "torn.json").write_text('{"run_id": "r", "ro')

    in_flight.recover_interrupted_calls(record)

    assert record.calls() == [answered]
    assert not list(tmp_path.glob("record/in-flight/*"))


def test_revising_that_an_outage_cut_short_is_taken_up_by_the_next_run(vouched, model):
    model.agents["reviewer"] = lambda _: {"score": 60, "criticism": ["Say more."]}
    model.agents["writer"] = scripted_agents.in_turn(scripted_agents.writer, Refusal(503))
    vouched.run_with_model("--rounds", "2")
    assert vouched.sql("select max(round) from drafts") == [(1,)]

    model.agents["writer"] = scripted_agents.writer_closing_with("I would like to talk.")
    vouched.run_with_model("--rounds", "2")

    assert vouched.sql("select max(round) from drafts") == [(2,)]
    assert model.roles().count("matcher") == 1


def test_an_applications_files_are_there_while_another_still_waits_for_the_model(vouched, model):
    write_files(vouched.folder, {"jobs/slow.md": POSTING.replace("We move parcels", "Slowmarker. We move parcels")})
    seen = []

    def reviewer(prompt):
        for _ in range(600 * ("Slowmarker" in prompt)):
            if found := list(vouched.results.glob("applications/*harbor*/report.html")):
                seen.append(found[0].stat().st_ino)
                break
            time.sleep(0.1)
        return scripted_agents.reviewer(prompt)

    model.agents["reviewer"] = reviewer
    vouched.run_with_model()

    assert seen == [vouched.file("report.html").stat().st_ino]


def test_answers_that_did_not_reach_the_cache_are_not_paid_for_again(vouched, model):
    model.agents["reviewer"] = lambda _: Refusal(400)
    with pytest.MonkeyPatch.context() as disk:
        disk.setattr("prefect.filesystems.LocalFileSystem.write_path", full_disk)
        disk.setattr("prefect.filesystems.LocalFileSystem.awrite_path", full_disk)
        vouched.run_with_model(status=1)
    assert len(list(vouched.results.glob("cache/**/*.reply"))) == len(BEFORE_THE_REVIEW)
    model.agents["reviewer"] = scripted_agents.reviewer

    vouched.run_with_model()

    assert model.roles() == sorted([*BEFORE_THE_REVIEW, "reviewer", "reviewer", "coordinator"])
    assert not list(vouched.results.glob("cache/**/*.reply"))
