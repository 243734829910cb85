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
ObligationKind = Literal["eligibility", "submission", "delivery"]
ChecklistKind = Literal["deadline", "route", "form", "signature", "copies", "format"]
DateKind = Literal["deadline", "questions", "meeting", "award", "start", "end", "other"]
ChangeKind = Literal["replaces", "deletes", "adds"]
LimitUnit = Literal["words", "pages", "characters"]
Recommendation = Literal["bid", "no-bid", "clarify"]


class Placed(FrozenModel):
    """Something found in a tender, with its line and its section."""

    source: Quote
    section: str = ""
    """The heading that it stands under, with its number."""


class Obligation(Placed):
    """One thing that the bidder must be, send or do."""

    obligation_id: str
    """Such as `OBL-40127`. It is made from the line's words, so other lines and files do not change it."""
    kind: ObligationKind
    """Who may bid, what a bid must hold, or what the work must do."""
    is_superseded: bool = False
    """An amendment deletes or replaces it."""
    is_standard_term: bool = False
    """It is among the contract's standard terms or a policy annex, which a bidder accepts and does not answer."""
    needs_answer: bool = False
    """The text of the response should answer it. Signing a form or meeting the deadline needs no answer."""

    @property
    def is_to_answer(self) -> bool:
        return self.needs_answer and not (self.is_superseded or self.is_standard_term)

    @property
    def is_work(self) -> bool:
        """Whether it is a part of the work as it now stands, which a response does well to speak to."""
        return self.kind == "delivery" and not (self.is_superseded or self.is_standard_term)


class Criterion(Placed):
    """Something that bids are scored on."""

    name: str
    weight: float | None = None
    unit: Literal["%", "points", ""] = ""

    @property
    def weight_in_words(self) -> str:
        """Such as "30%" or "25 points". Empty if the buyer gives none."""
        return "" if self.weight is None else f"{self.weight:g}{' points' if self.unit == 'points' else self.unit}"


class Limit(FrozenModel):
    """The most that the response, or a part of it, may hold."""

    most: int
    unit: LimitUnit
    source: Quote

    def __str__(self) -> str:
        return f"{self.most:,} {self.unit.removesuffix('s') if self.most == 1 else self.unit}"


class OutlinePart(Placed):
    """A heading that the response must have, or a funder's question that it must answer."""

    heading: str
    """The words of its line that name it, without the limit or the explanation that may follow them."""
    guidance: tuple[Quote, ...] = ()
    """The other lines that say what belongs under it."""
    limit: Limit | None = None
    sent_in: Literal["attachments", "price"] | None = None
    """Set if the buyer wants it apart from the main text."""


class ChecklistItem(Placed):
    """Something to check before the response is sent."""

    kind: ChecklistKind
    text: str


class Gate(Placed):
    """A condition that a bidder passes or fails, whatever its score."""


class Change(Placed):
    """What one line of an amendment does to the tender."""

    kind: ChangeKind
    supersedes: tuple[Quote, ...] = ()
    """The earlier lines that no longer hold."""


class KeyDate(Placed):
    """A date in a tender's timetable."""

    date: datetime.date
    kind: DateKind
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
    """What a tender asks, as code found it and a model, if there was one, corrected it."""

    buyer: str | None = None
    reference: str | None = None
    """The buyer's number for the tender."""
    deadline: KeyDate | None = None
    """The one of `dates` by which the response is due."""
    obligations: tuple[Obligation, ...] = ()
    criteria: tuple[Criterion, ...] = ()
    outline: tuple[OutlinePart, ...] = ()
    """Empty if the buyer prescribes none."""
    limit: Limit | None = None
    """Of the whole response, after any amendment."""
    checklist: tuple[ChecklistItem, ...] = ()
    gates: tuple[Gate, ...] = ()
    changes: tuple[Change, ...] = ()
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
