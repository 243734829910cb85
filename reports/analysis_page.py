"""Render `analysis.html`, the report on a tender, a call or a contract."""

from vouched.reports.pages import by_agent, templates
from vouched.schemas.analyses import Analysis, Subject
from vouched.schemas.results import Call, Spend

DOMAINS = {"technical": "Technical", "risk": "Risks", "cost": "Cost", "timeline": "Timeline"}
DATE_KINDS = {
    "deadline": "Response due",
    "questions": "Questions",
    "meeting": "Meeting",
    "award": "Award",
    "start": "Start",
    "end": "End",
    "other": "Other",
}
CHECKLIST_KINDS = {
    "deadline": "Deadline",
    "route": "How to send",
    "form": "Form",
    "signature": "Signature",
    "copies": "Copies",
    "format": "Format",
}
CLAUSE_KINDS = {
    "termination": "Termination",
    "liability": "Liability",
    "insurance": "Insurance",
    "ip": "Intellectual property",
    "renewal": "Renewal",
    "audit": "Audit",
    "liquidated_damages": "Liquidated damages",
    "exclusivity": "Exclusivity",
}


def render_analysis(subject: Subject, analysis: Analysis, calls: list[Call], matrix: str) -> str:
    """`matrix` is the spreadsheet's file name."""
    survey = analysis.survey
    return (
        templates()
        .get_template("analysis.html")
        .render(
            subject=subject,
            analysis=analysis,
            survey=survey,
            own_obligations=[item for item in survey.obligations if not item.is_standard_term],
            standard_terms=[item for item in survey.obligations if item.is_standard_term],
            checklist_kinds=CHECKLIST_KINDS,
            matrix=matrix,
            domains=DOMAINS,
            date_kinds=DATE_KINDS,
            clause_kinds=CLAUSE_KINDS,
            costs=by_agent(calls),
            spend=Spend.of(calls),
        )
    )
