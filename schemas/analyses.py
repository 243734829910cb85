"""What a tender, a call or a contract asks and risks: code's survey, and the specialists' reading."""

import datetime
from typing import Literal

from vouched.schemas.base import FrozenModel
from vouched.schemas.documents import Quote
from vouched.schemas.findings import Advice, Finding
from vouched.schemas.matches import Match

ClauseKind = Literal[
    "termination", "liability", "insurance", "ip", "renewal", "audit", "liquidated_damages", "exclusivity"
]
Recommendation = Literal["bid", "no-bid", "clarify"]


class Placed(FrozenModel):
    source: Quote
    section: str = ""
    """The heading that it stands under, with its number."""


class Obligation(Placed):
    obligation_id: str
    """Such as `OBL-012`."""
    kind: Literal["eligibility", "submission", "delivery"]
    """Who may bid, what a bid must hold, or what the work must do."""


class KeyDate(Placed):
    date: datetime.date
    kind: Literal["deadline", "questions", "meeting", "award", "start", "end", "other"]
    is_superseded: bool = False
    """An amendment gives another."""


class Term(Placed):
    kind: Literal["amount", "limit", "criterion"]
    """A sum of money, a limit on the response's pages or words, or an award criterion."""
    value: str
    """The sum, the limit or the weight, as it is written. Empty for a criterion with no weight."""


class Clause(FrozenModel):
    kind: ClauseKind
    section: str = ""
    evidence: tuple[Quote, ...]


class Conflict(FrozenModel):
    """Statements on one subject that disagree."""

    subject: str
    statements: tuple[Quote, ...]
    prevails: Quote | None = None
    """The amendment's, if one of them is."""


class Survey(FrozenModel):
    """What code finds, with no model."""

    obligations: tuple[Obligation, ...] = ()
    dates: tuple[KeyDate, ...] = ()
    terms: tuple[Term, ...] = ()
    clauses: tuple[Clause, ...] = ()
    conflicts: tuple[Conflict, ...] = ()


class Analysis(FrozenModel):
    survey: Survey
    findings: tuple[Finding, ...] = ()
    """The specialists'."""
    advice: Advice | None = None
    recommendation: Recommendation | None = None
    not_analysed: tuple[str, ...] = ()
    """A sentence for each part that a specialist failed on, which names its sections and the cause."""


class Subject(FrozenModel):
    """What an analysis is of, and for whom."""

    title: str
    organisation: str | None = None
    deadline: datetime.date | None = None
    requirements: tuple[Match, ...] = ()
    """The eligibility gates beside an applicant's evidence, if there is an applicant."""
    warnings: tuple[str, ...] = ()
    has_report: bool = False
    """Whether an application's report is beside it."""
