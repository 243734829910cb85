"""The command line. Each command is a function in the file of its name, which is imported only when it is used."""

import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from importlib.metadata import version
from io import TextIOWrapper
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from vouched.cli.options import TakesFilesAfterAgainst
from vouched.schemas.errors import VouchedError

COMMANDS = {
    "run": "Rank every pair in FOLDER, and tailor a CV and a letter for the best.",
    "status": "Show what is new and good, what is due, and which applications are waiting for an answer.",
    "mark": "Record that a posting is saved, applied to or dismissed, or has led to an interview, offer or rejection.",
    "read": "Show what is understood of a CV or a posting: its lines, structure, requirements and warnings.",
    "check": "Fact-check DRAFT, however it was written. Exits with 1 unless every claim is supported.",
    "analyse": "List what FILES oblige, with their dates and clauses. With a model, advise on whether to bid.",
    "render": "Check FILE again, and write its PDF and DOCX beside it. Exits with 1 if a claim is unsupported.",
    "eval": "Measure reading, requirements, matching, ranking, claims and analysis on labelled cases.",
    "report": "Render the documents and reports again from the record, with no model, in the last run's style.",
    "sql": "Query the results, even during a run.",
    "forget": "Remove an applicant from the record, the database, the cache and the reports. Cost totals stay.",
    "repair": "Check every file of the record. Set the damaged ones aside, and keep all that can be saved.",
    "mcp": "Serve FOLDER and its results to an assistant, over MCP on stdio or HTTP.",
    "schedule": "Run FOLDER on a schedule, with any flag of `vouched run`, until this command is stopped.",
    "ui": "Open Prefect's UI, which shows past and present runs.",
}


class LazyCommands(TyperGroup):
    """Loads a command once it is chosen, since some take seconds to import. `--help` lists stand-ins."""

    def invoke(self, ctx: Any) -> Any:
        from vouched.flows.runtime.memory import fewer_collections  # Not on import, since it sets Prefect's defaults.

        with fewer_collections():
            return super().invoke(ctx)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in COMMANDS:
            return super().resolve_command(ctx, args)
        name, module, one = args[0], import_module(f"{__name__}.{args[0]}"), typer.Typer(add_completion=False)
        declare = one.command(name, help=COMMANDS[name], cls=TakesFilesAfterAgainst, **getattr(module, "PARSING", {}))
        declare(_with_exit_status(getattr(module, f"{name}_command")))
        return name, typer.main.get_command(one), args[1:]


def _with_exit_status(command: Callable[..., int | None]) -> Callable[..., None]:
    """A command returns its exit status. If it cannot run, the user gets one message, and the status is 2."""

    @wraps(command)
    def exiting(**arguments: Any) -> None:
        try:
            raise typer.Exit(command(**arguments) or 0)
        except VouchedError as error:
            typer.echo(f"{typer.style('Error:', fg='red', bold=True)} {error.message}", err=True)
            raise typer.Exit(2) from None

    return exiting


app = typer.Typer(cls=LazyCommands, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for _name, _summary in COMMANDS.items():
    app.command(_name, help=_summary)(lambda: None)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"vouched {version('vouched')}")
        raise typer.Exit


@app.callback()
def main(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Rank CVs against postings, and write applications in which every fact has a source."""
    if isinstance(sys.stdout, TextIOWrapper):  # A scheduler's locale may be ASCII, and JSON and CSV are UTF-8.
        sys.stdout.reconfigure(encoding="utf-8")
