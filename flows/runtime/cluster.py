"""A Dask cluster, checked before any work goes to it. docs/cluster.md says what one needs."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import distributed
from distributed.client import FutureCancelledError
from prefect import get_client
from prefect.settings import PREFECT_API_URL, temporary_settings
from prefect_dask.task_runners import DaskTaskRunner

from vouched.schemas.errors import RESUMES, CannotRun
from vouched.tasks.store.content_cache import code_version

SECONDS_TO_CONNECT = 10
SECONDS_FOR_A_WORKER = 120


@contextmanager
def dask_runner(cluster: str, folder: Path) -> Iterator[DaskTaskRunner]:
    """`cluster` is a scheduler's address, or how many worker processes to start here."""
    with ExitStack() as stack:
        # Prefect's settings go with each task. Without this one, each worker would start a server of its own.
        server = str(get_client(sync_client=True).api_url)
        stack.enter_context(temporary_settings({PREFECT_API_URL: server}))
        address = stack.enter_context(_local_cluster(int(cluster))).scheduler_address if _is_count(cluster) else cluster
        runner = stack.enter_context(DaskTaskRunner(address=address, client_kwargs={"timeout": SECONDS_TO_CONNECT}))
        _check_workers(_connected(runner, address), folder, server)
        try:
            yield runner
        except (distributed.KilledWorker, FutureCancelledError):
            raise CannotRun(f"The Dask cluster was lost, or a task kept ending its workers. {RESUMES}") from None


def _is_count(cluster: str) -> bool:
    return cluster.removeprefix("-").isdecimal()


def _local_cluster(processes: int) -> Any:
    if processes < 1:
        raise CannotRun("--cluster takes a scheduler's address, or a number of worker processes from 1 up.")
    return distributed.LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=processes,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        # The scheduler serves its health page even with no dashboard, and by default on every interface.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        memory_limit=None,
        silence_logs=logging.ERROR,
    )


def _connected(runner: DaskTaskRunner, address: str) -> Any:
    try:
        client = runner.client
    except (OSError, ValueError):
        raise CannotRun(
            f"No Dask scheduler answers at {address}. --cluster takes an address such as tcp://HOST:8786, "
            "or a number of worker processes to start here."
        ) from None
    try:
        client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
    except TimeoutError:
        raise CannotRun(f"The Dask scheduler at {address} has had no worker for {SECONDS_FOR_A_WORKER} s.") from None
    return client


def _check_workers(client: Any, folder: Path, server: str) -> None:
    try:
        problems = client.run(_problem_here, code_version(), folder, server)
    except (ImportError, AttributeError):
        raise CannotRun("A Dask worker lacks this version of Vouched. Install it there, with the dask extra.") from None
    for worker, problem in problems.items():
        if problem:
            raise CannotRun(f"The Dask worker at {worker} {problem}")


def _problem_here(version: str, folder: Path, server: str) -> str | None:
    """Runs on each worker."""
    if version != code_version():
        return "has another version of Vouched. Install the same one everywhere."
    if not folder.is_dir():
        return f"does not see {folder}. Mount it there at the same path."
    with temporary_settings({PREFECT_API_URL: server}), get_client(sync_client=True) as prefect:
        if prefect.api_healthcheck():
            return f"cannot reach Prefect at {server}. Set PREFECT_API_URL to a server that it can reach."
    return None
