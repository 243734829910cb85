"""Who may see what. Agents have no tools, and each prompt is built from one of these views alone."""

from dataclasses import dataclass
from typing import Self

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Line, Lines
from vouched.tasks.agents.excerpts import narrowed_evidence


@dataclass(frozen=True)
class PublicView:
    """What the employer published."""

    title: str
    organisation: str | None
    lines: dict[str, Line]

    @classmethod
    def whole(cls, brief: Brief) -> Self:
        return cls(brief.title, brief.organisation, brief.numbered)

    @classmethod
    def of(cls, brief: Brief) -> Self:
        return cls(brief.title, brief.organisation, brief.relevant)

    @property
    def heading(self) -> str:
        return " at ".join(filter(None, [self.title, self.organisation]))


@dataclass(frozen=True)
class WriterView:
    brief: PublicView
    applicant: Applicant
    evidence: dict[str, Line]
    notes: Lines

    @classmethod
    def of(cls, applicant: Applicant, brief: Brief, source_tokens: int) -> Self:
        wanted = [line.text for line in (*brief.notes, *brief.relevant.values())]
        return cls(PublicView.of(brief), applicant, narrowed_evidence(applicant, wanted, source_tokens), brief.notes)


@dataclass(frozen=True)
class ReviewerView:
    brief: PublicView
    guidance: Lines

    @classmethod
    def of(cls, brief: Brief) -> Self:
        return cls(PublicView.of(brief), brief.reviewer_lines)
