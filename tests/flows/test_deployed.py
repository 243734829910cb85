"""The flows that a worker starts, and their deployments. benchmarks/unattended.py has them with real workers."""

import asyncio
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import yaml

from tests.samples import POSTING, write_files
from vouched.flows import CLIENT_DEFAULTS
from vouched.schemas.errors import CannotRun


@pytest.fixture
def client(prefect_server):
    from prefect import get_client

    with get_client(sync_client=True) as client:
        yield client


def saved(folder, **flags):
    from vouched.flows.runtime.schedules import Schedule, save_schedule

    return save_schedule(Schedule(folder=folder, started_in=folder.parent, flags=flags))


def test_prefect_yaml_names_the_flow_and_repeats_the_defaults(prefect_server):
    from prefect.flows import load_flow_from_entrypoint

    (deployment,) = yaml.safe_load((Path(__file__).parents[2] / "prefect.yaml").read_text())["deployments"]
    form = load_flow_from_entrypoint(deployment["entrypoint"]).parameters
    assert (list(form.properties), form.required) == (["folder", "model", "top", "settings"], [])
    assert all(field["description"] for field in form.properties.values())
    assert deployment["work_pool"]["job_variables"]["env"] == CLIENT_DEFAULTS


def test_a_deployed_run_takes_parameters_then_variables_then_the_folders_file(vouched, folder, monkeypatch):
    from vouched.flows.deployed import run_deployed

    write_files(folder, {"vouched.toml": 'top = 0\npaper = "letter"\npages = 3'})
    monkeypatch.setenv("VOUCHED_FOLDER", str(folder))
    monkeypatch.setenv("VOUCHED_PAPER", "a4")
    monkeypatch.setenv("VOUCHED_PAGES", "2")
    batch = asyncio.run(run_deployed(settings={"--pages": 1}))
    assert [item.status for item in batch.applications] == ["screened"]
    assert (batch.run.look.paper, batch.run.look.pages) == ("a4", 1)

    with pytest.raises(CannotRun) as raised:
        asyncio.run(run_deployed(settings={"tpo": 1}))
    assert "no setting tpo" in raised.value.message


def test_a_scheduled_run_finds_its_folder_and_flags_by_an_id(vouched, folder, monkeypatch):
    from vouched.flows.deployed import run_scheduled

    monkeypatch.chdir(folder)
    schedule = saved(folder, top=0, out="elsewhere")
    write_files(folder, {"jobs/new.md": POSTING.replace("Backend", "Platform")})
    assert [item.status for item in asyncio.run(run_scheduled(schedule)).applications] == ["screened"] * 2
    assert (folder.parent / "elsewhere" / "index.html").exists()


def test_a_folder_has_one_deployment_which_is_updated(client, folder):
    from vouched.flows.deployed import run_scheduled
    from vouched.flows.runtime.scheduling import deploy, timetable

    first = deploy(run_scheduled, saved(folder), timetable("0 6 * * *", "UTC"))
    again = deploy(run_scheduled, saved(folder, top=1), timetable("0 7 * * *", "Europe/Berlin"))
    assert first == again != deploy(run_scheduled, saved(folder / "other"), timetable("0 6 * * *", None))
    deployment = client.read_deployment(again)
    assert [(item.schedule.cron, item.schedule.timezone) for item in deployment.schedules] == [
        ("0 7 * * *", "Europe/Berlin")
    ]
    assert folder.name not in deployment.model_dump_json()


def test_missed_runs_are_dropped_and_a_killed_one_frees_its_slot(client, folder):
    from prefect.states import Pending, Scheduled

    from vouched.flows.deployed import run_scheduled
    from vouched.flows.runtime.scheduling import clear_backlog, deploy, timetable

    deployment = deploy(run_scheduled, saved(folder), timetable("0 6 * * *", "UTC"))

    def due_in(hours):
        state = Scheduled(scheduled_time=datetime.now(UTC) + timedelta(hours=hours))
        return client.create_flow_run_from_deployment(deployment, state=state).id

    killed, overlapping, _, _, coming = map(due_in, (-4, -3, -2, -1, 1))
    client.set_flow_run_state(killed, Pending())
    assert client.set_flow_run_state(overlapping, Pending()).state.name == "Cancelled"

    assert clear_backlog(deployment) == 2
    assert client.read_flow_run(killed).state_name == "Crashed"
    client.set_flow_run_state(due_in(0), Pending())
    assert client.read_deployment(deployment).global_concurrency_limit.active_slots == 1
    assert client.read_flow_run(coming).state_name == "Scheduled"


def test_a_run_whose_process_died_is_closed_and_a_living_one_is_not(client):
    from prefect.states import Running

    from vouched.flows.run import run_folder
    from vouched.flows.runtime.abandoned import close_abandoned_runs, mark_alive, mark_ended, own_folder

    dead, living = (client.create_flow_run(run_folder, state=Running()) for _ in range(2))
    (own_folder("running") / str(dead.id)).touch()
    mark_alive(run_folder, living, living.state)
    close_abandoned_runs()
    mark_ended(run_folder, living, living.state)
    assert [client.read_flow_run(run.id).state_name for run in (dead, living)] == ["Crashed", "Running"]
    assert not (own_folder("running") / str(dead.id)).exists()
