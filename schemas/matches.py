"""How well an applicant fits a brief: each requirement's match, and the score."""

from typing import Literal

from vouched.schemas.base import FrozenModel
from vouched.schemas.briefs import Requirement
from vouched.schemas.documents import Quote

Status = Literal["met", "partial", "missing", "unclear"]
Verdict = Literal["strong", "partial", "weak", "ineligible"]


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


class ScorePart(FrozenModel):
    """One part of a score, with how it was worked out."""

    name: str
    value: float
    """From 0 to 1."""
    weight: int
    working: str


class Score(FrozenModel):
    """A pair's score out of 100, and its verdict."""

    total: float
    verdict: Verdict | None
    """None for a low score that comes of a language which code cannot read."""
    parts: tuple[ScorePart, ...]
