"""Which result stands for each application. A good result is never replaced by a lesser one."""

from collections.abc import Iterable

from vouched.schemas.results import Application
from vouched.tasks.record.store import Record


class Ledger:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.earlier = record.latest_applications()
        self._latest = dict(self.earlier)

    def enter_screened(self, screened: list[Application]) -> None:
        """`screened` is every pair in the folder, so any other application has left it."""
        present = {application.application_id for application in screened}
        # A list that cannot be read says nothing about its rows, so their results stand.
        unread = {(item.applicant, item.brief) for item in screened if item.status == "failed"}
        gone = [
            before.having(in_folder=False)
            for key, before in self.earlier.items()
            if key not in present and (before.applicant, before.brief.partition("#")[0]) not in unread
        ]
        self._enter([*map(self._over_earlier, screened), *gone])

    def enter_tailored(self, *applications: Application) -> None:
        self._enter(
            item.having(status="closed" if item.status == "closed" else "tailored", deferred_in=None)
            for item in applications
        )

    def enter_failed(self, screened: Application, error: str) -> None:
        self._enter([self._over_earlier(screened.having(status="failed", error=error))])

    def enter_deferred(self, *screened: Application) -> None:
        waiting = (item.having(status="deferred", deferred_in=item.deferred_in or item.run_id) for item in screened)
        self._enter(map(self._over_earlier, waiting))

    def current(self) -> tuple[Application, ...]:
        """Best first, and whatever can still be applied for before the rest."""

        def rank(item: Application) -> tuple[bool, bool, float, str]:
            is_out = item.status == "closed" or item.verdict == "ineligible"
            return item.score is None, is_out, -(item.score or 0), item.application_id

        return tuple(sorted((item for item in self._latest.values() if item.in_folder), key=rank))

    def _over_earlier(self, new: Application) -> Application:
        before = self.earlier.get(new.application_id)
        if before is None or not before.drafts:
            return new
        return before.having(
            **new.model_dump(include={"error", "in_folder", "position", "ranked_inputs", "deferred_in"}),
            status="closed" if new.status == "closed" else "tailored",
            stale=new.inputs != before.inputs,
            deadline=new.deadline or before.deadline,
        )

    def _enter(self, applications: Iterable[Application]) -> None:
        """Only what has changed is appended, so an unchanged folder adds nothing but its run."""
        changed = [
            new
            for new in applications
            if (last := self._latest.get(new.application_id)) is None or last.having(run_id=new.run_id) != new
        ]
        self.record.add_applications(changed)
        self._latest |= {application.application_id: application for application in changed}
