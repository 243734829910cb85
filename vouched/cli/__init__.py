"""The command line. Prefect and pydantic-ai take seconds to import, so commands import what they need."""

import sys
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from vouched.cli import mcp as mcp_cli
from vouched.cli import options, results_cli, unattended_cli
from vouched.cli.invocation import one_clear_message, settings_of, silence_parsers

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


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
    context: typer.Context,
    folder: Annotated[Path, Argument(help="A folder with a CV, and postings in jobs/.", show_default=False)],
    out: Annotated[Path | None, Option(help="Where the results go.", show_default="FOLDER/results")] = None,
    model: options.Model = None,
    fast_model: options.FastModel = None,
    top: Annotated[
        int | None,
        Option(help="How many new postings to write for, per applicant. 0 only ranks.", show_default="10"),
    ] = None,
    only: Annotated[
        str | None, Option(metavar="GLOB", help="Write for the pairs whose brief, applicant or id matches.")
    ] = None,
    rewrite: Annotated[
        bool | None, Option("--rewrite", help="Write the shortlist again, as after an upgrade. Your edits are kept.")
    ] = None,
    budget: options.Budget = None,
    monthly_budget: options.MonthlyBudget = None,
    price: options.Price = None,
    fast_price: options.FastPrice = None,
    rounds: options.Rounds = None,
    threshold: options.Threshold = None,
    write_attempts: options.WriteAttempts = None,
    quality_gate: options.QualityGate = None,
    gate_threshold: options.GateThreshold = None,
    feedback_tokens: options.FeedbackTokens = None,
    source_tokens: options.SourceTokens = None,
    specialists: options.Specialists = None,
    chunk_tokens: options.ChunkTokens = None,
    style: options.Style = None,
    paper: options.Paper = None,
    pages: options.Pages = None,
    concurrency: options.Concurrency = None,
    timeout: options.Timeout = None,
    output_mode: options.OutputMode = None,
    retries: options.Retries = None,
    request_limit: options.RequestLimit = None,
    refresh_hours: options.RefreshHours = None,
    allow_private: options.AllowPrivate = None,
    browser: options.Browser = None,
    guard: options.UseGuard = None,
    guard_model: options.GuardModel = None,
    embedding_model: options.EmbeddingModel = None,
    cluster: options.Cluster = None,
    dry_run: options.DryRun = False,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Show each agent's answer, and Prefect's logs.")] = False,
) -> None:
    """Rank every pair in FOLDER, and tailor a CV and a letter for the best."""
    from vouched.cli.dry_run import dry_run_command
    from vouched.cli.run import run_command

    with one_clear_message():
        if dry_run:
            raise typer.Exit(dry_run_command(folder, settings_of(context, folder)))
        raise typer.Exit(run_command(folder, settings_of(context, folder), verbose=verbose))


@app.command()
def read(
    context: typer.Context,
    source: Annotated[str, Argument(metavar="FILE", help="A file, or a posting's address.", show_default=False)],
    kind: Annotated[options.Kind | None, Option("--as", help="What it is.", show_default="by its name")] = None,
    as_json: options.AsJson = False,
    allow_private: options.AllowPrivate = None,
    browser: options.Browser = None,
    guard: options.UseGuard = None,
    guard_model: options.GuardModel = None,
) -> None:
    """Show what is understood of a CV or a posting: its lines, structure, requirements and warnings."""
    from vouched.cli.read import read_command

    silence_parsers()
    with one_clear_message():
        raise typer.Exit(read_command(source, kind, settings_of(context), as_json=as_json))


