"""`vouched run --dry-run`."""

import asyncio
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console

from vouched.cli.estimate_view import show_estimate
from vouched.cli.terminal import StageBars
from vouched.flows.refusals import refuse_bad_input
from vouched.flows.runtime import progress
from vouched.flows.runtime.server import Server, set_prefect_console
from vouched.flows.runtime.stopping import until_stopped
from vouched.schemas.estimates import Estimate
from vouched.schemas.settings import Settings


def dry_run_command(folder: Path, settings: Settings) -> int:
    """Returns the exit status."""
    set_prefect_console()
    with TemporaryDirectory() as copy, StageBars(Console(stderr=True), animate=True) as bars:

        def tidy() -> None:
            bars.__exit__()
            shutil.rmtree(copy, ignore_errors=True)

        progress.listener.set(bars.advance)
        estimate = until_stopped(lambda: _estimate(folder, settings, Path(copy)), "Stopped.", tidy)
    show_estimate(Console(), estimate, settings.model)
    return 0


def _estimate(folder: Path, settings: Settings, copy: Path) -> Estimate:
    with Server() as server:
        refuse_bad_input(folder, settings)
        from vouched.flows.dry_run import dry_run

        with server.connected():
            return asyncio.run(dry_run(folder.absolute(), settings, copy)).take()
