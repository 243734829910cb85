"""`vouched run`: start the flow, and show how it goes."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rich.console import Console

from vouched.flows import progress
from vouched.flows.memory import fewer_collections
from vouched.flows.refusals import refuse_early
from vouched.flows.server import Server
from vouched.invocation import set_prefect_console
from vouched.schemas.errors import RESUMES, CannotRun
from vouched.schemas.results import Batch
from vouched.schemas.settings import Settings
from vouched.stopping import until_stopped
from vouched.tasks.record.results_folder import locked
from vouched.terminal import StageBars, show_batch, show_token_cap


def run_command(folder: Path, settings: Settings, *, verbose: bool) -> int:
    """Returns the exit status."""
    if verbose:
        set_prefect_console("DEBUG")
    logging.raiseExceptions = verbose  # Prefect would print each log line that a failing server does not take.
    with StageBars(Console(stderr=True), animate=not verbose) as bars:
        progress.listener.set(bars.advance)
        progress.answer_listener.set(bars.show_answer if verbose else None)
        work = partial(run_batch, folder, settings, partial(show_token_cap, bars.console, settings))
        batch = until_stopped(work, f"Stopped. {RESUMES}", bars.__exit__)
    show_batch(Console(), batch, settings.results_folder(folder))
    return 0 if batch.run.status == "completed" else 1


def run_batch(folder: Path, settings: Settings, before_start: Callable[[], None] = lambda: None) -> Batch:
    """A whole run that prints nothing: progress goes to `progress.listener`. Call it outside any event loop."""
    set_prefect_console()
    try:
        with Server() as server, fewer_collections():
            # The flow would find the same faults, but only after the seconds that Prefect takes to start.
            refuse_early(folder, settings)
            with locked(settings.results_folder(folder)):
                before_start()
            from vouched.flows.run import run_folder

            with server.connected():
                return asyncio.run(run_folder(folder.absolute(), settings))
    except OSError as error:
        raise CannotRun(f"{error}. {RESUMES}") from None
