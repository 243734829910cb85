"""Render the ranking and the reports from the record, with their controls."""

import threading
from collections.abc import Callable

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from vouched.reports.stages import with_stages
from vouched.schemas.results import Batch
from vouched.tasks.publish.edits.origin import recorded_application
from vouched.tasks.publish.pages import application_page
from vouched.tasks.publish.ranking import index_page
from vouched.tasks.store.current_results import CurrentResults
from vouched.tasks.store.parts import record_version
from vouched.tasks.store.record import Record
from vouched.tasks.store.results_folder import check_format
from vouched.tasks.store.tracked import tracked_applications
from vouched.web.files import NOT_THERE, is_reached_directly
from vouched.web.site import Site


class Pages:
    """The pages that are also files in the results folder. Serving one writes nothing."""

    def __init__(self, site: Site, first_page: Callable[[Request], Response]) -> None:
        """`first_page` stands in for the ranking until there is one."""
        self.site, self.first_page = site, first_page
        self._ranking, self._lock = b"", threading.Lock()
        self._ranking_version: object = None

    def routes(self) -> list[Route]:
        return [
            Route("/", self.ranking),
            Route("/index.html", self.ranking),
            Route("/applications/{application_id}/report.html", self.report),
        ]

    def ranking(self, request: Request) -> Response:
        """A large one takes seconds to render, so it is kept until the record changes."""
        if not self.site.is_ranked:
            return self.first_page(request)
        results = self.site.results
        check_format(results)
        with self._lock:
            if (version := record_version(results)) != self._ranking_version:
                record = Record(results)
                applications = CurrentResults(record).current()
                batch = Batch(run=record.last_run(), applications=applications, calls=tuple(record.calls()))
                page = index_page(batch, results, self.site.root)
                self._ranking, self._ranking_version = page.encode(), version
        return HTMLResponse(with_stages(self._ranking, tracked_applications(results, "stage IS NOT NULL")))

    def report(self, request: Request) -> Response:
        results, application_id = self.site.results, request.path_params["application_id"]
        is_there = is_reached_directly(results, f"applications/{application_id}")
        if not (is_there and (origin := recorded_application(results, application_id))):
            raise HTTPException(404, NOT_THERE)
        return HTMLResponse(application_page(origin, self.site.root))
