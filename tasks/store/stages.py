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
        self._results = results
        self._version = ""
        self._stages: dict[str, Stage] = {}

    def is_settled(self, application_id: str) -> bool:
        """Whether it has been sent or dismissed, so that its documents must be left as they are."""
        if (version := marks_version(self._results)) != self._version:
            self._stages, self._version = current_stages(self._results), version
        return self._stages.get(application_id) in SETTLED_STAGES
