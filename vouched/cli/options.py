"""The options that several commands share, each declared once."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar

from typer import Option, echo
from typer.core import TyperCommand

if TYPE_CHECKING:
    from vouched.schemas.settings import Settings

Command = TypeVar("Command", bound=Callable[..., Any])

AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Results = Annotated[Path, Option("--out", envvar="VOUCHED_OUT", help="The results folder.")]
Several = Annotated[bool, Option("--all", help="Take every match, for one person with several CVs or workspaces.")]
UiPort = Annotated[
    int | None, Option(min=1, max=65535, help="The UI's port, on 127.0.0.1.", show_default="4200, or a free one")
]


class Flag(NamedTuple):
    """The option for one field of `Settings`. Its value is None unless it is given, so `default` is only shown."""

    kind: Any
    help: str
    default: str | bool = False
    metavar: str | None = None


FLAGS_BY_PANEL = {
    "Options": {
        "out": Flag(Path, "Where the results go.", "FOLDER/results"),
        "top": Flag(int, "How many new postings to write for, per applicant. 0 only ranks.", "10"),
        "min_score": Flag(float, "Write for no pair that scores less. 0 writes weak ones too.", "no weak pair", "N"),
        "only": Flag(str, "Write for the pairs whose brief, applicant or id matches, wanted or not.", metavar="GLOB"),
        "rewrite": Flag(bool, "Write the shortlist again, as after an upgrade. Your edits are kept."),
    },
    "Models": {
        "model": Flag(str, "Such as anthropic:claude-haiku-4-5. Without one, nothing leaves this machine."),
        "fast_model": Flag(str, "A cheaper model for the agents that read and match."),
        "concurrency": Flag(int, "Model requests at once.", "8"),
        "timeout": Flag(float, "Seconds that one request may take.", "600, or 900 with --economy"),
        "output_mode": Flag(str, "How a model is asked for JSON: auto, tool, native or prompted.", "auto"),
        "retries": Flag(str, "How often an invalid answer goes back.", "2", "AGENT=N,…"),
        "request_limit": Flag(int, "The most requests for one application.", "50"),
    },
    "Spending": {
        "budget": Flag(float, "The most that one run, or any other command, may spend.", "5", "USD"),
        "monthly_budget": Flag(float, "The most that all runs of a calendar month may spend.", "no cap", "USD"),
        "price": Flag(str, "The model's USD per million tokens.", "the known price", "IN,OUT[,CACHED]"),
        "fast_price": Flag(str, "The same for --fast-model.", metavar="IN,OUT[,CACHED]"),
        "economy": Flag(bool, "Use OpenAI's or Google's flex tier: half the price, and slower."),
    },
    "Writing": {
        "rounds": Flag(int, "The most rounds of writing and review.", "3"),
        "threshold": Flag(int, "The review score at which revising stops.", "75"),
        "write_attempts": Flag(int, "The writer's tries in a round, while claims are rejected.", "3"),
        "quality_gate": Flag(bool, "Have a second agent score the writer and the fact-checker."),
        "gate_threshold": Flag(int, "The gate asks for a retry below this score, of 10.", "6"),
        "feedback_tokens": Flag(int, "Feedback past this size is condensed.", "1000"),
        "source_tokens": Flag(int, "sources/ is narrowed to this size for each brief.", "6000"),
    },
    "Analysis": {
        "specialists": Flag(bool, "Analyse jobs too, as tenders are."),
        "chunk_tokens": Flag(int, "A longer brief is split for the specialists.", "60000"),
    },
    "Documents": {
        "style": Flag(str, "own (your Word file's design), modern, classic or compact.", "own for a DOCX, else modern"),
        "paper": Flag(str, "a4, letter, or auto to go by the CV's address.", "auto"),
        "pages": Flag(int, "The most pages for a CV. 0 is no limit.", "as many as a PDF or Word original"),
    },
    "Reading": {
        "refresh_hours": Flag(float, "Fetch a link again after this long.", "72"),
        "allow_private": Flag(
            str, "Fetch from these hosts although they are local or private.", False, "HOST[:PORT],…"
        ),
        "browser": Flag(Path, "Chromium or Chrome, for pages that need scripts.", "the installed one"),
        "guard": Flag(bool, "Agree to download a classifier, and scan documents with it on this machine."),
        "guard_model": Flag(str, "The classifier's name or folder.", "Llama Prompt Guard 2"),
        "embedding_model": Flag(Path, "A copy of the embedding model.", "fetched once from the model hub", "FOLDER"),
        "cluster": Flag(str, "Read and screen on Dask: a scheduler's address, or a number of local processes."),
    },
}
ALL_FLAGS = {name for flags in FLAGS_BY_PANEL.values() for name in flags}
ONE_MODEL = ("model", "timeout", "output_mode", "retries", "budget", "price", "economy")
TWO_MODELS = (*ONE_MODEL, "fast_model", "fast_price", "concurrency")


def with_flags(*names: str) -> Callable[[Command], Command]:
    """Give a command the options of these settings. It receives them as `**flags`."""

    def declare(command: Command) -> Command:
        *parameters, _ = inspect.signature(command).parameters.values()
        for panel, flags in FLAGS_BY_PANEL.items():
            parameters += [_parameter(name, flag, panel) for name, flag in flags.items() if name in names]
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return command

    return declare


def _parameter(name: str, flag: Flag, panel: str) -> inspect.Parameter:
    shown: dict[str, Any] = {"help": flag.help, "show_default": flag.default, "metavar": flag.metavar}
    option = Option(None, f"--{name.replace('_', '-')}", rich_help_panel=panel, **shown)
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option, annotation=flag.kind | None)


def settings_for_models(folder: Path | None, flags: dict[str, Any]) -> "Settings":
    """The settings of a command that may call a model. It says at once if `--economy` cannot be granted."""
    from vouched.schemas.settings import load_settings  # `--help` does without pydantic.

    settings = load_settings(folder, **flags)
    if notice := settings.economy_notice:
        echo(notice, err=True)
    return settings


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