@app.command(cls=options.TakesFilesAfterAgainst)
def check(
    context: typer.Context,
    draft: Annotated[Path, Argument(help="A CV, a letter or any other document.", show_default=False)],
    against: Annotated[
        list[Path], Option(metavar="FILE…", help="The applicant's CV and other evidence.", show_default=False)
    ],
    brief: Annotated[
        list[Path] | None, Option(metavar="FILE", help="The posting, for what the draft says of the employer.")
    ] = None,
    as_json: options.AsJson = False,
    model: options.Model = None,
    timeout: options.Timeout = None,
    output_mode: options.OutputMode = None,
    retries: options.Retries = None,
) -> None:
    """Fact-check DRAFT, however it was written. Exits with 1 unless every claim is supported."""
    from vouched.cli.check import check_command

    silence_parsers()
    with one_clear_message():
        raise typer.Exit(check_command(draft, against, brief or [], settings_of(context), as_json=as_json))


@app.command(cls=options.TakesFilesAfterAgainst)
def analyse(
    context: typer.Context,
    files: Annotated[
        list[Path], Argument(help="One tender, call or contract: its files, or their folder.", show_default=False)
    ],
    against: Annotated[
        list[Path] | None, Option(metavar="FILE…", help="An applicant's profile and other evidence, for the gates.")
    ] = None,
    out: Annotated[Path | None, Option(help="A folder for the report.", show_default="a new one in analyses/")] = None,
    as_json: options.AsJson = False,
    model: options.Model = None,
    fast_model: options.FastModel = None,
    chunk_tokens: options.ChunkTokens = None,
    concurrency: options.Concurrency = None,
    timeout: options.Timeout = None,
    output_mode: options.OutputMode = None,
    retries: options.Retries = None,
) -> None:
    """List what FILES oblige, with their dates and clauses. With a model, advise on whether to bid."""
    from vouched.cli.analyse import analyse_command

    silence_parsers()
    with one_clear_message():
        raise typer.Exit(analyse_command(files, against or [], out, settings_of(context), as_json=as_json))


@app.command(cls=options.TakesFilesAfterAgainst)
def render(
    context: typer.Context,
    file: Annotated[Path, Argument(help="A cv.md or letter.md that you have edited.", show_default=False)],
    against: Annotated[
        list[Path] | None, Option(metavar="FILE…", help="The evidence.", show_default="the application's own")
    ] = None,
    style: options.Style = None,
    paper: options.Paper = None,
    model: options.Model = None,
    timeout: options.Timeout = None,
    output_mode: options.OutputMode = None,
    retries: options.Retries = None,
) -> None:
    """Check FILE again, and write its PDF and DOCX beside it. Exits with 1 if a claim is unsupported."""
    from vouched.cli.render import render_command

    silence_parsers()
    with one_clear_message():
        raise typer.Exit(render_command(file, against or [], settings_of(context)))


@app.command(name="eval")
def evaluate(
    context: typer.Context,
    cases: Annotated[Path | None, Option(help="A folder of labelled cases.", show_default="Vouched's own")] = None,
    part: Annotated[list[options.Part] | None, Option(help="Measure only this. May be repeated.")] = None,
    sample: Annotated[int | None, Option(min=1, help="Use only this many rows of each file of labels.")] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Keep the figures, to compare with later.")] = None,
    compare: Annotated[
        Path | None, Option(metavar="FILE", help="A saved run.", show_default="the cases' baseline.json")
    ] = None,
    details: Annotated[bool, Option("--details", help="Show each miss, and figures by kind and by CV.")] = False,
    as_json: options.AsJson = False,
    model: options.Model = None,
    fast_model: options.FastModel = None,
    concurrency: options.Concurrency = None,
    timeout: options.Timeout = None,
    output_mode: options.OutputMode = None,
    retries: options.Retries = None,
    embedding_model: options.EmbeddingModel = None,
) -> None:
    """Measure reading, requirements, matching, ranking, claims and analysis on labelled cases."""
    from vouched.cli.evaluate import Request, eval_command

    silence_parsers()
    with one_clear_message():
        eval_command(Request(cases, part or [], sample, save, compare, details, as_json), settings_of(context))


app.add_typer(results_cli.commands)
app.add_typer(mcp_cli.commands)
app.add_typer(unattended_cli.commands)
