"""Each application's current stage."""

from pathlib import Path

from vouched.schemas.marks import SETTLED_STAGES, Stage
from vouched.tasks.store.database import open_record
from vouched.tasks.store.marks import mark_files, marks_version


def current_stages(results: Path) -> dict[str, Stage]:
    """By application id, for those that have one. A copy or a repost has the stage of its original."""
    if not mark_files(results):
        return {}
    with open_record(results, public=False, with_marks=True) as connection:
        return dict(connection.sql("SELECT application_id, stage FROM record.stages").fetchall())


class LiveStages:
    """The stages for a run that has recorded its pairs. They are read again whenever the user has set a mark."""

    def __init__(self, results: Path) -> None:
        self.results = results
        self._version = ""
        self._settled: set[str] = set()

    def settled(self) -> set[str]:
        """The ids of those that have been sent or dismissed, whose documents must be left as they are."""
        if (version := marks_version(self.results)) != self._version:
            self._settled = {key for key, stage in current_stages(self.results).items() if stage in SETTLED_STAGES}
            self._version = version
        return self._settled
