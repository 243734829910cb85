"""The server's runs. Each belongs to the server and not to a request, so it outlasts a client that stops waiting."""

import asyncio
import glob
import os
import subprocess
import sys
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from vouched.mcp.messages import MESSAGE, RunEnd, RunProgress
from vouched.schemas.settings import Settings
from vouched.schemas.workspaces import Refused
from vouched.tasks.workspace.sessions import Session

SECONDS_BETWEEN_POLLS = 0.1
# Some clients count their timeout from the last notification, and one answer of a model may take minutes.
SECONDS_BETWEEN_HEARTBEATS = 10
GOES_ON = "Finished work is kept, and session_run goes on from there."


class Job:
    """One run in a child process, and the latest news of it."""

    def __init__(self, session: Session, settings: Settings) -> None:
        self.place, self.message, self.is_heard = session.place, "Starting", False
        self.ending: RunEnd | None = None
        # The child imports what this process does, and nothing from the working folder.
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.child", session.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        threading.Thread(target=self._watch, args=(child, settings), daemon=True).start()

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

    def _watch(self, child: subprocess.Popen[bytes], settings: Settings) -> None:
        assert child.stdin
        assert child.stdout
        ending = None
        with suppress(BrokenPipeError), child:
            child.stdin.write(f"{settings.model_dump_json(exclude_unset=True)}\n".encode())
            child.stdin.flush()
            for line in child.stdout:
                with suppress(ValueError):  # A library may print as it is imported.
                    if isinstance(message := MESSAGE.validate_json(line), RunProgress):
                        self.message = f"{message.stage}: {message.done} of {message.total}"
                    else:
                        ending = message
        self.ending = ending or RunEnd(error=f"The run was cut short (exit status {child.returncode}). {GOES_ON}")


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
