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
    """Something found in a tender, with its line and its section."""

    source: Quote
    section: str = ""
    """The heading that it stands under, with its number."""


class Obligation(Placed):
    """One thing that the bidder must be, send or do."""

    obligation_id: str
    """Such as `OBL-012`."""
    kind: Literal["eligibility", "submission", "delivery"]
    """Who may bid, what a bid must hold, or what the work must do."""


class KeyDate(Placed):
    """A date in a tender's timetable."""

    date: datetime.date
    kind: Literal["deadline", "questions", "meeting", "award", "start", "end", "other"]
    is_superseded: bool = False
    """An amendment gives another."""


class Term(Placed):
    """A sum of money, a limit on the response's pages or words, or an award criterion."""

    kind: Literal["amount", "limit", "criterion"]
    value: str
    """The sum, the limit or the weight, as it is written. Empty for a criterion with no weight."""


class Clause(FrozenModel):
    """A standard clause of a contract, with the lines that make it."""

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
    """Everything that code finds in a tender, with no model."""

    obligations: tuple[Obligation, ...] = ()
    dates: tuple[KeyDate, ...] = ()
    terms: tuple[Term, ...] = ()
    clauses: tuple[Clause, ...] = ()
    conflicts: tuple[Conflict, ...] = ()


class Analysis(FrozenModel):
    """A tender's survey, with the specialists' findings and advice if a model was used."""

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
