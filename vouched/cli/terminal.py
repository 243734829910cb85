"""What the commands print: plain lines, progress bars, and a run's summary."""

import json
import logging
import re
from collections.abc import Sequence
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Self

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TaskID, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from vouched.reports import wording
from vouched.schemas.documents import Quote
from vouched.schemas.results import Application, Batch

if TYPE_CHECKING:
    from vouched.schemas.settings import Settings

BEST_SHOWN = 5
MOST_LISTED = 8
STARTING = "Starting"
COLOURS = {"strong": "green", "partial": "yellow", "weak": "dim", "ineligible": "red"}


def plain(text: str, style: str = "") -> Text:
    """A user's text, which must act neither as Rich markup nor as a terminal's control codes."""
    return Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text), style)


def say(*lines: str, style: str = "") -> None:
    for line in lines:
        Console().print(plain(line, style), soft_wrap=True)


def print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=2))


def evidence_as_data(quotes: Sequence[Quote]) -> dict[str, object]:
    return {"evidence": [quote.text for quote in quotes], "sources": [quote.model_dump() for quote in quotes]}


def silence_parsers() -> None:
    """The libraries that read documents log each flaw that they get past."""
    logging.getLogger().addHandler(logging.NullHandler())


class StageBars:
    """Shows a run's progress: a bar for each stage on a terminal, and in a log a line as each stage ends."""

    def __init__(self, console: Console, *, animate: bool) -> None:
        self.console, self.is_live = console, animate and console.is_terminal
        self.bars = Progress(
            SpinnerColumn(finished_text="[green]✓"),
            TextColumn("{task.description:<10}"),
            BarColumn(bar_width=24),
            TextColumn("{task.fields[count]}"),
            TimeElapsedColumn(),
            console=console,
            disable=not self.is_live,
        )
        self.stages: dict[str, TaskID] = {STARTING: self.bars.add_task(STARTING, total=None, count="")}
        self.done: dict[str, int] = {}

    def __enter__(self) -> Self:
        self.bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.is_live:
            self.bars.stop()

    def advance(self, stage: str, done: int, total: int) -> None:
        if stage not in self.stages:
            self.bars.update(self.stages[STARTING], total=1, completed=1)
            self.stages[stage] = self.bars.add_task(stage, total=total, count="")
        self.done[stage] = self.done.get(stage, 0) + done
        count = f"{self.done[stage]:,} of {total:,}"
        self.bars.update(self.stages[stage], completed=self.done[stage], count=count)
        if not self.is_live and self.done[stage] == total:
            self.console.print(plain(f"{stage}: {count}"))

    def show_answer(self, agent: str, subject: str, answer: str) -> None:
        self.console.print(plain(agent, "bold cyan") + plain(f" {subject}", "dim"), soft_wrap=True)
        self.console.print(plain(json.dumps(json.loads(answer), ensure_ascii=False)), soft_wrap=True)


def show_token_cap(console: Console, settings: "Settings") -> None:
    """Say, before anything is sent, if a model with no known price puts the run under a cap."""
    if settings.model:
        from vouched.tasks.llm.spend.rates import ExpectedCosts  # It loads the price list.

        if cap := ExpectedCosts(settings).token_cap:
            console.print(plain(cap.notice), soft_wrap=True)


def show_batch(batch: Batch, results: Path) -> None:
    console = Console()
    for path, applications in batch.by_applicant.items():
        if best := [item for item in applications if item.score is not None][:BEST_SHOWN]:
            console.print()
            console.print(plain(best[0].applicant_name or path, "bold") + plain(f"  {path}", "dim"))
            console.print(_ranking(best))

    failures = [_failure(error, applications) for error, applications in batch.failures.items()]
    failures += [f"{item.path}: {item.reason}." for item in batch.run.passed_over if item.is_error]
    passed_over = [f"{item.path}: {item.reason}." for item in batch.run.passed_over if not item.is_error]
    _list("Unwanted", "bold", _unwanted(batch))
    _list("Failed", "bold red", [*failures, *batch.errors])
    _list("Deferred", "bold yellow", [batch.run.deferral.message] if batch.run.deferral else [])
    _list("Warnings", "bold yellow", batch.warnings)
    _list("Passed over", "bold", passed_over)
    _list("Note", "bold yellow", [*batch.notices, *_why_none_is_written(batch)])

    hint = "" if batch.run.model else ". Add --model to have the letters written and reviewed."
    say("", wording.tally(batch.applications), f"Cost: {wording.spent(batch.spend)}{hint}")
    _point_to_report(results)


def show_rendering(batch: Batch, results: Path) -> None:
    _list("Failed", "bold red", list(batch.errors))
    _list("Note", "bold yellow", list(batch.notices))
    say(wording.tally(batch.applications))
    _point_to_report(results)


def _point_to_report(results: Path) -> None:
    report = results / "index.html"
    Console().print(plain("Report: ", "bold") + plain(str(report), f"not bold link {report.as_uri()}"), soft_wrap=True)


def _ranking(applications: list[Application]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, header_style="dim", pad_edge=False)
    table.add_column("Fit", justify="right", min_width=3)
    table.add_column("Verdict", min_width=7, no_wrap=True)
    table.add_column("Met", justify="right", no_wrap=True)
    table.add_column("Posting")
    table.add_column("Status", no_wrap=True)
    for item in applications:
        colour = COLOURS.get(item.verdict or "", "")
        review = "" if item.review_score is None else f", review {item.review_score}"
        table.add_row(
            plain(str(int(item.score or 0)), f"bold {colour}"),
            plain(item.verdict or wording.UNSURE, colour),
            wording.requirements_met(item),
            plain(item.title or item.brief) + plain(f" · {item.organisation or item.brief}", "dim"),
            "unwanted" if item.unwanted and not item.drafts else f"{item.status}{', stale' if item.stale else review}",
        )
    return table


def _unwanted(batch: Batch) -> list[str]:
    has_applicants = len(batch.by_applicant) > 1
    return [
        f"{item.applicant_name or item.applicant}: " * has_applicants
        + f"{item.title or item.brief} · {item.organisation or item.brief} ({item.unwanted})"
        for item in batch.applications
        if item.unwanted
    ]


def _why_none_is_written(batch: Batch) -> list[str]:
    wanted = [item for item in batch.applications if item.status == "screened" and not item.unwanted]
    verdicts = {item.verdict for item in wanted} - {"ineligible"}
    is_all_weak = verdicts == {"weak"} and not any(item.drafts for item in batch.applications)
    return ["Every fit is weak, so none was written. --only picks one, and --min-score 0 allows all."] * is_all_weak


def _failure(error: str, applications: list[Application]) -> str:
    first = applications[0]
    others = f" and {wording.counted(len(applications) - 1, 'other pair')}" if applications[1:] else ""
    return f"{error} ({first.applicant} with {first.brief}{others})"


def _list(title: str, style: str, items: list[str]) -> None:
    if items:
        say("", title, style=style)
        say(*(indent(item, "  ") for item in items[:MOST_LISTED]))
        if items[MOST_LISTED:]:
            say(f"  and {len(items) - MOST_LISTED} more, which the report lists")
