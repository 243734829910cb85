"""What the record (the stored history in `results/record/`) holds: runs, calls and applications."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Literal

from vouched.schemas.analyses import Analysis
from vouched.schemas.base import FrozenModel
from vouched.schemas.briefs import Particular, PayRange, Town, WorkMode
from vouched.schemas.drafts import Draft
from vouched.schemas.findings import Advice, Finding
from vouched.schemas.folder import PassedOver, Setting
from vouched.schemas.matches import Match, ScorePart, Verdict
from vouched.schemas.sheets import PageStyle
from vouched.schemas.token_cap import TokenCap

ApplicationStatus = Literal["tailored", "screened", "closed", "deferred", "failed"]
RunStatus = Literal["running", "completed", "partial", "failed", "interrupted"]

IDENTITY = {"applicant_id", "brief_id", "applicant_signature", "brief_signature", "own_files", "files_hash"}
"""The fields of an application by which a later run recognises it."""
FROM_PREFERENCES = {"unwanted", "unconfirmed", "wanted_title"}
WANTED_TITLE_POINTS = 10


class Deferral(FrozenModel):
    """The applications that did not fit a run's budget."""

    count: int
    usd: float
    """What the run could spend."""
    flag: str
    """The setting that bound it."""
    needed: float | None = None
    """What the cheapest of them would cost, if the run could start none."""
    token_cap: TokenCap | None = None
    """The limit that bound the run in place of `flag`, if a model had no known price."""

    @property
    def message(self) -> str:
        those = "1 application was" if self.count == 1 else f"{self.count:,} applications were"
        if cap := self.token_cap:
            return f"{those} deferred, since {cap.rule}. The next run starts with those that fit. {cap.remedy}"
        why = f"{those} deferred, since {self.flag} left this run ${self.usd:,.4g}."
        if self.needed:
            return f"{why} That starts none: the cheapest needs about ${self.needed:,.2g}."
        return f"{why} The next run starts with them."


class Run(FrozenModel):
    """One run: when it ran, with which models, and how it ended."""

    run_id: str
    started_at: datetime
    finished_at: datetime | None = None
    status: RunStatus = "running"
    model: str | None = None
    fast_model: str | None = None
    version: str
    error: str | None = None
    passed_over: tuple[PassedOver, ...] = ()
    folder: str | None = None
    """Where the inputs are, relative to the results, so that the two can be moved together."""
    look: PageStyle = PageStyle()
    deferral: Deferral | None = None


class Call(FrozenModel):
    """One request that was really sent."""

    run_id: str
    application_id: str | None
    applicant: str | None
    applicant_id: str | None = None
    brief: str | None
    role: str
    model: str
    started_at: datetime
    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_tokens: int | None = None
    cost_usd: float | None = None
    expected_usd: float | None = None
    """What the monthly cap counts if the cost is not known. None if the request cannot have been charged for."""
    seconds: float
    outcome: str


class Application(FrozenModel):
    """One applicant and one brief, with all that is needed to render their reports."""

    application_id: str
    run_id: str
    applicant: str
    brief: str
    """These two are the paths that the CV and the brief had in the last run."""
    setting: Setting
    applicant_id: str | None = None
    """The person, whatever their CV is called. This field and the next five are None in rows from before 0.4.0."""
    brief_id: str | None = None
    applicant_signature: str | None = None
    brief_signature: str | None = None
    """What the next run recognises the CV and the brief by, as JSON."""
    own_files: str | None = None
    """Hashes of the notes and sources that are this person's alone."""
    files_hash: str | None = None
    """Of the bytes of all its files in the last run."""
    applicant_name: str | None = None
    title: str | None = None
    organisation: str | None = None
    deadline: date | None = None
    pay: str | None = None
    place: str | None = None
    pay_range: PayRange | None = None
    towns: tuple[Town, ...] = ()
    work_mode: WorkMode | None = None
    particulars: tuple[Particular, ...] = ()
    url: str | None = None
    """The posting's http or https address, if it is known."""

    unwanted: str | None = None
    unconfirmed: tuple[str, ...] = ()
    wanted_title: str | None = None
    """These three are as in `PreferenceCheck`."""

    status: ApplicationStatus
    stale: bool = False
    error: str | None = None
    in_folder: bool = True
    copy_of: str | None = None
    """The brief of which this one is a second copy."""

    screen_score: float | None = None
    score: float | None = None
    verdict: Verdict | None = None
    review_score: int | None = None
    working: tuple[ScorePart, ...] = ()
    requirements: tuple[Match, ...] = ()
    findings: tuple[Finding, ...] = ()
    drafts: tuple[Draft, ...] = ()
    advice: Advice | None = None
    analysis: Analysis | None = None
    model: str | None = None
    fast_model: str | None = None
    loop: str | None = None
    """The threshold, and the other settings of the writing loop that were not at their defaults."""

    is_cut_short: bool | None = None
    """An outage ended its revising early, so the next run takes it up again."""

    inputs: str | None = None
    """A fingerprint of the documents that this result was made from."""
    arrived_in: str
    """The run in which the pair first competed for the shortlist."""
    deferred_in: str | None = None
    """The first run whose budget it did not fit, for as long as it waits."""
    position: int | None = None
    """Its rank among the applicant's open briefs of that run."""
    ranked_inputs: str | None = None
    """The fingerprint that `position` was given for. It differs from `inputs` in a stale result."""

    @property
    def head_start(self) -> int:
        """The points by which a wanted title moves it up the ranking. Its score stays as it is."""
        return WANTED_TITLE_POINTS if self.wanted_title and self.verdict != "weak" else 0

    @property
    def shipped(self) -> tuple[Draft, ...]:
        """The documents to send. `drafts` has those of every round."""
        return tuple(draft for draft in self.drafts if draft.shipped)


class Spend(FrozenModel):
    """The totals of some model calls."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = 0.0
    """None when a model's price is unknown."""

    @classmethod
    def of(cls, calls: list[Call]) -> "Spend":
        answered = [call for call in calls if call.outcome == "ok"]
        prices = [call.cost_usd for call in answered if call.cost_usd is not None]
        return cls(
            calls=len(calls),
            input_tokens=sum(call.input_tokens or 0 for call in calls),
            output_tokens=sum(call.output_tokens or 0 for call in calls),
            cost_usd=sum(prices) if len(prices) == len(answered) else None,
        )


class Batch(FrozenModel):
    """The state of a results folder at the end of a run."""

    run: Run
    applications: Sequence[Application]
    """Those still in the folder, best first. One without documents may be a `Summary`, which lacks the evidence."""
    calls: Sequence[Call]
    """Of all runs."""
    notices: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    """Why a file could not be made, or a part of a brief was not analysed."""

    @property
    def spend(self) -> Spend:
        return Spend.of([call for call in self.calls if call.run_id == self.run.run_id])

    @property
    def failures(self) -> dict[str, list[Application]]:
        """Applications by cause, so that one unreadable CV is reported once."""
        by_cause: dict[str, list[Application]] = {}
        for application in self.applications:
            if application.error:
                by_cause.setdefault(application.error, []).append(application)
        return by_cause

    @property
    def warnings(self) -> list[str]:
        """Each warning about a document once. Those are the findings that have a warning's code as their details."""
        findings = (finding for application in self.applications for finding in application.findings)
        return sorted(
            {item.summary for item in findings if item.source == "warning" and item.details not in ("", "closed")}
        )

    @property
    def by_applicant(self) -> dict[str, list[Application]]:
        groups: dict[str, list[Application]] = {}
        for application in self.applications:
            groups.setdefault(application.applicant, []).append(application)
        return dict(sorted(groups.items()))
