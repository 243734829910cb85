"""Where a search stands: what `vouched status`, the calendar and the MCP tools show."""

from datetime import date, datetime

from vouched.schemas.base import FrozenModel
from vouched.schemas.findings import OpenQuestion
from vouched.schemas.marks import SETTLED_STAGES, Stage
from vouched.schemas.matches import Verdict


class Tracked(FrozenModel):
    """One application in a few words, with its stage."""

    application_id: str
    applicant: str
    applicant_id: str | None
    applicant_name: str | None
    brief: str
    title: str | None
    organisation: str | None
    place: str | None
    deadline: date | None
    score: float | None
    verdict: Verdict | None
    url: str | None
    unwanted: str | None
    in_folder: bool
    is_closed: bool
    """Its posting has closed, or has left the folder."""
    is_copy: bool
    job_id: str
    """Shared by the applications to copies and reposts of one posting."""
    has_documents: bool
    arrived_at: datetime | None
    stage: Stage | None
    marked_at: datetime | None
    note: str | None
    has_own_mark: bool
    """False if it has no stage, or has it only from a copy or a repost."""

    @property
    def label(self) -> str:
        return " · ".join(filter(None, [self.title or self.brief, self.organisation]))

    @property
    def is_worth_applying(self) -> bool:
        """It is open and not yet sent or dismissed, and the user has saved it or nothing speaks against it."""
        if self.is_closed or self.is_copy or self.stage in SETTLED_STAGES:
            return False
        is_poor_fit = self.verdict == "ineligible" or (self.verdict == "weak" and not self.has_documents)
        return self.stage == "saved" or not (is_poor_fit or self.unwanted)


class ApplicantStatus(FrozenModel):
    """What needs one applicant's attention."""

    applicant: str
    applicant_name: str | None
    new: tuple[Tracked, ...]
    """Strong or partial fits that arrived in the last week and have no mark, best first."""
    older_unmarked: int
    """How many such fits arrived before that, and are still open."""
    saved: tuple[Tracked, ...]
    due: tuple[Tracked, ...]
    """Those worth applying for whose deadline is within a week, soonest first."""
    no_word: tuple[Tracked, ...]
    """Those whose last mark is `applied` or `interview` and at least two weeks old, longest wait first."""
    in_progress: tuple[Tracked, ...]
    """The others at `applied`, `interview` or `offer`, last marked first."""
    stages: dict[Stage, int]
    """How many jobs are at each stage."""
    questions: tuple[OpenQuestion, ...]


class Status(FrozenModel):
    """Where everybody's search stands on one day."""

    today: date
    applicants: tuple[ApplicantStatus, ...]

    def shortened(self, most: int) -> "Status":
        """With no more than the first few applications of each list."""
        lists = ("new", "saved", "due", "no_word", "in_progress")
        short = (one.having(**{name: getattr(one, name)[:most] for name in lists}) for one in self.applicants)
        return self.having(applicants=tuple(short))
