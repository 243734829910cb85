"""What the MCP server's tools return. A field's docstring is what an assistant reads about it."""

from datetime import date, datetime
from typing import Literal

from pydantic import ConfigDict

from vouched.schemas.analyses import ObligationKind, Recommendation
from vouched.schemas.base import FrozenModel
from vouched.schemas.briefs import Priority
from vouched.schemas.drafts import DocumentKind
from vouched.schemas.findings import FindingSource, Severity
from vouched.schemas.folder import Setting
from vouched.schemas.marks import Stage
from vouched.schemas.matches import Status, Verdict
from vouched.schemas.results import ApplicationStatus
from vouched.schemas.workspaces import ContentSource, DocumentType, Use, Visibility


class Reply(FrozenModel):
    """The base of every tool's reply."""

    model_config = ConfigDict(use_attribute_docstrings=True)


class SessionInfo(Reply):
    """A workspace, and whether it can be run."""

    id: str
    name: str
    user: str | None
    """Null for a brief that was put into the folder by hand. Every user sees those."""
    setting: Setting
    created_at: datetime
    updated_at: datetime
    path: str
    """Relative to the server's folder."""
    is_editable: bool
    """False for a plain file or folder, which can be read and run but not changed."""
    applicants: tuple[str, ...]
    """Whom it pairs with: its own CV, or else the nearest above it. At most 20 are named."""
    problem: str | None
    """Why it cannot be run yet. Null when it can."""
    warnings: tuple[str, ...]
    """Files in it that a run passes over, and why."""


class SeenDocument(Reply):
    """A document as a role sees it."""

    id: str
    session_id: str
    title: str
    visibility: Visibility
    document_type: DocumentType
    content_source: ContentSource
    summary: str
    length: int
    """Of its content, in characters."""
    created_at: datetime


class DocumentInfo(SeenDocument):
    """A document as the folder's owner sees it."""

    used_as: Use
    """What a run takes it for. Claims rest only on cv, evidence and brief. The writer alone reads notes."""
    path: str | None
    """Its file. Null for a run's draft or feedback, which is in the results."""
    url: str | None
    warnings: tuple[str, ...]


class Content(Reply):
    """A document's text."""

    content: str
    is_truncated: bool


class SeenContent(Content, SeenDocument):
    """A document with its text, as a role sees it."""


class DocumentContent(Content, DocumentInfo):
    """A document with its text, as the folder's owner sees it."""


class Deleted(Reply):
    """What was moved to the trash."""

    id: str
    moved_to: str | None
    """Its place in the trash folder. Null if its file had already gone."""


class Cost(Reply):
    """The totals of some model calls."""

    calls: int
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    """Null if a model's price is unknown."""


class ModelCost(Cost):
    """The cost of one model's calls."""

    provider: str
    model: str


class ProviderCost(Cost):
    """The cost of one provider's calls."""

    provider: str


class CostSummary(Cost):
    """What a workspace has cost."""

    session_id: str
    by_model: tuple[ModelCost, ...]
    by_provider: tuple[ProviderCost, ...]
    shared: Cost
    """The part spent on parsing the CV and analysing the brief. Other workspaces with that CV count its parsing too."""


class RequirementResult(Reply):
    """A requirement, and whether it is met."""

    text: str
    priority: Priority
    status: Status
    evidence: tuple[str, ...]


class FindingResult(Reply):
    """A gap, question, warning or criticism."""

    id: str
    source: FindingSource
    severity: Severity
    summary: str


class ConcernResult(Reply):
    """A point of advice."""

    text: str
    findings: tuple[str, ...]
    """The ids of the findings behind it."""


class TenderLine(Reply):
    """A line of a tender, and where it is."""

    text: str
    section: str
    document: str
    page: int | None


class MatrixRow(TenderLine):
    """One thing that the bidder must be, send or do."""

    id: str
    kind: ObligationKind
    needs_answer: bool
    is_superseded: bool
    """An amendment deletes or replaces it."""
    is_standard_term: bool


class DateResult(TenderLine):
    """A date in a tender's timetable."""

    date: date
    kind: str
    is_superseded: bool


class CriterionResult(TenderLine):
    """Something that bids are scored on."""

    name: str
    weight: float | None
    unit: str


class Standing(Reply):
    """An application's status and scores."""

    application_id: str
    applicant: str
    applicant_name: str | None
    title: str | None
    organisation: str | None
    deadline: date | None
    url: str | None
    """The posting's address, if it is known."""
    stage: Stage | None
    """What the user has done about it. Null if it is not marked."""
    unwanted: str | None
    """The preference in search.toml that rules it out."""
    status: ApplicationStatus
    """Drafts exist once it is tailored. Deferred means that the budget did not cover it."""
    error: str | None
    stale: bool
    """Its documents have changed since. Run it again."""
    score: float | None
    """How well the applicant fits, 0-100, computed from the source documents."""
    verdict: Verdict | None
    review_score: int | None
    """The reviewer's score for the best draft, 0-100. Null without a model."""
    model: str | None


class Result(Standing):
    """An application's scores, advice, requirements and findings."""

    assessment: str | None
    concerns: tuple[ConcernResult, ...]
    next_steps: tuple[str, ...]
    recommendation: Recommendation | None
    """For a tender or a grant."""
    requirements: tuple[RequirementResult, ...]
    findings: tuple[FindingResult, ...]
    matrix: tuple[MatrixRow, ...]
    """A tender's obligations, the standard terms last. At most 200, from `matrix_from` on."""
    matrix_rows: int
    """How many there are in all."""
    dates: tuple[DateResult, ...]
    criteria: tuple[CriterionResult, ...]
    report: str | None
    """The path of the full HTML report."""


class RunOutcome(Reply):
    """How a workspace's run went."""

    session_id: str
    status: Literal["running", "completed", "deferred", "failed"]
    """Of this workspace alone."""
    message: str
    applications: tuple[Standing, ...] = ()
    """One for each applicant, best first."""
    cost: Cost | None = None
    """What this run spent on it."""
    notices: tuple[str, ...] = ()


class BestDocument(Reply):
    """One document of the best draft."""

    id: str
    """For document_get, document_update and draft_check."""
    document: DocumentKind
    content: str
    is_outline: bool
    """It is not ready to send: a person must write it out."""
    placeholders: tuple[str, ...]
    """What a person must supply before it is sent."""
    pdf: str | None
    docx: str | None
    markdown: str | None


class BestDraft(Reply):
    """The round of drafts that is to be sent."""

    application_id: str
    round: int
    review_score: int | None
    criticism: tuple[str, ...]
    stale: bool
    documents: tuple[BestDocument, ...]
    filled_forms: tuple[str, ...]
    """The paths of the filled copies of a buyer's forms. Those named with-sources are not for the buyer."""


class ClaimResult(Reply):
    """One checked claim."""

    text: str
    status: Literal["supported", "unsupported", "unchecked"]
    """Unchecked means that code found no fault, and no model confirmed it."""
    reason: str
    doubt: str | None
    """What may be overstated in its wording. Compare it with its evidence."""
    evidence: tuple[str, ...]


class DraftCheck(Reply):
    """The result of fact-checking a draft."""

    supported: int
    unsupported: int
    unchecked: int
    claims: tuple[ClaimResult, ...]
    warnings: tuple[str, ...]
    cost: Cost
