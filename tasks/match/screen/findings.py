"""Findings that code can state: gaps, open questions and doubts about the reading."""

from collections.abc import Iterable

from vouched.schemas.briefs import Priority
from vouched.schemas.documents import DocumentWarning, Quote
from vouched.schemas.findings import Finding, FindingSource, Severity
from vouched.schemas.matches import Match, Status
from vouched.schemas.results import Application
from vouched.tasks.understand.cv.answers import as_question, can_be_asked

PREFIXES: dict[FindingSource, str] = {"gap": "GAP", "question": "ASK", "warning": "WARN", "reviewer": "REV"}
SEVERITIES: dict[Status, dict[Priority, Severity]] = {
    "missing": {"knockout": "critical", "must": "high", "nice": "low"},
    "partial": {"knockout": "high", "must": "medium", "nice": "low"},
    "unclear": {"knockout": "high", "must": "low", "nice": "low"},
}
GAP_WORDS: dict[Status, str] = {"missing": "Missing", "partial": "Partly met"}
NONE_FOUND = "No requirement was found in this posting, so read it yourself. That does not mean there are no gaps."
MOST_QUESTIONS = 4
"""For one application, besides its knockouts."""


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
        findings = with_finding(findings, "warning", "medium", NONE_FOUND)
    # Musts come first, and of those the ones that the CV comes nearest to showing.
    open_ = [match for match in matches if _is_asked(match) and match.priority != "knockout"]
    unasked = set(map(id, sorted(open_, key=lambda match: (match.priority == "nice", -match.credit))[MOST_QUESTIONS:]))
    for match in matches:
        is_question = _is_asked(match) and id(match) not in unasked
        if match.is_trait or not (is_question or match.status in GAP_WORDS):
            continue
        severity, evidence = SEVERITIES[match.status][match.priority], (match.source, *match.evidence)
        summary = as_question(match.text) if is_question else f"{GAP_WORDS[match.status]}: {match.text}"
        source: FindingSource = "question" if is_question else "gap"
        findings = with_finding(findings, source, severity, summary, evidence, match.reason)
    return findings


def _is_asked(match: Match) -> bool:
    return match.is_open_question and can_be_asked(match.text)


def warned(application: Application, summary: str) -> Application:
    return application.having(findings=with_finding(application.findings, "warning", "medium", summary))
