"""The actions and pages that change the user's own files: a CV, postings, answers and preferences."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from pydantic import Base64Bytes, BaseModel, StringConstraints
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from vouched.reports.pages import templates
from vouched.schemas.errors import CannotRun, VouchedError
from vouched.schemas.folder import ApplicantFiles
from vouched.schemas.workspaces import Refused
from vouched.tasks.ingest.read.files import CV_SUFFIXES, LIST_SUFFIXES, MAX_MEGABYTES, TEXT_SUFFIXES
from vouched.tasks.ingest.read.links import listed_links
from vouched.tasks.understand.folder.pairing import discover, find_applicants, find_briefs
from vouched.tasks.workspace import adding
from vouched.tasks.workspace.answering import answer_question
from vouched.tasks.workspace.preferences import Value, set_preferences, written_preferences
from vouched.tasks.workspace.texts import MOST_CHARACTERS
from vouched.web.actions import action
from vouched.web.runs import Runs
from vouched.web.site import Site

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MOST_CHARACTERS)]


class Upload(BaseModel):
    """A file from the user's computer."""

    name: str
    content: Base64Bytes


class Pasted(BaseModel):
    """A posting's text, or links to postings."""

    text: Text


class Answered(BaseModel):
    """One applicant's reply to a question."""

    applicant: str
    question: Text
    reply: Text


class Preferred(BaseModel):
    """Only the keys that the user changed, so that another tab's changes to the rest stay."""

    applicant: str
    changes: dict[str, Value]


@dataclass(frozen=True)
class Inputs:
    """Each change is saved, and then the postings are ranked again with no model."""

    site: Site
    runs: Runs

    def routes(self) -> list[Route]:
        return [
            Route("/add", self.add_page),
            Route("/preferences", self.preferences_page),
            action("add-cv", Upload, self.add_cv),
            action("add-file", Upload, self.add_file),
            action("add-text", Pasted, self.add_text),
            action("answer", Answered, self.answer),
            action("preferences", Preferred, self.prefer),
        ]

    def add_page(self, _: Request) -> Response:
        """It is also the first page of a folder that has no results yet."""
        briefs, passed_over = find_briefs(self.site.folder, results=self.site.results)
        return self._page(
            "add.html",
            folder=self.site.folder,
            applicants=self._applicants(),
            unranked=0 if self.site.is_ranked else len(briefs),
            passed_over=[] if self.site.is_ranked else passed_over,
            cv_suffixes=sorted(CV_SUFFIXES),
            posting_suffixes=sorted({*TEXT_SUFFIXES, *LIST_SUFFIXES}),
            most_megabytes=MAX_MEGABYTES,
        )

    def preferences_page(self, request: Request) -> Response:
        applicants = self._applicants()
        chosen = min(applicants, key=lambda one: one.path != request.query_params.get("applicant"), default=None)
        try:
            values, problem = written_preferences(self.site.folder, chosen) if chosen else {}, None
        except VouchedError as error:
            values, problem = {}, error.message
        return self._page("preferences.html", applicants=applicants, chosen=chosen, values=values, problem=problem)

    def add_cv(self, upload: Upload) -> dict[str, str]:
        path = adding.add_cv(self.site.folder, self.site.results, upload.name, upload.content)
        self._rank_if_any_posting()
        return {"path": path}

    def add_file(self, upload: Upload) -> dict[str, list[str]]:
        """The page asks for the ranking after its last file, so that files dropped together arrive in one run."""
        path = adding.add_posting_file(self.site.folder, self.site.results, upload.name, upload.content)
        return {"added": [path], "problems": []}

    def add_text(self, pasted: Pasted) -> dict[str, list[str]]:
        """Of several links, those that can be read are added."""
        links, problems = listed_links(pasted.text), []
        added = [] if links else [adding.add_posting_text(self.site.folder, self.site.results, pasted.text)]
        for url in links:
            try:
                added.append(adding.add_posting_link(self.site.folder, self.site.settings, url))
            except VouchedError as error:
                problems.append(f"{url}\n{error.message}")
        if added:
            self.runs.rank()
        return {"added": added, "problems": problems}

    def answer(self, asked: Answered) -> dict[str, str]:
        path = answer_question(self.site.folder, self._applicant(asked.applicant), asked.question, asked.reply)
        self.runs.rank()
        return {"path": path}

    def prefer(self, asked: Preferred) -> None:
        set_preferences(self.site.folder, self._applicant(asked.applicant), asked.changes)
        self._rank_if_any_posting()

    def _rank_if_any_posting(self) -> None:
        """A watched board counts too. In a new folder, having neither is no failure."""
        with suppress(CannotRun):
            discover(self.site.folder, self.site.results)
            self.runs.rank()

    def _applicants(self) -> list[ApplicantFiles]:
        return find_applicants(self.site.folder, self.site.results)

    def _applicant(self, path: str) -> ApplicantFiles:
        """A path from a request is only ever compared with those that discovery finds."""
        if applicant := next((one for one in self._applicants() if one.path == path), None):
            return applicant
        raise Refused(f"{path} is no longer in the folder. Rank the postings again.")

    def _page(self, template: str, **values: object) -> Response:
        return HTMLResponse(templates(self.site.root).get_template(f"controls/{template}").render(values))
