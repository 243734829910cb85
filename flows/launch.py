"""Start a run or a dry run from outside Prefect, as the command line and the MCP server do."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import cast

from vouched.flows.refusals import refuse_bad_input, refuse_early
from vouched.flows.runtime.memory import fewer_collections
from vouched.flows.runtime.server import Server, set_prefect_console
from vouched.schemas.errors import RESUMES, CannotRun
from vouched.schemas.estimates import Estimate
from vouched.schemas.results import Batch
from vouched.schemas.settings import Settings
from vouched.tasks.store.results_folder import locked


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


def estimate_batch(folder: Path, settings: Settings, scratch: Path) -> Estimate:
    """The same for a dry run, which copies the results into the empty folder `scratch`."""
    set_prefect_console()
    with Server() as server:
        refuse_bad_input(folder, settings)
        from vouched.flows.dry_run import dry_run

        with server.connected():
            return cast(Estimate, asyncio.run(dry_run(folder.absolute(), settings, scratch)).unquote())
