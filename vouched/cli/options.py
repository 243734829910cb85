"""The options that several commands share. Each has the name of its setting, and is None unless it is given."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Option
from typer.core import TyperCommand


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


class Kind(StrEnum):
    cv = "cv"
    brief = "brief"


class Part(StrEnum):
    reading = "reading"
    requirements = "requirements"
    matching = "matching"
    ranking = "ranking"
    claims = "claims"
    analysis = "analysis"


class TakesFilesAfterAgainst(TyperCommand):
    """Lets `--against a b` mean `--against a --against b`, as a shell's glob needs."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spread: list[str] = []
        option, has_draft = "", False
        for before, word in zip(["", *args], args, strict=False):
            if word.startswith("-"):
                option = word.partition("=")[0]
            elif option == "--against" and before != option and has_draft:
                spread.append(option)
            elif not before.startswith("-") or before == "--json":
                has_draft = True
            spread.append(word)
        return super().parse_args(ctx, spread)


def _in(panel: str, text: str, default: str | bool = False, *names: str, metavar: str | None = None) -> Any:
    return Option(*names, help=text, show_default=default, metavar=metavar, rich_help_panel=panel)


AsJson = Annotated[bool, Option("--json", help="Print JSON.")]

Model = Annotated[
    str | None, _in("Models", "Such as anthropic:claude-haiku-4-5. Without one, nothing leaves this machine.")
]
FastModel = Annotated[str | None, _in("Models", "A cheaper model for the agents that read and match.")]
Concurrency = Annotated[int | None, _in("Models", "Model requests at once.", "8")]
Timeout = Annotated[float | None, _in("Models", "Seconds that one request may take.", "600")]
OutputMode = Annotated[
    str | None, _in("Models", "How a model is asked for JSON: auto, tool, native or prompted.", "auto")
]
Retries = Annotated[str | None, _in("Models", "How often an invalid answer goes back.", "2", metavar="AGENT=N,…")]
RequestLimit = Annotated[int | None, _in("Models", "The most requests for one application.", "50")]

Budget = Annotated[float | None, _in("Spending", "The most that a run may spend.", "5", metavar="USD")]
MonthlyBudget = Annotated[
    float | None, _in("Spending", "The most that all runs of a calendar month may spend.", "no cap", metavar="USD")
]
Price = Annotated[
    str | None, _in("Spending", "The model's USD per million tokens.", "the known price", metavar="IN,OUT[,CACHED]")
]
DryRun = Annotated[bool, _in("Spending", "Estimate the calls and the cost, and call no model.", False, "--dry-run")]
FastPrice = Annotated[str | None, _in("Spending", "The same for --fast-model.", metavar="IN,OUT[,CACHED]")]

Rounds = Annotated[int | None, _in("Writing", "The most rounds of writing and review.", "3")]
Threshold = Annotated[int | None, _in("Writing", "The review score at which revising stops.", "75")]
WriteAttempts = Annotated[int | None, _in("Writing", "The writer's tries in a round, while claims are rejected.", "3")]
QualityGate = Annotated[
    bool | None, _in("Writing", "Have a second agent score the writer and the fact-checker.", False, "--quality-gate")
]
GateThreshold = Annotated[int | None, _in("Writing", "The gate asks for a retry below this score, of 10.", "6")]
FeedbackTokens = Annotated[int | None, _in("Writing", "Feedback past this size is condensed.", "1000")]
SourceTokens = Annotated[int | None, _in("Writing", "sources/ is narrowed to this size for each brief.", "6000")]

Specialists = Annotated[bool | None, _in("Analysis", "Analyse jobs too, as tenders are.", False, "--specialists")]
ChunkTokens = Annotated[int | None, _in("Analysis", "A longer brief is split for the specialists.", "60000")]

Style = Annotated[str | None, _in("Documents", "modern, classic or compact.", "modern")]
Paper = Annotated[str | None, _in("Documents", "a4, letter, or auto to go by the CV's address.", "auto")]
Pages = Annotated[int | None, _in("Documents", "Leave out the least relevant bullets until a CV fits.", "0, no limit")]

RefreshHours = Annotated[float | None, _in("Reading", "Fetch a link again after this long.", "72")]
AllowPrivate = Annotated[
    str | None, _in("Reading", "Fetch from these hosts although they are local or private.", metavar="HOST[:PORT],…")
]
Browser = Annotated[Path | None, _in("Reading", "Chromium or Chrome, for pages that need scripts.", "on PATH")]
UseGuard = Annotated[
    bool | None,
    _in("Reading", "Agree to download a classifier, and scan documents with it on this machine.", False, "--guard"),
]
GuardModel = Annotated[str | None, _in("Reading", "The classifier's name or folder.", "Llama Prompt Guard 2")]
Cluster = Annotated[
    str | None, _in("Reading", "Read and screen on Dask: a scheduler's address, or a number of local processes.")
]
EmbeddingModel = Annotated[
    Path | None, _in("Reading", "A copy of the embedding model.", "fetched once from the model hub", metavar="FOLDER")
]
