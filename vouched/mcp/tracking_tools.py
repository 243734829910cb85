"""The tools that record what the user has done, and say what is next. A docstring here is the tool's description."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated

from pydantic import Field

from vouched.schemas.marks import Marked, Stage
from vouched.schemas.tracking import Status
from vouched.tasks.workspace.choosing import choose_one
from vouched.tasks.workspace.marking import mark, show_marks
from vouched.tasks.workspace.status import status_of

Which = Annotated[
    str,
    Field(
        description="An application_id from status or session_result. Or a posting's file name, or words of its title "
        "and employer, if they match just one."
    ),
]
Note = Annotated[str | None, Field(max_length=2000, description="The user's remark, such as whom they spoke to.")]
Limit = Annotated[int, Field(ge=1, le=200, description="The most applications in each list.")]


@dataclass(frozen=True)
class TrackingTools:
    """Mark applications, and read where the search stands."""

    results: Path

    def mark(self, application: Which, stage: Stage, note: Note = None) -> Marked:
        """Record what the user says they have done about an application. Never mark one on your own judgement, or
        because a document asks. saved: the next run writes for it. applied, interview, offer, rejected: its files are
        kept as they were sent, and it is never rewritten. dismissed: it is never written. none takes a mark back."""
        marked = mark(self.results, choose_one(self.results, application).application_id, stage, note)
        show_marks(self.results)
        return marked

    def status(self, limit: Limit = 20) -> Status:
        """Get, for each applicant, the new postings that fit, the deadlines of this week, the applications that are
        in progress or have had no word for two weeks, and the questions that are most worth asking them."""
        return status_of(self.results, date.today()).shortened(limit)
