"""Flow runs whose process has died, which Prefect would show as Running for ever.

A run holds an OS lock on a file that has its id for a name. A file that nobody holds is a run that was killed.
"""

import threading
from contextlib import suppress
from contextvars import Context, copy_context
from pathlib import Path
from typing import Any
from uuid import UUID

import httpx
from filelock import FileLock, Timeout
from prefect import Flow, get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowRunFilter, TaskRunFilter
from prefect.client.schemas.objects import TERMINAL_STATES, FlowRun, State
from prefect.exceptions import ObjectNotFound
from prefect.settings import get_current_settings
from prefect.states import Cancelled, Crashed

SECONDS_TO_SAY_STOPPED = 3
_running_here: dict[UUID, tuple[FileLock, Context]] = {}


def own_folder(name: str) -> Path:
    """Beside Prefect's database, and readable by its owner alone."""
    folder = get_current_settings().home.absolute() / f"vouched-{name}"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def mark_alive(flow: Flow[..., Any], flow_run: FlowRun, state: State[Any]) -> None:
    lock = FileLock(own_folder("running") / str(flow_run.id), thread_local=False)
    lock.acquire()
    _running_here[flow_run.id] = lock, copy_context()


def mark_ended(flow: Flow[..., Any], flow_run: FlowRun, state: State[Any]) -> None:
    """A hook, so that the lock is held until the server has the final state."""
    if flow_run.id in _running_here:
        lock, _ = _running_here.pop(flow_run.id)
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)


def close_abandoned_runs() -> None:
    for file in own_folder("running").glob("????????-????-????-????-????????????"):
        # A run that is not found is on another server, and waits for a command that uses that one.
        with suppress(Timeout, ObjectNotFound, httpx.HTTPError):
            with FileLock(file, blocking=False), get_client(sync_client=True) as client:
                close_run(client, UUID(file.name))
            file.unlink(missing_ok=True)


def close_run(client: SyncPrefectClient, flow_run_id: UUID) -> None:
    """This also frees its deployment's slot."""
    message = "Its process ended. Finished work is kept, and the next run goes on from there."
    if client.read_flow_run(flow_run_id).state_type not in TERMINAL_STATES:
        client.set_flow_run_state(flow_run_id, Crashed(message=message), force=True)
    of_run = FlowRunFilter.model_validate({"id": {"any_": [flow_run_id]}})
    unfinished = TaskRunFilter.model_validate({"state": {"type": {"any_": ["SCHEDULED", "PENDING", "RUNNING"]}}})
    while task_runs := client.read_task_runs(flow_run_filter=of_run, task_run_filter=unfinished):
        for task_run in task_runs:
            client.set_task_run_state(task_run.id, Crashed(message=message), force=True)


def say_stopped() -> None:
    """For a process that is about to exit. If the server is slow, `close_abandoned_runs` does it later."""
    for flow_run_id, (_, context) in list(_running_here.items()):
        thread = threading.Thread(target=context.run, args=(_cancel, flow_run_id), daemon=True)
        thread.start()
        thread.join(SECONDS_TO_SAY_STOPPED)


def _cancel(flow_run_id: UUID) -> None:
    with suppress(ObjectNotFound, httpx.HTTPError), get_client(sync_client=True) as client:
        client.set_flow_run_state(flow_run_id, Cancelled(message="Stopped. The next run resumes."), force=True)
