"""`schedule` and `ui`, the server that they and `run` use, and being stopped."""

import os
import signal
import socket
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest
from filelock import FileLock

from tests.conftest import Vouched

DAILY = ["--cron", "0 6 * * *"]


@pytest.fixture
def taken_port():
    """Bound and not listening, so that it refuses connections and nobody else can have it."""
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        yield taken.getsockname()[1]


def using(server):
    from prefect.settings import PREFECT_API_URL, temporary_settings

    return temporary_settings({PREFECT_API_URL: server})


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--cron", "daily"], "--cron 'daily' names no time"),
        (["--cron", "0 6 30 2 *"], "names no time"),
        ([*DAILY, "--timezone", "Mars/Olympus"], "There is no time zone 'Mars/Olympus'"),
        ([*DAILY, "--model", "anthropic:claude-haiku-4-5"], "Set the ANTHROPIC_API_KEY"),
        ([*DAILY, "--top=-1"], "top: Input should be greater"),
        ([*DAILY, "--tpo", "1"], "No such option: --tpo"),
    ],
)
def test_schedule_refuses_what_could_never_run(vouched, flags, message):
    result = vouched.command("schedule", vouched.folder, *flags)
    assert (result.exit_code, message in result.output) == (2, True), result.output
    assert not vouched.results.exists()


def test_schedule_updates_one_that_is_running(vouched, folder):
    from vouched.flows.runtime.abandoned import own_folder
    from vouched.flows.runtime.schedules import Schedule, load_schedule, save_schedule

    schedule = save_schedule(Schedule(folder=folder.resolve(), started_in=folder, flags={}))
    with FileLock(own_folder("schedules") / f"{schedule}.lock"):
        result = vouched.command("schedule", "--top", 2, folder, *DAILY, "--timezone", "Asia/Tokyo")
    assert " 06:00 Asia/Tokyo\nUpdated." in result.output
    assert load_schedule(schedule).flags == {"top": 2}
    assert (own_folder("schedules") / f"{schedule}.json").stat().st_mode & 0o077 == 0


def test_ui_points_to_the_users_own_server(vouched):
    result = vouched.command("ui")
    assert (result.exit_code, result.output.endswith("(your own Prefect server)\n")) == (0, True)


def test_a_users_server_that_is_down_gives_one_message(vouched, folder, taken_port):
    for command in (["run", folder], ["ui"], ["schedule", folder, *DAILY]):
        with using(f"http://ada:secret@127.0.0.1:{taken_port}/api"):
            result = vouched.command(*command)
        assert (result.exit_code, result.output.count("\n")) == (2, 1)
        assert f"at http://127.0.0.1:{taken_port}/api, which cannot be used: it does not answer" in result.output


def test_a_taken_port_and_a_full_disk_are_named(folder, taken_port, monkeypatch):
    with using(None):
        assert f"Port {taken_port} cannot be used" in Vouched(folder).command("ui", "--port", taken_port).output
        monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
        assert "is full. Free some space" in Vouched(folder).command("ui", "--port", taken_port).output


def test_a_server_ends_when_its_parent_is_gone():
    command = [sys.executable, "-m", "vouched.flows.runtime.server_process", "lasting", "0"]
    assert subprocess.run(command, input=b"", capture_output=True, timeout=120).returncode == 0


def test_sigterm_gives_one_message_and_cancels_the_flow_run(vouched, model):
    from prefect import get_client
    from prefect.client.schemas.sorting import FlowRunSort

    asked, may_answer = threading.Event(), threading.Event()
    model.every_agent(lambda _: (asked.set(), may_answer.wait(), "")[-1])
    command = [sys.executable, "-m", "vouched", "run", vouched.folder, "--model", "openai-chat:gpt-6.1-terra"]
    with get_client(sync_client=True) as client:
        environment = os.environ | {"PREFECT_API_URL": str(client.api_url)}
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as run:
            try:
                assert asked.wait(120)
            finally:
                run.send_signal(signal.SIGTERM)
                said = run.communicate()[1]
                may_answer.set()
        (latest,) = client.read_flow_runs(sort=FlowRunSort.START_TIME_DESC, limit=1, flow_run_filter=started())
    assert run.returncode == 143
    assert said.splitlines()[2:] == ["Stopped. Finished work is kept, and the same command goes on from there."]
    assert latest.state_name == "Cancelled"


def started():
    from prefect.client.schemas.filters import FlowRunFilter

    return FlowRunFilter(start_time={"is_null_": False})
