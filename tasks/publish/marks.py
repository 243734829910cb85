"""Write the files that depend on the user's marks: the index with its stages, and the calendar of deadlines."""

from collections.abc import Mapping
from pathlib import Path

from vouched.reports.calendar import render_calendar
from vouched.reports.stages import with_stages
from vouched.schemas.tracking import Tracked
from vouched.tasks.store.marks import marks_lock
from vouched.tasks.store.outputs import write_page
from vouched.tasks.store.tracked import tracked_applications

INDEX, CALENDAR = "index.html", "deadlines.ics"
SHOWN = "stage IS NOT NULL OR (in_folder AND deadline IS NOT NULL)"


def publish_with_marks(results: Path, index: str | None = None) -> None:
    """Without a newly rendered `index`, the one on disk gets the stages. The lock lets the last mark always show."""
    with marks_lock(results):
        shown = tracked_applications(results, SHOWN)
        _write_index(results, index, shown)
        _write_calendar(results, shown)


def hand_over_with_marks(results: Path, index: str, target: Path, ids: Mapping[str, str]) -> None:
    """`ids` gives each application that is handed over the id that it has in `index`."""
    own = [item for item in tracked_applications(results, SHOWN) if item.application_id in ids]
    _write_index(target, index, [item.having(application_id=ids[item.application_id]) for item in own])
    _write_calendar(target, own)


def _write_index(folder: Path, index: str | None, shown: list[Tracked]) -> None:
    if index or (folder / INDEX).is_file():
        write_page(folder / INDEX, with_stages(index.encode() if index else (folder / INDEX).read_bytes(), shown))


def _write_calendar(folder: Path, shown: list[Tracked]) -> None:
    due = [item for item in shown if item.deadline and item.is_worth_applying]
    if due or (folder / CALENDAR).exists():  # It stays when it is empty, since a calendar may be subscribed to it.
        write_page(folder / CALENDAR, render_calendar(due))
