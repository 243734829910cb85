"""What was understood of a document, as the data that `vouched read --json` prints."""

from typing import Any

from vouched.schemas.applicants import Applicant, Role
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import DocumentWarning, Line


def cv_reading(applicant: Applicant, email: str | None, roles: list[Role], skills: list[str]) -> dict[str, Any]:
    education = [item.line.text for item in applicant.cv if item.section == "education" and item.part != "section"]
    return {
        "name": applicant.name,
        "email": email,
        "lines": [_line(item.line) | {"part": item.part, "section": item.section} for item in applicant.cv],
        "links": list(dict.fromkeys(link.url for item in applicant.cv for link in item.line.links)),
        "experience": [
            role.model_dump(include={"title", "organisation", "dates"}) | {"bullets": _bullets(role)} for role in roles
        ],
        "doubts": [{"role": number, "about": doubt} for number, role in enumerate(roles, 1) for doubt in role.doubts],
        "education": education,
        "skills": skills,
        "warnings": _codes(applicant.warnings),
    }


def brief_reading(brief: Brief) -> dict[str, Any]:
    return {
        **brief.model_dump(mode="json", include={"path", "title", "organisation", "place", "pay", "deadline"}),
        **brief.model_dump(mode="json", include={"pay_range", "towns", "work_mode"}),
        "lines": list(map(_line, brief.lines)),
        "how_to_apply": next((item.source.text for item in brief.particulars if item.name == "how_to_apply"), None),
        "particulars": {item.name: item.source.model_dump() for item in brief.particulars},
        "requirements": [requirement.model_dump(exclude={"source"}) for requirement in brief.requirements],
        "key_terms": brief.key_terms,
        "warnings": _codes(brief.warnings),
    }


def _bullets(role: Role) -> list[str]:
    """For a role that is described in prose, its sentences."""
    return [line.text for line in role.body if line.kind == "bullet"] or [line.text for line in role.body]


def _line(line: Line) -> dict[str, Any]:
    links = [link.model_dump() for link in line.links]
    return {"text": line.text, "page": line.page, "kind": line.kind, "links": links, "flagged": line.is_flagged}


def _codes(warnings: tuple[DocumentWarning, ...]) -> list[str]:
    return list(dict.fromkeys(warning.code for warning in warnings))
