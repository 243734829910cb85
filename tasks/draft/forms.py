"""What differs between a job and a bid in the writing loop: what the agents are asked, and what becomes of answers."""

from collections.abc import Sequence
from typing import Any, Protocol

from vouched.schemas.analyses import Survey
from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Draft
from vouched.schemas.matches import Match
from vouched.schemas.results import Application
from vouched.tasks.draft.bid.without_model import outline_bid
from vouched.tasks.draft.common.attempts import Attempt, W
from vouched.tasks.draft.common.feedback import Feedback
from vouched.tasks.draft.job.without_model import outline_letter, reordered_cv
from vouched.tasks.draft.review.reviewer import Review
from vouched.tasks.llm.question import Question
from vouched.tasks.llm.views import ReviewerView
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.claims.sources import Sources


class DocumentForm(Protocol[W]):
    """One kind of document, whose unchecked text has the type `W`."""

    @property
    def sources(self) -> Sources: ...

    @property
    def reviewer_view(self) -> ReviewerView: ...

    def writer_question(self, last: Attempt[W] | None, feedback: Feedback | None) -> Question[Any]:
        """To write, if there is no last attempt; to revise it, if there is feedback; otherwise to mend it."""

    def writing_from(self, answer: Any, last: Attempt[W] | None) -> W: ...

    def proposals(self, writing: W) -> tuple[Proposal, ...]: ...

    def assemble(self, attempts: Sequence[Attempt[W]]) -> tuple[Draft, ...]: ...

    def reviewer_question(self, drafts: tuple[Draft, ...]) -> Question[Review]: ...

    def with_questions(self, application: Application, writing: W) -> Application:
        """Adds what the writer would ask the applicant."""


def write_without_model(
    applicant: Applicant, brief: Brief, matches: tuple[Match, ...], survey: Survey | None = None
) -> tuple[Draft, ...]:
    if brief.setting == "job":
        return reordered_cv(applicant, brief, matches), outline_letter(applicant, brief, matches)
    return outline_bid(applicant, brief, matches, survey)
