"""Things that a person should know, and the coordinator's reading of them."""

from typing import Literal

from vouched.schemas.base import Value
from vouched.schemas.documents import Quote

Severity = Literal["low", "medium", "high", "critical"]
FindingSource = Literal["gap", "question", "warning", "reviewer"]


class Finding(Value):
    finding_id: str
    """Unique within its application."""
    source: FindingSource
    severity: Severity
    summary: str
    evidence: tuple[Quote, ...] = ()
    details: str = ""


class Concern(Value):
    text: str
    findings: tuple[str, ...]


class Advice(Value):
    assessment: str
    concerns: tuple[Concern, ...]
    next_steps: tuple[str, ...]
