"""The server's runs. Each belongs to the server and not to a request, so it outlasts a client that stops waiting."""

import asyncio
import glob
import time
from collections.abc import Awaitable, Callable

from vouched.background.messages import RunEnd
from vouched.background.process import ChildRun
from vouched.schemas.settings import Settings
from vouched.schemas.workspaces import Refused
from vouched.tasks.workspace.sessions import Session

SECONDS_BETWEEN_POLLS = 0.1
# Some clients count their timeout from the last notification, and one answer of a model may take minutes.
SECONDS_BETWEEN_HEARTBEATS = 10
GOES_ON = "Finished work is kept, and session_run goes on from there."


class Job(ChildRun):
    """One workspace's run, which a client can follow."""

    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__(session.folder, settings, GOES_ON)
        self.place, self.is_heard = session.place, False

    async def follow(
        self, report: Callable[[float, None, str], Awaitable[None]], seconds: float | None
    ) -> RunEnd | None:
        """None if it is still running after `seconds`. Progress counts notifications, since stages have no total."""
        started = told_at = time.monotonic()
        told, count = "", 0
        while not self.ending and (seconds is None or time.monotonic() - started < seconds):
            if self.message != told or time.monotonic() - told_at > SECONDS_BETWEEN_HEARTBEATS:
                told, told_at, count = self.message, time.monotonic(), count + 1
                await report(count, None, told)
            await asyncio.sleep(SECONDS_BETWEEN_POLLS)
        ending = self.ending
        self.is_heard |= ending is not None
        return ending


class Runs:
    """Starts runs, one at a time, and finds the one that a workspace has under way."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._jobs: dict[str, Job] = {}

    def job_for(self, session: Session) -> Job:
        """The one that is under way or whose end nobody has heard, or else a new one."""
        job = self._jobs.get(session.id)
        if job and (not job.ending or (not job.is_heard and job.place == session.place)):
            return job
        if session.problem:
            raise Refused(session.problem)
        if busy := next((other for other, job in self._jobs.items() if not job.ending), None):
            raise Refused(f"Another run is writing to the results, for session {busy}. Try again when it has ended.")
        job = self._jobs[session.id] = Job(session, self.settings.model_copy(update={"only": _glob_for(session)}))
        return job


def _glob_for(session: Session) -> str:
    """The slash keeps it from being tried on the last part of other briefs' paths."""
    return f"./{glob.escape(session.brief.path)}"
