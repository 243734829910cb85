"""`vouched status`: print what is new, what is due and what is waiting for an answer."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import get_args

from vouched.cli.options import AsJson, Results
from vouched.cli.terminal import print_json, say
from vouched.reports.wording import counted
from vouched.schemas.marks import Stage
from vouched.schemas.tracking import ApplicantStatus, Tracked
from vouched.tasks.store.results_folder import results_in
from vouched.tasks.workspace.status import days_since, status_of

MOST_LISTED = 10


def status_command(results: Results = Path("results"), as_json: AsJson = False) -> None:
    results = results_in(results)
    status = status_of(results, date.today())
    if as_json:
        print_json(status.model_dump(mode="json"))
        return
    for applicant in status.applicants:
        _show(applicant, status.today)
    say('To record what you do: vouched mark "EMPLOYER OR TITLE" saved|applied|dismissed|…', style="dim")


def _show(status: ApplicantStatus, today: date) -> None:
    def fit(item: Tracked) -> str:
        score = "" if item.score is None else f"fit {int(item.score)}"
        return ", ".join(filter(None, [score, "written" * item.has_documents, "closed" * item.is_closed]))

    def due(item: Tracked) -> str:
        days = ((item.deadline or today) - today).days
        return ", ".join(filter(None, [{0: "today", 1: "tomorrow"}.get(days, f"{item.deadline:%a %d %b}"), fit(item)]))

    def waiting(item: Tracked) -> str:
        days = days_since(item.marked_at, today)
        return f"{item.stage}, {counted(days, 'day')} ago" if days > 0 else f"{item.stage}, today"

    stages = ", ".join(f"{status.stages[stage]:,} {stage}" for stage in get_args(Stage) if stage in status.stages)
    say(f"{status.applicant_name} ({status.applicant})" if status.applicant_name else status.applicant, style="bold")
    say(stages or "Nothing is marked yet.")
    _section("Deadlines this week", status.due, due)
    _section("New and good", status.new, fit)
    if not status.new:
        say("", "Nothing new and good has arrived this week.")
    if status.older_unmarked:
        say(f"  Open and unmarked from earlier weeks: {counted(status.older_unmarked, 'good posting')}, in index.html.")
    _section("Saved", status.saved, fit)
    _section("No word for two weeks", status.no_word, waiting)
    _section("In progress", status.in_progress, waiting)
    if status.questions:
        say("", "Questions worth answering, in a file under sources/ beside the CV", style="bold")
        say(*(f"  {item.text} ({counted(len(item.application_ids), 'posting')})" for item in status.questions))
    say("")


def _section(title: str, items: Sequence[Tracked], about: Callable[[Tracked], str]) -> None:
    if items:
        say("", title, style="bold")
    for item in items[:MOST_LISTED]:
        say(f"  {item.label} ({about(item)})".removesuffix(" ()"), *[f"    {item.note}"] * bool(item.note))
    if items[MOST_LISTED:]:
        say(f"  and {len(items) - MOST_LISTED:,} more, which --json lists")
