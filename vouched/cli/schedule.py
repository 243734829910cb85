"""`vouched schedule`: a server, a deployment and a worker, in one command."""

import asyncio
import os
from pathlib import Path
from typing import Annotated, Any

import typer
from filelock import FileLock, Timeout
from rich.console import Console
from typer import Option

from vouched.cli.options import (
    ALL_FLAGS,
    UiPort,
    settings_for_models,
)
from vouched.cli.terminal import show_token_cap
from vouched.cli.ui import where_the_ui_is
from vouched.flows.refusals import refuse_early
from vouched.flows.runtime.server import Server, set_prefect_console
from vouched.flows.runtime.stopping import until_stopped
from vouched.schemas.errors import CannotRun
from vouched.schemas.settings import Settings
from vouched.tasks.publish.notifier import NOTIFY_VARIABLE, Notifier

PARSING = {
    "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True},
    "options_metavar": "FOLDER --cron CRON [OPTIONS] [FLAGS OF RUN]",
}
STOPPED = "Stopped. Nothing runs until the same command is started again. Finished work is kept."


def schedule_command(
    context: typer.Context,
    cron: Annotated[str, Option(help='When to run: "0 6 * * *" is 06:00 daily.', show_default=False)],
    timezone: Annotated[str | None, Option(help="Such as Europe/Berlin.", show_default="this machine's")] = None,
    port: UiPort = None,
) -> None:
    program: Any = context.find_root().command
    _, run, _ = program.resolve_command(context, ["run"])
    given = run.make_context("schedule", context.args, parent=context.parent).params
    if given["dry_run"]:
        raise CannotRun("--dry-run is for a single run, and cannot be scheduled.")
    flags = {name: value for name, value in given.items() if name in ALL_FLAGS and value is not None}
    folder = Path(given["folder"])
    settings = settings_for_models(folder, flags)
    if address := given["notify"]:
        Notifier(address)  # Refuses a wrong address now, and not at night.
        os.environ[NOTIFY_VARIABLE] = address  # Each run inherits it, so it is never saved with the other flags.
    if not given["verbose"]:
        set_prefect_console()
    if home := os.environ.get("PREFECT_HOME"):  # A run starts in another folder.
        os.environ["PREFECT_HOME"] = str(Path(home).expanduser().absolute())
    try:
        until_stopped(lambda: _schedule(folder, settings, flags, cron, timezone, port), STOPPED)
    except OSError as error:
        raise CannotRun(f"The schedule cannot be kept: {error}.") from None


def _schedule(
    folder: Path, settings: Settings, flags: dict[str, Any], cron: str, timezone: str | None, port: int | None
) -> None:
    from vouched.flows.deployed import run_scheduled
    from vouched.flows.runtime import scheduling
    from vouched.flows.runtime.abandoned import own_folder
    from vouched.flows.runtime.schedules import Schedule, save_schedule

    times = scheduling.timetable(cron, timezone)
    refuse_early(folder, settings)
    show_token_cap(Console(), settings)
    schedule_id = save_schedule(Schedule(folder=folder.resolve(), started_in=Path.cwd(), flags=flags))

    def announce() -> None:
        typer.echo(f"Deployment: schedule-{schedule_id}, for {folder}")
        typer.echo(f"Next run: {scheduling.next_run(times):%a %Y-%m-%d %H:%M} {times.timezone}")

    try:
        serving = FileLock(own_folder("schedules") / f"{schedule_id}.lock").acquire(blocking=False)
    except Timeout:
        with Server() as server, server.connected():
            scheduling.deploy(run_scheduled, schedule_id, times)
        announce()
        typer.echo(
            "Updated. The `vouched schedule` that is already running serves it, with its own keys and variables."
            + " To change --notify, stop that one first." * bool(os.environ.get(NOTIFY_VARIABLE))
        )
        return

    with serving, Server(with_ui=True, port=port) as server, server.connected():
        if missed := scheduling.clear_backlog(scheduling.deploy(run_scheduled, schedule_id, times)):
            typer.echo(f"Missed runs, dropped: {missed}. The next one takes up whatever is new.")
        typer.echo(where_the_ui_is(server))
        announce()
        asyncio.run(scheduling.work(schedule_id, server.check_alive))
