"""What Prefect's database holds after runs of each kind, on a server such as `vouched run` starts."""

import asyncio
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest

from tests.model_server import ModelServer, Refusal
from tests.samples import CV, POSTING, write_files
from vouched.flows.runtime.server import Server
from vouched.schemas.errors import CannotRun
from vouched.schemas.settings import Settings

MANY = 100


def run_each_kind(root, patch):
    """Every name, text, path, key and reply has the word marker in it."""
    from vouched.flows.run import run_folder
    from vouched.flows.runtime.stages import stage
    from vouched.flows.runtime.watching import watched_flow

    cv = CV.replace("Quill", "Namemarker").replace("chess", "textmarker")
    folder = write_files(root / "foldermarker", {"filemarker cv.md": cv, "jobs/jobmarker.md": POSTING + "\nmarker\n"})

    def run(out):
        settings = Settings(model="openai-chat:gpt-6.1-terra", only="*marker*", out=root / out)
        return asyncio.run(run_folder(folder, settings))

    with ModelServer() as model:
        patch.setenv("OPENAI_BASE_URL", f"{model.url}/v1")
        patch.setenv("OPENAI_API_KEY", "keymarker")
        good = run("outmarker")

        write_files(folder, {"jobs/tornmarker.pdf": "not a PDF"})
        model.every_agent(lambda _: Refusal(400, "replymarker"))
        assert run("outmarker2").run.status == "partial"

        model.every_agent(lambda _: Refusal(401, "wrong key keymarker"))
        with pytest.raises(CannotRun):
            run("outmarker3")

    @watched_flow
    async def many_tasks_then_an_os_error():
        from prefect import task

        for _ in range(MANY):
            stage("count")(lambda: 0)()
        task((root / "pathmarker").read_text, name="unguarded")()

    with pytest.raises(CannotRun) as raised:
        asyncio.run(many_tasks_then_an_os_error())
    assert "pathmarker" in raised.value.message
    return good


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    from prefect.events.worker import EventsWorker
    from prefect.settings import PREFECT_API_URL, PREFECT_HOME, PREFECT_LOGGING_TO_API_ENABLED, temporary_settings

    root = tmp_path_factory.mktemp("watching")
    own = {PREFECT_API_URL: None, PREFECT_HOME: root, PREFECT_LOGGING_TO_API_ENABLED: True}
    with pytest.MonkeyPatch.context() as patch, temporary_settings(own):
        patch.setattr(EventsWorker, "_client_override", None)
        patch.setenv("PREFECT_HOME", str(root))
        with Server() as server, server.connected():
            from_a_page = httpx.post(f"{server.ui_address}/api/flows/filter", headers={"Origin": "https://a.example"})
            good = run_each_kind(root, patch)
    with closing(sqlite3.connect(root / "prefect.db")) as database:
        yield SimpleNamespace(
            rows=lambda query: database.execute(query).fetchall(),
            dump=list(database.iterdump()),
            good=good,
            from_a_page=from_a_page,
            address=str(from_a_page.url),
        )


def test_no_table_has_a_name_path_key_or_text(stored):
    assert [row for row in stored.dump if "marker" in row.lower()] == []
    assert all(stored.rows(f"select 1 from {table}") for table in ("events", "log", "artifact", "task_run_state"))


def test_the_final_state_says_how_the_run_went(stored):
    runs = stored.rows("select state_name, state_type, name from flow_run order by created")
    failed = ("CouldNotRun", "FAILED")
    assert [run[:2] for run in runs] == [("Completed", "COMPLETED"), ("Partial", "COMPLETED"), failed, failed]
    assert all(name.startswith("run 20") for *_, name in runs)


def test_every_task_run_is_recorded_although_the_server_stops_at_once(stored):
    assert stored.rows("select state_name, count(*) from task_run where name = 'count' group by 1") == [
        ("Completed", MANY)
    ]
    assert stored.rows("select name from task_run where state_type not in ('COMPLETED', 'FAILED')") == []


def test_a_run_has_its_progress_and_a_summary(stored):
    assert stored.rows("select data from artifact where type = 'progress' order by created")[0] in [(100,), ("100.0",)]
    (good,), (partial,), *_ = stored.rows("select data from artifact where type = 'markdown' order by created")
    spend = stored.good.spend
    assert "| tailored | 1 |" in good
    assert f"| Calls | {spend.calls} |\\n| Tokens in | {spend.input_tokens:,} |" in good
    assert "| A document could not be read | 1 |" in partial
    assert "| A model did not answer usably | 1 |" in partial


def test_the_server_refuses_a_web_page_and_is_on_loopback(stored):
    assert stored.from_a_page.status_code == 403
    assert stored.address.startswith("http://127.0.0.1:")
