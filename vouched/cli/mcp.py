"""`vouched mcp`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from vouched.cli import options
from vouched.cli.invocation import one_clear_message, settings_of, silence_parsers

commands = typer.Typer()


class Role(StrEnum):
    applicant = "applicant"
    reviewer = "reviewer"


@commands.command()
def mcp(
    context: typer.Context,
    folder: Annotated[Path, Argument(help="The folder to serve. It may be empty.", show_default=False)],
    out: Annotated[Path | None, Option(help="Where the results go.", show_default="FOLDER/results")] = None,
    role: Annotated[Role | None, Option(help="Serve only what this role may read, and change nothing.")] = None,
    http: Annotated[
        bool, Option("--http", help="Serve on 127.0.0.1, with the token in VOUCHED_MCP_TOKEN or a new one.")
    ] = False,
    port: Annotated[
        int | None, Option(min=0, max=65535, help="For --http. 0 takes a free one.", show_default="8765")
    ] = None,
    model: options.Model = None,
    fast_model: options.FastModel = None,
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
) -> None:
    """Serve FOLDER and its results to an assistant, over MCP on stdio or HTTP."""
    from vouched.mcp.serving import serve

    silence_parsers()
    with one_clear_message():
        folder = folder.expanduser().absolute()
        serve(folder, settings_of(context, folder), role.value if role else None, http=http, port=port)
