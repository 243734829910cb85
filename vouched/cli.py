"""The command line. Prefect and pydantic-ai take seconds to import, so commands import what they need."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from vouched.schemas.errors import CannotRun

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


class Kind(StrEnum):
    cv = "cv"
    brief = "brief"


AllowPrivate = Annotated[
    str | None,
    Option(
        metavar="HOST[:PORT],…",
        help="Fetch from these hosts although they are local or private.",
        rich_help_panel="Reading",
    ),
]
Browser = Annotated[
    Path | None,
    Option(help="Chromium or Chrome, for pages that need scripts.", show_default="on PATH", rich_help_panel="Reading"),
]
UseGuard = Annotated[
    bool | None,
    Option(
        "--guard",
        help="Agree to download a classifier, and scan documents with it on this machine.",
        rich_help_panel="Reading",
    ),
]
GuardModel = Annotated[
    str | None,
    Option(help="The classifier's name or folder.", show_default="Llama Prompt Guard 2", rich_help_panel="Reading"),
]


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"vouched {version('vouched')}")
        raise typer.Exit


@app.callback()
def main(
    _: Annotated[bool, Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Rank CVs against postings, and write applications in which every fact has a source."""
    if isinstance(sys.stdout, TextIOWrapper):  # A scheduler's locale may be ASCII, and JSON and CSV are UTF-8.
        sys.stdout.reconfigure(encoding="utf-8")


@app.command()
def run(
    folder: Annotated[Path, Argument(help="A folder with a CV, and postings in jobs/.", show_default=False)],
    out: Annotated[Path | None, Option(help="Where the results go.", show_default="FOLDER/results")] = None,
    model: Annotated[
        str | None,
        Option(help="Such as anthropic:claude-haiku-4-5. Without one, nothing leaves this machine."),
    ] = None,
    fast_model: Annotated[str | None, Option(help="A cheaper model for the parser, analyst and matcher.")] = None,
    top: Annotated[
        int | None,
        Option(help="How many new postings to write for, per applicant. 0 only ranks.", show_default="10"),
    ] = None,
    only: Annotated[
        str | None, Option(metavar="GLOB", help="Write for the pairs whose brief, applicant or id matches.")
    ] = None,
    concurrency: Annotated[int | None, Option(help="Model requests at once.", show_default="8")] = None,
    timeout: Annotated[float | None, Option(help="Seconds that one request may take.", show_default="600")] = None,
    output_mode: Annotated[
        str | None,
        Option(help="How a model is asked for JSON: auto, tool, native or prompted.", show_default="auto"),
    ] = None,
    refresh_hours: Annotated[
        float | None, Option(help="Fetch a link again after this long.", show_default="72", rich_help_panel="Reading")
    ] = None,
    allow_private: AllowPrivate = None,
    browser: Browser = None,
    guard: UseGuard = None,
    guard_model: GuardModel = None,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Show Prefect's logs.")] = False,
) -> None:
    """Rank every pair in FOLDER, and tailor a CV and a letter for the best."""
    from vouched.run_command import run_command
    from vouched.schemas.settings import load_settings

    with _one_clear_message():
        settings = load_settings(
            folder,
            out=out,
            model=model,
            fast_model=fast_model,
            top=top,
            only=only,
            concurrency=concurrency,
            timeout=timeout,
            output_mode=output_mode,
            refresh_hours=refresh_hours,
            allow_private=allow_private,
            browser=browser,
            guard=guard,
            guard_model=guard_model,
        )
        raise typer.Exit(run_command(folder, settings, verbose=verbose))


@app.command()
def read(
    source: Annotated[str, Argument(metavar="FILE", help="A file, or a posting's address.", show_default=False)],
    kind: Annotated[Kind | None, Option("--as", help="What it is.", show_default="by its name")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    allow_private: AllowPrivate = None,
    browser: Browser = None,
    guard: UseGuard = None,
    guard_model: GuardModel = None,
) -> None:
    """Show what is understood of a CV or a posting: its lines, structure, requirements and warnings."""
    from vouched.read_command import read_command
    from vouched.schemas.settings import load_settings

    logging.getLogger().addHandler(logging.NullHandler())  # The parsers log each flaw that they get past.
    with _one_clear_message():
        settings = load_settings(
            None, allow_private=allow_private, browser=browser, guard=guard, guard_model=guard_model
        )
        raise typer.Exit(read_command(source, kind, settings, as_json=as_json))


@app.command()
def sql(
    query: Annotated[str, Argument(help="DuckDB SQL. Try: show tables", show_default=False)],
    out: Annotated[Path, Option(envvar="VOUCHED_OUT", help="The results folder.")] = Path("results"),
    format: Annotated[Format, Option(help="json is a list of objects.")] = Format.table,
) -> None:
    """Query the results, even during a run."""
    from vouched.sql_command import sql_command

    with _one_clear_message():
        sql_command(query, out, format)


@contextmanager
def _one_clear_message() -> Iterator[None]:
    try:
        yield
    except CannotRun as error:
        typer.echo(f"{typer.style('Error:', fg='red', bold=True)} {error.message}", err=True)
        raise typer.Exit(2) from None
