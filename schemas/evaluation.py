"""Labelled cases, and the figures measured on them. docs/evaluation.md describes the files."""

from typing import Annotated, Literal

from pydantic import Field

from vouched.schemas.base import FrozenModel
from vouched.schemas.results import Spend

Part = Literal["reading", "requirements", "matching", "ranking", "claims", "analysis"]


class ClaimCase(FrozenModel):
    cv: str
    claim: str = Field(min_length=1)
    faithful: bool
    where: Literal["bullet", "letter"] = "letter"
    kind: str = ""


class LabelledRequirement(FrozenModel):
    quote: str = Field(pattern=r"\w")
    status: Literal["met", "partial", "missing", "unclear"]


class MatchCase(FrozenModel):
    cv: str
    posting: str
    requirements: tuple[LabelledRequirement, ...]


class RankingCase(FrozenModel):
    cv: str
    grades: dict[str, Literal[0, 1, 2]]


class SkillCase(FrozenModel):
    tokens: tuple[str, ...]
    tags_skill: tuple[str, ...]
    tags_knowledge: tuple[str, ...]


class Planted(FrozenModel):
    domain: Literal["technical", "risk", "cost", "timeline"]
    summary: str = ""
    quotes: tuple[Annotated[str, Field(pattern=r"\w")], ...] = Field(min_length=1)
    is_top_concern: bool = False


class AnalysisCase(FrozenModel):
    rfp: str
    chunk_tokens: int | None = Field(default=None, ge=500)
    planted: tuple[Planted, ...]


class TrueContact(FrozenModel):
    full_name: str | None = None
    email: str | None = None


class TrueRole(FrozenModel):
    title: str | None = None
    company: str | None = None


class ReadingCase(FrozenModel):
    contact: TrueContact
    experience: tuple[TrueRole, ...] = ()


class Measure(FrozenModel):
    part: Part
    name: str
    value: float
    """From 0 to 1."""
    count: int
    """How many cases it is the mean of."""
    lower_is_better: bool = False
    is_detail: bool = False


class Evaluation(FrozenModel):
    version: str
    model: str | None
    fast_model: str | None
    measures: tuple[Measure, ...]
    spend: Spend
    misses: tuple[str, ...] = ()
