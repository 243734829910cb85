"""Which result stands for each application. A good result is never replaced by a lesser one."""

from collections.abc import Callable, Iterable

from vouched.schemas.marks import Stage
from vouched.schemas.results import FROM_PREFERENCES, IDENTITY, Application
from vouched.schemas.summaries import Summary, slim
from vouched.tasks.store.marks import read_marks
from vouched.tasks.store.record import ROWS_PER_FILE, Record, latest_applications
from vouched.tasks.store.stage_rule import marks_in_force
from vouched.tasks.store.stages import LiveStages

# The fields of a written result that each run brings up to date.
FOLLOW_THE_FOLDER = {"applicant", "brief", "error", "in_folder", "position", "ranked_inputs", "deferred_in", *IDENTITY}
FOLLOW_THE_FOLDER |= {"same_job_as"}


class CurrentResults:
    """Each application's current result: whole if it has documents, and otherwise a `Summary`."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.earlier = {item.application_id: slim(item) for item in latest_applications(record.results)}
        self.stages = LiveStages(record.results)
        self._latest = dict(self.earlier)
        self._same_job_as = _links(self.earlier.values())
        self._present: set[str] = set()
        self._unread: set[tuple[str, str]] = set()

    def stages_with(self, screened: list[Application]) -> dict[str, Stage]:
        """The stages as they will be once these pairs are entered, since a new one may be a repost."""
        self._same_job_as |= _links(screened)
        in_force = marks_in_force(read_marks(self.record.results), self._same_job_as)
        return {key: mark.stage for key, mark in in_force.items()}

    def enter_screened(self, screened: list[Application], whole: Callable[[Application], Application]) -> None:
        """Some may be summaries. `whole` is asked for those of them that have to be recorded."""
        self._present.update(item.application_id for item in screened)
        self._unread.update((item.applicant, item.brief) for item in screened if item.status == "failed")
        self._enter(map(self._over_earlier, screened), whole)
        # Once a pair is ranked, only documents matter of its past. Holding the rest could double the memory.
        for item in screened:
            if isinstance(self.earlier.get(item.application_id), Summary):
                del self.earlier[item.application_id]

    def enter_departures(self) -> None:
        """Once every pair in the folder has been entered as screened, any other application has left it."""
        # A list that cannot be read says nothing about its rows, so their results stand.
        gone = [
            key
            for key, before in self.earlier.items()
            if before.in_folder
            and key not in self._present
            and (before.applicant, before.brief.partition("#")[0]) not in self._unread
        ]
        for start in range(0, len(gone), ROWS_PER_FILE):
            found = latest_applications(self.record.results, gone[start : start + ROWS_PER_FILE])
            self._enter(before.having(in_folder=False) for before in found)

    def enter_tailored(self, *applications: Application) -> None:
        """What the user has sent or dismissed while it was being written keeps the result that it had."""
        settled = self.stages.settled()
        self._enter(
            item.having(status="closed" if item.status == "closed" else "tailored", deferred_in=None)
            for item in applications
            if item.application_id not in settled
        )

    def enter_failed(self, screened: Application, error: str) -> None:
        self._enter([self._over_earlier(screened.having(status="failed", error=error, deferred_in=None))])

    def enter_deferred(self, *screened: Application) -> None:
        waiting = (item.having(status="deferred", deferred_in=item.deferred_in or item.run_id) for item in screened)
        self._enter(map(self._over_earlier, waiting))

    def enter_amended(self, *written: Application) -> None:
        """Results that have gained a follow-up or a warning, and are otherwise as they were."""
        self._enter(written)

    def written(self) -> list[Application]:
        """Those with documents, also if they have left the folder."""
        return [item for item in self._latest.values() if item.drafts]

    def result_of(self, application_id: str) -> Application:
        return self._latest[application_id]

    def current(self) -> tuple[Application, ...]:
        """Best first, and whatever is wanted and can still be applied for before the rest."""

        def rank(item: Application) -> tuple[bool, bool, float, str]:
            is_out = item.status == "closed" or item.verdict == "ineligible" or bool(item.unwanted)
            return item.score is None, is_out, -(item.score or 0) - item.head_start, item.application_id

        return tuple(sorted((item for item in self._latest.values() if item.in_folder), key=rank))

    def _over_earlier(self, new: Application) -> Application:
        before = self.earlier.get(new.application_id)
        if before is None or not before.drafts:
            return new.having(status="deferred") if new.deferred_in and new.status == "screened" else new
        return before.having(
            **new.model_dump(include=FOLLOW_THE_FOLDER | FROM_PREFERENCES),
            status="closed" if new.status == "closed" else "tailored",
            stale=new.inputs != before.inputs,
            deadline=new.deadline or before.deadline,
            url=new.url or before.url,
        )

    def _enter(
        self, applications: Iterable[Application], whole: Callable[[Application], Application] = lambda item: item
    ) -> None:
        """Only what has changed is appended, so an unchanged folder adds nothing but its run."""
        changed = [
            whole(new)
            for new in applications
            if (last := self._latest.get(new.application_id)) is None or last.having(run_id=new.run_id) != slim(new)
        ]
        self.record.add_applications(changed)
        self._latest |= {application.application_id: slim(application) for application in changed}


def _links(applications: Iterable[Application]) -> dict[str, str]:
    return {item.application_id: item.same_job_as for item in applications if item.same_job_as}
