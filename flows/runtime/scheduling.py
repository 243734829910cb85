"""A folder's deployment, and the worker that serves it."""

import asyncio
import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from filelock import FileLock
from prefect import Flow, get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.actions import DeploymentScheduleCreate, WorkPoolCreate
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import ConcurrencyLimitStrategy, ConcurrencyOptions, FlowRun
from prefect.client.schemas.schedules import CronSchedule
from prefect.exceptions import ObjectAlreadyExists
from prefect.server.schemas.schedules import CronSchedule as Calendar
from prefect.workers.process import ProcessWorker
from tzlocal import get_localzone_name

from vouched.flows.runtime.abandoned import close_abandoned_runs, close_run, own_folder
from vouched.flows.runtime.schedules import WORKER_LOCK
from vouched.schemas.errors import CannotRun

POOL = "vouched-schedules"  # Each has a queue and a worker of its own, since each has its own keys and variables.
SECONDS_BETWEEN_CHECKS = 5


def timetable(cron: str, timezone: str | None) -> CronSchedule:
    try:
        zone = ZoneInfo(timezone or get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        whose = f"There is no time zone {timezone!r}" if timezone else "This machine's time zone has no name"
        raise CannotRun(f"{whose}. Give --timezone one such as Europe/Berlin.") from None
    try:
        times = CronSchedule(cron=cron, timezone=zone)
        next_run(times)
    except (ValueError, LookupError):
        raise CannotRun(
            f'--cron {cron!r} names no time. It takes minute, hour, day, month and weekday: "0 6 * * *" is 06:00 daily.'
        ) from None
    return times


def next_run(times: CronSchedule) -> datetime:
    return asyncio.run(Calendar(cron=times.cron, timezone=times.timezone).get_dates(n=1))[0]


def deploy(flow: Flow[..., Any], schedule_id: str, times: CronSchedule) -> UUID:
    """Makes the deployment, or updates it."""
    with get_client(sync_client=True) as client:
        with suppress(ObjectAlreadyExists):
            template = ProcessWorker.get_default_base_job_template()
            client.create_work_pool(WorkPoolCreate(name=POOL, type="process", base_job_template=template))
        return client.create_deployment(
            client.create_flow(flow),
            name=f"schedule-{schedule_id}",
            description=(flow.description or "").partition("\n")[0],
            entrypoint=f"{flow.fn.__module__}.{flow.fn.__name__}",
            parameters={"schedule": schedule_id},
            parameter_openapi_schema=flow.parameters.model_dump_for_openapi(),
            schedules=[DeploymentScheduleCreate(schedule=times, active=True)],
            concurrency_limit=1,
            concurrency_options=ConcurrencyOptions(collision_strategy=ConcurrencyLimitStrategy.CANCEL_NEW),
            work_pool_name=POOL,
            work_queue_name=schedule_id,
        )


def clear_backlog(deployment_id: UUID) -> int:
    """While it has no worker: ends the runs that were killed, and drops those that were missed. Counts the latter."""
    close_abandoned_runs()
    with get_client(sync_client=True) as client:
        for killed in _runs(client, deployment_id, state={"type": {"any_": ["PENDING", "RUNNING", "CANCELLING"]}}):
            close_run(client, killed.id)
        overdue = {"state": {"type": {"any_": ["SCHEDULED"]}}, "expected_start_time": {"before_": datetime.now(UTC)}}
        dropped = 0
        while missed := _runs(client, deployment_id, **overdue):
            for run in missed:
                client.delete_flow_run(run.id)
            dropped += len(missed)
        return dropped


def _runs(client: SyncPrefectClient, deployment_id: UUID, **conditions: Any) -> list[FlowRun]:
    wanted = FlowRunFilter.model_validate({"deployment_id": {"any_": [deployment_id]}, **conditions})
    return client.read_flow_runs(flow_run_filter=wanted)


async def work(schedule_id: str, check_server: Callable[[], None]) -> None:
    """Ends only by an error."""
    for earlier in own_folder("schedules").glob(f"{schedule_id}.*.worker"):
        earlier.unlink(missing_ok=True)
    # A new name each time, so that a run of the last worker does not take this one for its own.
    with FileLock(own_folder("schedules") / f"{schedule_id}.{secrets.token_hex(4)}.worker") as lock:
        os.environ[WORKER_LOCK] = lock.lock_file
        worker = ProcessWorker(POOL, work_queues=[schedule_id], name=f"schedule-{schedule_id}")
        working = asyncio.create_task(worker.start(printer=lambda *_: None))
        while not working.done():
            check_server()
            await asyncio.wait([working], timeout=SECONDS_BETWEEN_CHECKS)
    raise CannotRun("The worker has lost Prefect's server. Run the same command again.") from working.exception()
