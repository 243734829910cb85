"""The flows that a worker starts. Like `vouched run`, each reads VOUCHED_* and vouched.toml when it runs.

`run_folder` itself would not: a deployment's form fills in every default of its settings.
"""

import os
import sys
import threading
from pathlib import Path
from typing import Any

from filelock import FileLock

from vouched.flows.run import run_folder
from vouched.flows.runtime.abandoned import say_stopped
from vouched.flows.runtime.schedules import WORKER_LOCK, load_schedule
from vouched.flows.runtime.watching import unwatched, watched_flow
from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Batch
from vouched.schemas.settings import Settings, load_settings
from vouched.tasks.publish.notifier import NOTIFY_VARIABLE, Notifier


@watched_flow
async def run_deployed(
    folder: str = "", model: str = "", top: int | None = None, settings: dict[str, Any] | None = None
) -> Batch:
    """Rank every pair in a folder, and write for the best. Prefect stores what is entered here.

    Args:
        folder: On the worker's machine. If empty, the worker's VOUCHED_FOLDER, or else data/example.
        model: Such as anthropic:claude-haiku-4-5. If empty, the worker's VOUCHED_MODEL, or else none.
        top: How many new postings to write for, per applicant. If empty, as for `vouched run`.
        settings: Other flags of `vouched run`, such as {"budget": 2, "fast_model": "ollama:qwen3"}.
    """
    given = {name.lstrip("-").replace("-", "_"): value for name, value in (settings or {}).items()}
    if unknown := given.keys() - Settings.model_fields:
        raise CannotRun(f"`vouched run` has no setting {', '.join(sorted(unknown))}.")
    given |= {name: value for name, value in (("model", model or None), ("top", top)) if value is not None}
    return await _run(Path(folder or os.environ.get("VOUCHED_FOLDER") or "data/example").expanduser(), given)


@watched_flow
async def run_scheduled(schedule: str) -> Batch:
    """A run of `vouched schedule`. The folder and the flags are in a private file on the worker's machine.

    Args:
        schedule: That file's name, in PREFECT_HOME/vouched-schedules.
    """
    if lock := os.environ.get(WORKER_LOCK):
        threading.Thread(target=_end_with_worker, args=(lock,), daemon=True).start()
    saved = load_schedule(schedule)
    os.chdir(saved.started_in)
    return await _run(saved.folder, saved.flags)


async def _run(folder: Path, flags: dict[str, Any]) -> Batch:
    notifier = Notifier(os.environ.get(NOTIFY_VARIABLE))
    with notifier.reporting_failure():
        settings = load_settings(folder, **flags)
        if notice := settings.economy_notice:
            sys.stderr.write(f"{notice}\n")
        batch = await unwatched(run_folder)(folder.absolute(), settings)
    notifier.report(batch, settings.results_folder(folder))
    sys.stderr.write(f"Report: {settings.results_folder(folder) / 'index.html'}\n")
    return batch


def _end_with_worker(lock: str) -> None:
    """Prefect starts a run in a session of its own, where it would go on spending after its worker was stopped."""
    FileLock(lock).acquire()
    say_stopped()
    os._exit(1)
