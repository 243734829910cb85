"""`vouched run`: start the flow, and show how it goes."""

import asyncio
import os
from pathlib import Path

from rich.console import Console

from vouched.flows import progress
from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Batch
from vouched.schemas.settings import Settings
from vouched.tasks.discover.pairing import discover
from vouched.tasks.record.results_folder import create_results_folder, locked
from vouched.tasks.screen.meaning import load_embedder
from vouched.tasks.screen.shortlist import is_picked
from vouched.terminal import StageBars, show_batch


def run_command(folder: Path, settings: Settings, *, verbose: bool) -> int:
    """Returns the exit status."""
    if verbose:
        os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "DEBUG")
    with StageBars(Console(stderr=True), animate=not verbose) as bars:
        progress.listener.set(bars.advance)
        progress.answer_listener.set(bars.show_answer if verbose else None)
        batch = run_batch(folder, settings)
    show_batch(Console(), batch, settings.results_folder(folder))
    return 0 if batch.run.status == "completed" else 1


def run_batch(folder: Path, settings: Settings) -> Batch:
    """A whole run that prints nothing: progress goes to `progress.listener`. Call it outside any event loop."""
    _refuse_early(folder, settings, settings.results_folder(folder))
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    from vouched.flows.run import run_folder

    try:
        return asyncio.run(run_folder(folder.absolute(), settings))
    except OSError as error:
        raise CannotRun(f"{error}. Finished work is kept, and the same command goes on from there.") from None


def _refuse_early(folder: Path, settings: Settings, results: Path) -> None:
    """The flow would find the same faults, but only after the seconds that Prefect takes to start."""
    pairs = discover(folder).pairs
    names = ((pair.application_id, pair.applicant.path, pair.brief.path) for pair in pairs)
    if settings.only and not any(is_picked(of_pair, settings.only) for of_pair in names):
        raise CannotRun(f"--only {settings.only!r} matches no pair. It is a glob: try '*{settings.only.strip('*')}*'.")
    if settings.model:
        from vouched.tasks.agents.models import connect
        from vouched.tasks.spend.prices import prices_of

        connect(settings)
        prices_of(settings)
    load_embedder(settings.embedding_model)
    create_results_folder(results)
    with locked(results):
        pass
