"""Findings and advice: what an applicant should know before sending."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from vouched.schemas.base import FrozenModel
from vouched.schemas.documents import Quote

Severity = Literal["low", "medium", "high", "critical"]
Domain = Literal["technical", "risk", "cost", "timeline"]
FindingSource = Literal["gap", "question", "warning", "reviewer", "technical", "risk", "cost", "timeline"]


class Finding(FrozenModel):
    """One gap, question, warning or criticism, with its evidence."""

    finding_id: str
    """Unique within its application."""
    source: FindingSource
    severity: Severity
    summary: str
    evidence: tuple[Quote, ...] = ()
    details: str = ""
    """For a specialist's finding, its aspects as text."""
    category: str = ""
    aspects: dict[str, str] = Field(default_factory=dict)
    """From a label, such as `Mitigation`, to its text."""
    is_uncertain: bool = False


class Concern(FrozenModel):
    """A point of advice, with the ids of the findings behind it."""

    text: str
    findings: tuple[str, ...]


class Advice(FrozenModel):
    """What a report opens with: an assessment, concerns and next steps."""

    assessment: str
    concerns: tuple[Concern, ...]
    next_steps: tuple[str, ...]


@dataclass(frozen=True)
class Gap:
    """Something that an applicant lacks, on behalf of all the postings that ask for it."""

    thing: str
    example: str
    """How the best of those postings asks for it."""
    application_ids: tuple[str, ...]
    required: int
    """In how many of those it is more than nice to have."""


@dataclass(frozen=True)
class OpenQuestion:
    """One question for an applicant, on behalf of all the postings that ask for the same thing."""

    text: str
    """What to copy into a file under `sources/`."""
    application_ids: tuple[str, ...]
    knockouts: int
    """How many of those postings a no would rule out."""
    points: float
    """About how many points lie between a yes and a no, over all of them. A better fit counts for more."""
