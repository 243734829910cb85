"""What a run shows in Prefect's UI. Only counts and fixed words: an error's text may name a person."""

import threading
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import copy_context
from typing import Any
from uuid import UUID

import httpx
from prefect import get_client, get_run_logger
from prefect.client.schemas.actions import ArtifactCreate, ArtifactUpdate
from prefect.runtime import flow_run

from vouched.flows.runtime import progress
from vouched.flows.runtime.privacy import FOR_THE_UI
from vouched.reports import wording
from vouched.schemas.results import Application, Batch

STAGES = ("Reading", "Screening", "Writing", "Reports")
SECONDS_BETWEEN_UPDATES = 2


class _Progress:
    """Keeps the progress bar in Prefect's UI up to date."""

    def __init__(self) -> None:
        self.now = (0.0, "Starting")
        self.ended = threading.Event()
        self._done: Counter[str] = Counter()
        self._log, self._next_listener = get_run_logger(), progress.listener.get()

    def advance(self, stage: str, done: int, total: int) -> None:
        self._done[stage] += done
        stages_done = STAGES.index(stage) + self._done[stage] / max(total, 1) if stage in STAGES else 0
        count = f"{stage}: {self._done[stage]:,} of {total:,}"
        self.now = (max(self.now[0], min(100.0, 100 * stages_done / len(STAGES))), count)
        if done and self._done[stage] == total:
            self._log.info(count, extra=FOR_THE_UI)
        if self._next_listener:
            self._next_listener(stage, done, total)

    def keep_shown(self) -> None:
        """On a thread, because reading and screening hold the event loop."""
        with suppress(httpx.HTTPError), get_client(sync_client=True) as client:
            shown, is_last = self.now, False
            artifact = _create("progress", "progress", *shown)
            while not is_last:
                is_last = self.ended.wait(SECONDS_BETWEEN_UPDATES)
                if shown != self.now:
                    shown = self.now
                    with suppress(httpx.HTTPError):
                        client.update_artifact(artifact, ArtifactUpdate(data=shown[0], description=shown[1]))


@contextmanager
def progress_shown() -> Iterator[None]:
    bar = _Progress()
    thread = threading.Thread(target=copy_context().run, args=(bar.keep_shown,), daemon=True)
    thread.start()
    before = progress.listener.set(bar.advance)
    try:
        yield
    finally:
        progress.listener.reset(before)
        bar.ended.set()
        thread.join()


def show_summary(markdown: str) -> None:
    with suppress(httpx.HTTPError):  # The results are whole without it.
        _create("summary", "markdown", markdown, "Counts, failures and cost")


def _create(key: str, kind: str, data: Any, description: str) -> UUID:
    artifact = ArtifactCreate(
        key=f"vouched-{key}", type=kind, data=data, description=description, flow_run_id=UUID(flow_run.id)
    )
    with get_client(sync_client=True) as client:
        return client.create_artifact(artifact).id


def summary_of(batch: Batch) -> str:
    spend = batch.spend
    cost = {"Calls": spend.calls, "Tokens in": spend.input_tokens, "Tokens out": spend.output_tokens}
    unanswered = Counter(
        call.outcome for call in batch.calls if call.run_id == batch.run.run_id and call.outcome != "ok"
    )
    tables = [
        _table("Status", "Pairs", Counter(str(application.status) for application in batch.applications)),
        _table("Failure", "Count", failures_of(batch)),
        _table("Request that failed", "Count", unanswered),
        _table("Spent", "This run", cost) + f"\n| Cost | {wording.dollars(spend.cost_usd)} |",
    ]
    return "\n\n".join([f"Run `{batch.run.run_id}`. Names and causes are in its results.", *filter(None, tables)])


def failures_of(batch: Batch) -> Counter[str]:
    kinds = Counter(_kind(item) for item in batch.applications if item.error and item.status != "deferred")
    kinds["An input could not be used"] = sum(item.is_error for item in batch.run.passed_over)
    kinds["Out of budget"] = batch.run.deferral.count if batch.run.deferral else 0
    kinds["A file or an analysis could not be made"] = len(batch.errors)
    return +kinds


def _kind(failed: Application) -> str:
    if (failed.error or "").startswith("Vouched has a bug"):
        return "A bug in Vouched"
    return "A document could not be read" if failed.screen_score is None else "A model did not answer usably"


def _table(what: str, unit: str, counts: Mapping[str, int]) -> str:
    rows = [f"| {name} | {count:,} |" for name, count in counts.items()]
    return "\n".join([f"| {what} | {unit} |", "|---|---:|", *rows]) if rows else ""
