"""`vouched run`: start the flow, and show how it goes."""

import logging
from functools import partial
from pathlib import Path

from rich.console import Console

from vouched.cli.terminal import StageBars, show_batch, show_token_cap
from vouched.flows.launch import run_batch
from vouched.flows.runtime import progress
from vouched.flows.runtime.server import set_prefect_console
from vouched.flows.runtime.stopping import until_stopped
from vouched.schemas.errors import RESUMES
from vouched.schemas.settings import Settings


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
