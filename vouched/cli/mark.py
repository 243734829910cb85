"""`vouched mark`: set the stage of an application, and say what was marked and kept."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from vouched.cli.options import Results
from vouched.cli.terminal import say
from vouched.schemas.marks import SENT_STAGES, Marked, Stage
from vouched.schemas.tracking import Tracked
from vouched.tasks.store.results_folder import results_in
from vouched.tasks.workspace.choosing import MOST_AT_ONCE, choose
from vouched.tasks.workspace.marking import mark, show_marks

WHICH = "A posting's file name or an id, as for --only. Or words of its title and employer."
ALL = f"Mark every match, even of several people or more than {MOST_AT_ONCE} postings."


def mark_command(
    which: Annotated[str, Argument(metavar="GLOB", help=WHICH, show_default=False)],
    stage: Annotated[Stage, Argument(help="none takes the mark back.", case_sensitive=False, show_default=False)],
    note: Annotated[str | None, Option(metavar="TEXT", help="Kept with the mark. No model sees it.")] = None,
    results: Results = Path("results"),
    several: Annotated[bool, Option("--all", help=ALL)] = False,
) -> None:
    results = results_in(results)
    for item in choose(results, which, several=several):
        say(*_account_of(item, mark(results, item.application_id, stage, note)))
    say(*show_marks(results))


def _account_of(item: Tracked, marked: Marked) -> Iterator[str]:
    what = f"{item.label}, for {item.applicant_name or item.applicant}"
    was = f" It was {item.stage}." if item.stage and item.stage != marked.stage else ""
    yield f"Cleared the stage of {what}.{was}" if marked.stage == "none" else f"Marked as {marked.stage}: {what}.{was}"
    if marked.is_newly_kept:
        yield f"  Its files are kept as they are now, in {marked.sent_folder}."
    elif marked.sent_folder:
        yield f"  What was sent is in {marked.sent_folder}."
    elif marked.stage in SENT_STAGES:
        yield "  Nothing was written for it, so there are no files to keep."
    for name in marked.not_rendered:
        yield (
            f"  You edited {name}, and its PDF and DOCX lack your edits. If you have yet to send them, give {name} "
            "to `vouched render`, and mark it as applied again."
        )
    if marked.stage == "saved" and not item.has_documents:
        yield "  Its posting is closed, so no run writes for it." if item.is_closed else "  The next run writes for it."
