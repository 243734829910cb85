"""The actions that set and list stages, and the board that shows them."""

import threading
from contextlib import suppress
from datetime import date
from typing import Annotated

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from vouched.reports.pages import templates
from vouched.schemas.errors import VouchedError
from vouched.schemas.marks import Stage
from vouched.tasks.store.marks import read_marks
from vouched.tasks.store.results_folder import has_record
from vouched.tasks.store.stages import current_stages
from vouched.tasks.store.tracked import tracked_applications
from vouched.tasks.workspace.marking import mark, show_marks
from vouched.tasks.workspace.status import days_since, one_for_each_job, status_of
from vouched.web.actions import Nothing, action
from vouched.web.site import Site

SECONDS_OF_QUIET = 3


class ToMark(BaseModel):
    """An application and its new stage."""

    application_id: str
    stage: Stage
    note: Annotated[str | None, Field(max_length=2000)] = None


class Marks:
    """A mark is on disk at once. The files that show it would hold up the next, so they wait for a pause."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._timer: threading.Timer | None = None
        self._lock, self._showing = threading.Lock(), threading.Lock()

    def routes(self) -> list[Route]:
        return [
            action("mark", ToMark, self.mark),
            action("stages", Nothing, lambda _: current_stages(self.site.results)),
            Route("/board", self.board),
        ]

    def mark(self, asked: ToMark) -> dict[str, object]:
        """`before` is the stage that undoes this."""
        results = self.site.results
        earlier = [one.stage for one in read_marks(results) if one.application_id == asked.application_id]
        marked = mark(results, asked.application_id, asked.stage, asked.note)
        with self._lock:
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(SECONDS_OF_QUIET, self.show_in_files)
            self._timer.start()
        return {**dict(marked), "before": earlier[-1] if earlier else "none"}

    def show_in_files(self) -> None:
        """If any mark is waiting for that. After a killed server, the next mark or run does it."""
        with self._showing:  # So that a server that is stopping waits for the timer's work too.
            with self._lock:
                timer, self._timer = self._timer, None
            if timer:
                timer.cancel()
                with suppress(VouchedError):  # The next page that is opened says what is wrong with the record.
                    show_marks(self.site.results)

    def board(self, _: Request) -> Response:
        results, today = self.site.results, date.today()
        statuses = status_of(results, today).applicants if has_record(results) else ()
        marked = one_for_each_job(tracked_applications(results, "has_own_mark")) if statuses else []
        page = templates(self.site.root).get_template("controls/board.html")
        return HTMLResponse(page.render(statuses=statuses, marked=marked, today=today, days_since=days_since))
