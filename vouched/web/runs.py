"""The runs that the page asks for, one after another. They belong to the server, so closing a tab stops none."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from vouched.background.messages import RunEnd
from vouched.background.process import ChildRun
from vouched.schemas.errors import message_of
from vouched.schemas.settings import Settings
from vouched.web.outcomes import NO_CHANGE, Outcome, of_ranking, scores_now
from vouched.web.site import Site

GOES_ON = "Finished work is kept, and the next run goes on from there."
RANKING = "Ranking your postings"
Run = Callable[[], RunEnd]


@dataclass(frozen=True)
class Progress:
    """What every page shows of the runs."""

    doing: str | None
    outcomes: list[Outcome]
    """Of the runs since the last time that none was under way, until the user has seen them."""
    finished: int
    """How many have ended. A page that was loaded at a lower number is out of date."""


@dataclass(eq=False)
class Job:
    """One run that is waiting or under way."""

    title: str
    child: ChildRun | None = None


class Runs:
    """A queue of runs, each in a child process."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._jobs: list[Job] = []
        self._outcomes: list[Outcome] = []
        self._finished = 0
        self._changed = threading.Condition()

    def progress(self) -> Progress:
        with self._changed:
            job = self._jobs[0] if self._jobs else None
            doing = f"{job.title} · {job.child.message if job.child else 'Starting'}" if job else None
            return Progress(doing, list(self._outcomes), self._finished)

    def forget_outcomes(self, finished: int) -> None:
        """Unless another run has ended since the page was told that `finished` had."""
        with self._changed:
            if finished == self._finished:
                self._outcomes.clear()

    def rank(self) -> None:
        """The usual run, but with no model, so it costs nothing. One that has not started will see every change."""

        def work(run: Run) -> Outcome:
            before = scores_now(self.site.results)
            return of_ranking(self.site.results, run(), before)

        with self._changed:
            if not any(job.title == RANKING and not job.child for job in self._jobs):
                self.start(RANKING, self.site.settings.model_copy(update={"model": None, "fast_model": None}), work)

    def start(self, title: str, settings: Settings, work: Callable[[Run], Outcome]) -> None:
        """When its turn comes, `work` is given the function that does the run, and says how it went."""

        def carry_out() -> None:
            self._wait_for_turn(job)
            try:
                outcome = work(lambda: self._run(job, settings))
            except Exception as error:
                outcome = Outcome(message_of(error), is_error=True)
            with self._changed:
                # A run that only followed another, and found its work done, is no news.
                self._outcomes += [outcome] * (outcome != Outcome(NO_CHANGE) or not self._outcomes)
                self._finished += 1
                self._leave(job)

        with self._changed:
            if not self._jobs:
                self._outcomes.clear()
            self._jobs.append(job := Job(title))
        threading.Thread(target=carry_out, daemon=True).start()

    def estimate(self, settings: Settings) -> RunEnd:
        """A dry run. This waits for it."""
        with self._changed:
            self._jobs.append(job := Job("Working out the cost"))
        try:
            self._wait_for_turn(job)
            return self._run(job, settings, is_dry=True)
        finally:
            self._leave(job)

    def _wait_for_turn(self, job: Job) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._jobs[0] is job)

    def _run(self, job: Job, settings: Settings, *, is_dry: bool = False) -> RunEnd:
        with self._changed:
            job.child = ChildRun(self.site.folder, settings, GOES_ON, is_dry=is_dry)
        return job.child.wait()

    def _leave(self, job: Job) -> None:
        with self._changed:
            self._jobs.remove(job)
            self._changed.notify_all()
