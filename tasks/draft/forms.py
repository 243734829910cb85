"""What differs between settings in the writing loop: what the agents are asked, and what is made of the answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from vouched.schemas.analyses import Survey
from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Line
from vouched.schemas.drafts import Claim, Draft
from vouched.schemas.matches import Match
from vouched.schemas.results import Application
from vouched.tasks.draft.bid.form import BidForm
from vouched.tasks.draft.bid.without_model import outline_bid
from vouched.tasks.draft.common.attempts import Attempt, W
from vouched.tasks.draft.common.feedback import Feedback
from vouched.tasks.draft.job.with_model import assemble
from vouched.tasks.draft.job.without_model import tailor_without_model
from vouched.tasks.draft.job.writer import Writing, proposals, writer_question
from vouched.tasks.draft.review.reviewer import Review, reviewer_question
from vouched.tasks.llm.question import Question
from vouched.tasks.llm.views import ReviewerView, WriterView
from vouched.tasks.verify.claims.proposals import Proposal


class DocumentForm(Protocol[W]):
    @property
    def view(self) -> WriterView: ...

    @property
    def reviewer_view(self) -> ReviewerView: ...

    @property
    def plans(self) -> dict[str, Line]: ...

    def writer_question(self, feedback: Feedback, last: tuple[W, list[Claim]] | None) -> Question[W]: ...

    def proposals(self, writing: W) -> tuple[Proposal, ...]: ...

    def assemble(self, attempts: Sequence[Attempt[W]]) -> tuple[Draft, ...]: ...

    def reviewer_question(self, drafts: tuple[Draft, ...]) -> Question[Review]: ...


@dataclass(frozen=True)
class JobForm:
    brief: Brief
    matches: tuple[Match, ...]
    view: WriterView
    reviewer_view: ReviewerView
    plans: dict[str, Line] = field(default_factory=dict)

    def writer_question(self, feedback: Feedback, last: tuple[Writing, list[Claim]] | None) -> Question[Writing]:
        return writer_question(self.view, self.matches, feedback, last)

    def proposals(self, writing: Writing) -> tuple[Proposal, ...]:
        return proposals(self.view, writing)

    def assemble(self, attempts: Sequence[Attempt[Writing]]) -> tuple[Draft, ...]:
        return assemble(self.view.applicant, self.brief, self.matches, attempts)

    def reviewer_question(self, drafts: tuple[Draft, ...]) -> Question[Review]:
        return reviewer_question(self.reviewer_view, drafts)


def form_for(application: Application, applicant: Applicant, brief: Brief, source_tokens: int) -> DocumentForm[Any]:
    matches = application.requirements
    if brief.setting == "job":
        return JobForm(brief, matches, WriterView.of(applicant, brief, source_tokens), ReviewerView.of(brief))
    survey = application.analysis.survey if application.analysis else Survey()
    return BidForm(applicant, brief, matches, survey, source_tokens)


def write_without_model(
    applicant: Applicant, brief: Brief, matches: tuple[Match, ...], survey: Survey | None = None
) -> tuple[Draft, ...]:
    if brief.setting == "job":
        return tailor_without_model(applicant, brief, matches)
    return outline_bid(applicant, brief, matches, survey)
