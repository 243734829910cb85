"""The commands that work on a results folder."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from vouched.cli import options
from vouched.cli.invocation import one_clear_message, settings_of

commands = typer.Typer()

Several = Annotated[bool, Option("--all", help="Take every match, for one person with several CVs or workspaces.")]


@commands.command()
def report(
    context: typer.Context,
    out: Annotated[Path, Option(envvar="VOUCHED_OUT", help="The results folder.")] = Path("results"),
    who: Annotated[
        str | None, Option("--for", metavar="GLOB", help="One applicant, by name or path, to hand results to.")
    ] = None,
    to: Annotated[Path | None, Option(metavar="FOLDER", help="A new folder for that applicant's results.")] = None,
    several: Several = False,
    style: options.Style = None,
    paper: options.Paper = None,
    pages: options.Pages = None,
) -> None:
    """Render the documents and reports again from the record, with no model, in the last run's style."""
    from vouched.cli.report import report_command

    with one_clear_message():
        raise typer.Exit(report_command(out, settings_of(context), who, to, several=several))


@commands.command()
def sql(
    query: Annotated[str, Argument(help="DuckDB SQL. Try: show tables", show_default=False)],
    out: Annotated[Path, Option(envvar="VOUCHED_OUT", help="The results folder.")] = Path("results"),
    format: Annotated[options.Format, Option(help="json is a list of objects.")] = options.Format.table,
) -> None:
    """Query the results, even during a run."""
    from vouched.cli.sql import sql_command

    with one_clear_message():
        sql_command(query, out, format)


@commands.command()
def forget(
    who: Annotated[str, Argument(help="One applicant: a glob for their name or path.", show_default=False)],
    out: Annotated[Path, Option(envvar="VOUCHED_OUT", help="The results folder.")] = Path("results"),
    several: Several = False,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Remove an applicant from the record, the database, the cache and the reports. Cost totals stay."""
    from vouched.cli.forget import forget_command

    with one_clear_message():
        forget_command(who, out, several=several, yes=yes)


@commands.command()
def repair(
    out: Annotated[Path, Option(envvar="VOUCHED_OUT", help="The results folder.")] = Path("results"),
) -> None:
    """Check every file of the record. Set the damaged ones aside, and keep all that can be saved."""
    from vouched.cli.repair import repair_command

    with one_clear_message():
        repair_command(out)
