"""How well an applicant fits a brief: each requirement's match, and the score."""

from typing import Literal

from vouched.schemas.base import FrozenModel
from vouched.schemas.briefs import Requirement
from vouched.schemas.documents import Quote

Status = Literal["met", "partial", "missing", "unclear"]
Verdict = Literal["strong", "partial", "weak", "ineligible"]

STRONG, PARTIAL = 75, 50
"""The least score for each of these verdicts."""
MUSTS_FOR_STRONG = 0.75
"""The share of the musts and knockouts that a strong fit meets."""


class Match(Requirement):
    """A requirement beside its evidence."""

    status: Status
    evidence: tuple[Quote, ...] = ()
    """For `unclear`, the likeliest lines."""
    decided_by: Literal["code", "matcher"] = "code"
    reason: str = ""
    lacks: tuple[str, ...] = ()
    """The skills, degree or years that code found wanting."""
    credit: float
    """What it adds to the score, from 0 to 1."""
    is_trait: bool = False
    """It asks only for a personal quality, so it is neither counted nor asked about."""
    is_answered: bool = False
    """The applicant has answered a question about it, so it is not asked about again."""

    @property
    def is_open_question(self) -> bool:
        return self.status == "unclear" and not (self.is_trait or self.is_answered)


class ScorePart(FrozenModel):
    """One part of a score, with how it was worked out."""

    name: str
    value: float
    """From 0 to 1."""
    weight: int
    """The most points that it can give. It is negative for a part that takes points off."""
    working: str


class Score(FrozenModel):
    """A pair's score out of 100, and its verdict."""

    total: float
    verdict: Verdict | None
    """None for a low score that comes of a language which code cannot read."""
    parts: tuple[ScorePart, ...]
