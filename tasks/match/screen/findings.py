"""Findings that code can state: gaps, open questions and doubts about the reading."""

from collections.abc import Iterable

from vouched.schemas.briefs import Priority
from vouched.schemas.documents import DocumentWarning, Quote
from vouched.schemas.findings import Finding, FindingSource, Severity
from vouched.schemas.matches import Match, Status
from vouched.schemas.results import Application
from vouched.tasks.understand.cv.answers import QUESTION

PREFIXES: dict[FindingSource, str] = {"gap": "GAP", "question": "ASK", "warning": "WARN", "reviewer": "REV"}
SEVERITIES: dict[Status, dict[Priority, Severity]] = {
    "missing": {"knockout": "critical", "must": "high", "nice": "low"},
    "partial": {"knockout": "high", "must": "medium", "nice": "low"},
    "unclear": {"knockout": "high", "must": "low", "nice": "low"},
}
NOT_SCORED = "No requirement was found in this brief, so it is not scored. That does not mean there are no gaps."


def with_finding(
    findings: tuple[Finding, ...],
    source: FindingSource,
    severity: Severity,
    summary: str,
    evidence: tuple[Quote, ...] = (),
    details: str = "",
) -> tuple[Finding, ...]:
    number = 1 + sum(finding.source == source for finding in findings)
    finding = Finding(
        finding_id=f"{PREFIXES[source]}-{number:03}",
        source=source,
        severity=severity,
        summary=summary,
        evidence=evidence,
        details=details,
    )
    return (*findings, finding)


def list_findings(matches: tuple[Match, ...], warnings: Iterable[DocumentWarning]) -> tuple[Finding, ...]:
    findings: tuple[Finding, ...] = ()
    for warning in warnings:
        findings = with_finding(findings, "warning", "medium", str(warning), details=warning.code)
    if not matches:
        findings = with_finding(findings, "warning", "medium", NOT_SCORED)
    for match in matches:
        if match.status != "met":
            severity = SEVERITIES[match.status][match.priority]
            lead = {"missing": "Missing", "partial": "Partly met", "unclear": QUESTION}[match.status]
            source: FindingSource = "question" if match.status == "unclear" else "gap"
            summary = f"{lead}{'' if source == 'question' else ':'} {match.text}"
            findings = with_finding(findings, source, severity, summary, (match.source, *match.evidence), match.reason)
    return findings


def warned(application: Application, summary: str) -> Application:
    return application.having(findings=with_finding(application.findings, "warning", "medium", summary))
