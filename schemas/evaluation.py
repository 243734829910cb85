"""Labelled cases, and the figures measured on them. docs/evaluation.md describes the files."""

from typing import Annotated, Literal

from pydantic import Field

from vouched.schemas.base import FrozenModel
from vouched.schemas.results import Spend

Part = Literal["reading", "requirements", "matching", "ranking", "claims", "analysis"]


class ClaimCase(FrozenModel):
    """A claim, labelled as faithful to its CV or not."""

    cv: str
    claim: str = Field(min_length=1)
    faithful: bool
    where: Literal["bullet", "letter"] = "letter"
    kind: str = ""


class LabelledRequirement(FrozenModel):
    """A requirement, labelled with how well the CV meets it."""

    quote: str = Field(pattern=r"\w")
    status: Literal["met", "partial", "missing", "unclear"]


class MatchCase(FrozenModel):
    """A CV and a posting, with labelled requirements."""

    cv: str
    posting: str
    requirements: tuple[LabelledRequirement, ...]


class RankingCase(FrozenModel):
    """A CV, with a grade for how well each posting fits it."""

    cv: str
    grades: dict[str, Literal[0, 1, 2]]
    only_graded: bool = False
    """The CV is ranked against the graded postings alone, as a test of ranking within one field."""


class SkillCase(FrozenModel):
    """A sentence whose skills are tagged word by word."""

    tokens: tuple[str, ...]
    tags_skill: tuple[str, ...]
    tags_knowledge: tuple[str, ...]


class Planted(FrozenModel):
    """A problem put into a tender for the specialists to find."""

    domain: Literal["technical", "risk", "cost", "timeline"]
    summary: str = ""
    quotes: tuple[Annotated[str, Field(pattern=r"\w")], ...] = Field(min_length=1)
    is_top_concern: bool = False


class AnalysisCase(FrozenModel):
    """A tender, with the problems planted in it."""

    rfp: str
    chunk_tokens: int | None = Field(default=None, ge=500)
    planted: tuple[Planted, ...]


class TrueContact(FrozenModel):
    """A CV's correct name and email."""

    full_name: str | None = None
    email: str | None = None


class TrueRole(FrozenModel):
    """A role's correct title and employer."""

    title: str | None = None
    company: str | None = None


class ReadingCase(FrozenModel):
    """What reading a CV should give."""

    contact: TrueContact
    experience: tuple[TrueRole, ...] = ()


class Measure(FrozenModel):
    """One measured figure."""

    part: Part
    name: str
    value: float
    """From 0 to 1."""
    count: int
    """How many cases it is the mean of."""
    lower_is_better: bool = False
    is_detail: bool = False


class Evaluation(FrozenModel):
    """All the figures of one `vouched eval`."""

    version: str
    model: str | None
    fast_model: str | None
    measures: tuple[Measure, ...]
    spend: Spend
    misses: tuple[str, ...] = ()
