"""What Prefect would store of a run by itself, and must not: parameters, exceptions' words, the cache's path."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from prefect import Flow
from prefect.context import FlowRunContext
from prefect.events import Event
from prefect.events.worker import EventsWorker

P = ParamSpec("P")
R = TypeVar("R")

FLOW_NAME = "vouched-run"
FOR_THE_UI = {"send_to_api": True}
"""The `extra` of a log line that names nobody. No other line of a run is sent."""


class PrivateFlow(Flow[P, R]):
    """A flow whose parameters Prefect does not store."""

    def serialize_parameters(self, parameters: dict[str, Any]) -> dict[str, Any]:
        return dict.fromkeys(parameters, "(not stored)")


def _keep_log_line_here(record: logging.LogRecord) -> bool:
    """Prefect's own lines quote exceptions, with their causes. They still reach the console."""
    if getattr(record, "flow_name", None) == FLOW_NAME:
        record.__dict__.setdefault("send_to_api", False)
    return True


def _strip(event: Event) -> None:
    """A task run's state holds the path of its cached result, or what its exception said after the type."""
    for state in filter(None, (event.payload.get("initial_state"), event.payload.get("validated_state"))):
        state.pop("data", None)
        state["message"] = (state["message"] or "").partition(":")[0]
    event.resource["prefect.state-message"] = event.resource["prefect.state-message"].partition(":")[0]


def _stripping(send: Callable[[EventsWorker, Event], None]) -> Callable[[EventsWorker, Event], None]:
    @wraps(send)
    def send_stripped(worker: EventsWorker, event: Event) -> None:
        run = FlowRunContext.get()
        if run and run.flow and run.flow.name == FLOW_NAME and event.event.startswith("prefect.task-run."):
            _strip(event)
        send(worker, event)

    return send_stripped


for _logger in ("prefect.flow_runs", "prefect.task_runs"):
    logging.getLogger(_logger).addFilter(_keep_log_line_here)
# Task runs reach the server as events, and Prefect has no hook on their way out.
EventsWorker.send = _stripping(EventsWorker.send)  # type: ignore[method-assign, assignment]
