"""`vouched run`: start the flow or its dry run, and show how it goes."""

import logging
import shutil
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from rich.console import Console
from typer import Argument, Option

from vouched.cli.estimate_view import show_estimate
from vouched.cli.options import (
    ALL_FLAGS,
    settings_for_models,
    with_flags,
)
from vouched.cli.terminal import StageBars, show_batch, show_token_cap
from vouched.flows.launch import estimate_batch, run_batch
from vouched.flows.runtime import progress
from vouched.flows.runtime.server import set_prefect_console
from vouched.flows.runtime.stopping import until_stopped
from vouched.schemas.errors import RESUMES
from vouched.schemas.results import Batch
from vouched.schemas.settings import Settings
from vouched.tasks.publish.notifier import NOTIFY_VARIABLE, Notifier


@with_flags(*ALL_FLAGS)
def run_command(
    folder: Annotated[Path, Argument(help="A folder with a CV, and postings in jobs/.", show_default=False)],
    dry_run: Annotated[bool, Option("--dry-run", help="Estimate the calls and the cost, and call no model.")] = False,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Show each agent's answer, and Prefect's logs.")] = False,
    notify: Annotated[
        str | None,
        Option(envvar=NOTIFY_VARIABLE, metavar="URL", help="Send what is new, or that the run failed, by Apprise."),
    ] = None,
    **flags: Any,
) -> int:
    if dry_run:
        return _dry_run(folder, settings_for_models(folder, flags))
    notifier = Notifier(notify)
    with notifier.reporting_failure():
        settings = settings_for_models(folder, flags)
        batch = _run(folder, settings, verbose)
    notifier.report(batch, settings.results_folder(folder))
    show_batch(batch, settings.results_folder(folder))
    return 0 if batch.run.status == "completed" else 1


def _run(folder: Path, settings: Settings, verbose: bool) -> Batch:
    if verbose:
        set_prefect_console("DEBUG")
    logging.raiseExceptions = verbose  # Prefect would print each log line that a failing server does not take.
    with StageBars(Console(stderr=True), animate=not verbose) as bars:
        progress.listener.set(bars.advance)
        progress.answer_listener.set(bars.show_answer if verbose else None)
        work = partial(run_batch, folder, settings, partial(show_token_cap, bars.console, settings))
        return until_stopped(work, f"Stopped. {RESUMES}", bars.__exit__)


def _dry_run(folder: Path, settings: Settings) -> int:
    with TemporaryDirectory() as copy, StageBars(Console(stderr=True), animate=True) as bars:

        def tidy() -> None:
            bars.__exit__()
            shutil.rmtree(copy, ignore_errors=True)

        progress.listener.set(bars.advance)
        estimate = until_stopped(partial(estimate_batch, folder, settings, Path(copy)), "Stopped.", tidy)
    show_estimate(estimate, settings.model)
    return 0
