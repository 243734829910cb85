"""A workspace's manifest. It is a stored format that people may write by hand: see docs/mcp.md."""

from typing import Literal

from pydantic import AwareDatetime, ConfigDict

from vouched.schemas.base import FrozenModel
from vouched.schemas.errors import VouchedError

MANIFEST = "workspace.json"
MANIFEST_VERSION = 1
STORED = "documents"
"""The subfolder whose files are input only as the manifest says, so that none is public for want of an entry."""
TRASH = ".trash"

Visibility = Literal["public", "applicant", "reviewer", "draft", "feedback"]
ContentSource = Literal["user", "llm", "url"]
DocumentType = Literal[
    "job_description",
    "call_for_proposals",
    "organisation_info",
    "evaluation_criteria",
    "guidance",
    "cv",
    "cover_letter",
    "case_for_support",
    "executive_summary",
    "skill_summary",
    "report",
    "publication",
    "project_ideas",
    "biography",
    "instructions",
    "criticism",
    "other",
]
Use = Literal["brief", "cv", "evidence", "notes", "reviewer", "unused"]
Role = Literal["applicant", "reviewer"]

POSTING_TYPES = ("job_description", "call_for_proposals")
PROFILE_TYPES = ("biography", "skill_summary")
BRIEF_TYPES = (*POSTING_TYPES, "organisation_info", "evaluation_criteria", "guidance", "report", "other")
EVIDENCE_TYPES = (*PROFILE_TYPES, "publication", "report")


class BrokenManifest(VouchedError):
    """A manifest cannot be read. Nothing in its workspace is used, since it is unknown who may see what."""


class Refused(VouchedError):
    """What was asked of a workspace cannot be done."""


class Entry(FrozenModel):
    """One document in a manifest: its file, its type and who may see it."""

    model_config = ConfigDict(extra="forbid")

    file: str
    """Relative to the workspace, with forward slashes."""
    visibility: Visibility
    document_type: DocumentType
    content_source: ContentSource = "user"
    title: str | None = None
    summary: str | None = None
    url: str | None = None
    plain_text: bool = True
    """Whether a web page is shown as its text. A run reads the page itself either way."""
    context_only: bool = False
    """It has been a draft, feedback or a model's text, whatever it is labelled now."""
    created_at: AwareDatetime | None = None

    @property
    def is_context(self) -> bool:
        return self.context_only or self.content_source == "llm" or self.visibility in ("draft", "feedback")

    @property
    def use(self) -> Use:
        """Whatever is not plainly the brief's or the applicant's own words is a note, on which no claim can rest."""
        if self.visibility in ("draft", "feedback"):
            return "unused"
        if self.visibility == "reviewer":
            return "reviewer"
        if self.is_context:
            return "notes"
        if self.visibility == "public" and self.document_type in BRIEF_TYPES:
            return "brief"
        if self.document_type == "cv":
            return "cv"
        return "evidence" if self.document_type in EVIDENCE_TYPES else "notes"


class Manifest(FrozenModel):
    """The content of `workspace.json`: a workspace's name, owner and documents."""

    model_config = ConfigDict(extra="forbid")

    version: int
    name: str | None = None
    user: str | None = None
    created_at: AwareDatetime | None = None
    updated_at: AwareDatetime | None = None
    documents: tuple[Entry, ...] = ()
