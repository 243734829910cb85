"""The commands for running with nobody watching."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from vouched.cli.invocation import one_clear_message, settings_of
from vouched.schemas.errors import CannotRun

commands = typer.Typer()

Port = Annotated[
    int | None, Option(min=1, max=65535, help="The UI's port, on 127.0.0.1.", show_default="4200, or a free one")
]


@commands.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    options_metavar="FOLDER --cron CRON [OPTIONS] [FLAGS OF RUN]",
)
def schedule(
    context: typer.Context,
    cron: Annotated[str, Option(help='When to run: "0 6 * * *" is 06:00 daily.', show_default=False)],
    timezone: Annotated[str | None, Option(help="Such as Europe/Berlin.", show_default="this machine's")] = None,
    port: Port = None,
) -> None:
    """Run FOLDER on a schedule, with any flag of `vouched run`, until this command is stopped."""
    from vouched.cli.schedule import schedule_command
    from vouched.schemas.settings import Settings

    program: Any = context.find_root().command
    of_run = program.get_command(context, "run").make_context("schedule", context.args, parent=context.parent)
    flags = {name: value for name, value in of_run.params.items() if value is not None}
    folder, verbose = Path(flags.pop("folder")), flags.pop("verbose")
    with one_clear_message():
        if others := [name for name, value in flags.items() if value and name not in Settings.model_fields]:
            raise CannotRun(f"--{others[0].replace('_', '-')} is for a single run, and cannot be scheduled.")
        flags = {name: value for name, value in flags.items() if name in Settings.model_fields}
        schedule_command(folder, settings_of(of_run, folder), flags, cron, timezone, port, verbose=verbose)


@commands.command()
def ui(port: Port = None) -> None:
    """Open Prefect's UI, which shows past and present runs."""
    from vouched.cli.ui import ui_command

    with one_clear_message():
        ui_command(port)
