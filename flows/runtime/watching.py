"""A run as Prefect sees it: a name, progress, a summary and a final state, none of which names anybody."""

import sys
from collections.abc import Callable, Coroutine
from datetime import datetime
from functools import wraps
from typing import Any, ParamSpec, cast

from prefect import Flow, get_run_logger
from prefect.client.schemas.objects import State
from prefect.context import SyncClientContext
from prefect.runtime import deployment
from prefect.states import Completed, Failed

from vouched.flows.runtime.abandoned import close_abandoned_runs, mark_alive, mark_ended
from vouched.flows.runtime.artifacts import failures_of, progress_shown, show_summary, summary_of
from vouched.flows.runtime.privacy import FLOW_NAME, FOR_THE_UI, PrivateFlow
from vouched.flows.runtime.stages import text_kept_out
from vouched.reports import wording
from vouched.schemas.errors import VouchedError
from vouched.schemas.results import Batch

P = ParamSpec("P")
Work = Coroutine[Any, Any, Batch]


def watched_flow(work: Callable[P, Work]) -> Flow[P, Work]:
    """In place of `@flow`. A caller still gets the batch, or the error."""

    @wraps(work)
    async def watched(*args: P.args, **kwargs: P.kwargs) -> State[Any]:
        try:
            # One client for all of the run, since each new one takes a tenth of a second to load certificates.
            with SyncClientContext.get_or_create(), text_kept_out(), progress_shown():
                close_abandoned_runs()
                batch = await work(*args, **kwargs)
        except VouchedError as error:
            return _could_not_run(error)
        return _ended(batch)

    # Prefect returns the batch, or raises the error, that the state holds.
    return PrivateFlow(
        cast(Callable[P, Work], watched),
        name=FLOW_NAME,
        flow_run_name=_run_name,
        persist_result=False,
        on_running=[mark_alive],
        on_completion=[mark_ended],
        on_failure=[mark_ended],
    )


def unwatched(flow: Flow[P, Work]) -> Callable[P, Work]:
    """The flow's work alone, for another watched flow to do as its own."""
    return cast(Callable[P, Work], flow.fn.__wrapped__)  # type: ignore[attr-defined]


def _run_name() -> str:
    return f"{deployment.name or 'run'} {datetime.now():%Y-%m-%d %H:%M}"


def _ended(batch: Batch) -> State[Any]:
    show_summary(summary_of(batch))
    failures = "".join(f" {kind}: {count:,}." for kind, count in failures_of(batch).items())
    message = f"{wording.tally(batch.applications)}.{failures} Cost: {wording.spent(batch.spend)}."
    get_run_logger().info(message, extra=FOR_THE_UI)
    _tell_worker(message)
    if batch.run.status == "completed":
        return Completed(message=message, data=batch)
    if deployment.id:  # Nobody waits for the batch, and alerts go by the state's type.
        return Failed(name="Partial", message=message, data=VouchedError(message))
    return Completed(name="Partial", message=message, data=batch)


def _could_not_run(error: VouchedError) -> State[Any]:
    _tell_worker(f"Error: {error.message}")
    where = "the worker's output" if deployment.id else "the terminal"
    message = f"The run could not start or go on. The cause may name a file, so it is only in {where}."
    show_summary(message)
    get_run_logger().error(message, extra=FOR_THE_UI)
    return Failed(name="CouldNotRun", message=message, data=error)


def _tell_worker(line: str) -> None:
    """The worker's output is a deployed run's terminal, and Prefect does not store it."""
    if deployment.id:
        sys.stderr.write(f"{datetime.now():%Y-%m-%d %H:%M} {line}\n")
