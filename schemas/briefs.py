"""A brief is whatever is applied to: a job posting, a grant call or a tender."""

from datetime import date
from typing import Literal

from vouched.schemas.base import FrozenModel
from vouched.schemas.documents import DocumentWarning, Line, Lines, Note, Quote
from vouched.schemas.folder import Setting

Priority = Literal["knockout", "must", "nice"]
DegreeLevel = Literal["high school", "associate", "bachelor", "master", "doctorate"]


class Requirement(FrozenModel):
    """One thing that a brief asks of the applicant."""

    text: str
    priority: Priority
    source: Quote
    years: float | None = None
    """The fewest that it accepts, if it asks for years of service."""
    degree: DegreeLevel | None = None
    """The lowest that it accepts, if it asks for a degree."""


class Particular(FrozenModel):
    """A fact about the job, with the line that gives it."""

    name: Literal["deadline", "pay", "place", "how_to_apply"]
    source: Quote


class Brief(FrozenModel):
    """A posting, call or tender as it was read, with what it asks for."""

    path: str
    setting: Setting
    title: str
    organisation: str | None = None
    deadline: date | None = None
    pay: str | None = None
    place: str | None = None
    particulars: tuple[Particular, ...] = ()
    language: str | None = None
    lines: Lines
    about_the_work: tuple[int, ...]
    """Indexes of the lines that are not benefits, procedure, legal notices or site chrome."""
    requirements: tuple[Requirement, ...]
    key_terms: tuple[str, ...]
    reviewer_lines: Lines = ()
    note_files: tuple[Note, ...] = ()
    """Everybody's notes in its folder. No agent is given these."""
    notes: Lines = ()
    """What one applicant's writer may see, once `with_notes` has made the brief theirs."""
    shared_notes: Lines = ()
    """Those of `notes` that other people's writers see too."""
    public_hash: str = ""
    reviewer_hash: str = ""
    """These two are of the files' bytes."""
    warnings: tuple[DocumentWarning, ...] = ()
    fingerprint: str
    wording: str
    """A fingerprint of its words alone, which is the same for one posting saved in two formats."""

    @property
    def numbered(self) -> dict[str, Line]:
        return {brief_id(index): line for index, line in enumerate(self.lines) if not line.is_flagged}

    @property
    def relevant(self) -> dict[str, Line]:
        return {brief_id(index): self.lines[index] for index in self.about_the_work}

    @property
    def says_it_is_closed(self) -> bool:
        return any(warning.code == "closed" for warning in self.warnings)

    def is_closed(self, today: date) -> bool:
        return self.says_it_is_closed or (self.deadline is not None and self.deadline < today)


def brief_id(index: int) -> str:
    return f"B{index + 1}"
