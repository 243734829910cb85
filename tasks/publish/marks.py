"""Write the files that depend on the user's marks: the index with its stages, and the calendar of deadlines."""

from collections.abc import Collection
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
        _write(results, index, tracked_applications(results, SHOWN))


def hand_over_with_marks(results: Path, index: str, target: Path, application_ids: Collection[str]) -> None:
    shown = tracked_applications(results, SHOWN)
    _write(target, index, [item for item in shown if item.application_id in application_ids])


def _write(folder: Path, index: str | None, shown: list[Tracked]) -> None:
    if index or (folder / INDEX).is_file():
        write_page(folder / INDEX, with_stages(index.encode() if index else (folder / INDEX).read_bytes(), shown))
    due = [item for item in shown if item.deadline and item.is_worth_applying]
    if due or (folder / CALENDAR).exists():  # It stays when it is empty, since a calendar may be subscribed to it.
        write_page(folder / CALENDAR, render_calendar(due))
