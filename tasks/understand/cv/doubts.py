"""Warn of what is in doubt about a CV's name, roles and dates."""

import re

from vouched.schemas.applicants import Applicant
from vouched.schemas.documents import DocumentWarning, WarningCode
from vouched.tasks.text.dates import PERIOD
from vouched.tasks.understand.cv.entries import is_label
from vouched.tasks.understand.cv.roles import find_roles

CODES: tuple[WarningCode, ...] = ("unclear_name", "unclear_roles", "unclear_dates")


def with_doubts(applicant: Applicant) -> Applicant:
    """Replaces any earlier warnings of these kinds, so that what the parser has settled is no longer one."""
    document, roles = applicant.cv[0].line.document, find_roles(applicant)
    doubted: dict[WarningCode, list[int]] = {
        "unclear_roles": [number for number, role in enumerate(roles, 1) if {*role.doubts} - {"dates"}],
        "unclear_dates": [number for number, role in enumerate(roles, 1) if "dates" in role.doubts],
    }
    found = {code: _named(numbers) for code, numbers in doubted.items() if numbers}
    if _has_unread_roles(applicant, bool(roles)):
        found["unclear_roles"] = ""
    if applicant.name is None:
        found["unclear_name"] = ""
    warnings = [warning for warning in applicant.warnings if warning.code not in CODES]
    warnings += [DocumentWarning(code=code, document=document, where=found[code]) for code in CODES if code in found]
    return applicant.having(warnings=tuple(warnings))


def _named(numbers: list[int]) -> str:
    *others, last = map(str, numbers)
    return f"roles {', '.join(others)} and {last}" if others else f"role {last}"


def _has_unread_roles(applicant: Applicant, has_roles: bool) -> bool:
    """A period stands where a role's dates would, or there is no role at all. An organisation's profile needs none."""
    work = [item for item in applicant.cv if item.section == "experience" and item.part != "section"]
    if has_roles:
        return any(item.part == "text" and is_label(item.line) and PERIOD.search(item.line.text) for item in work)
    if any(re.search(r"\b(?:We|Our)\b", item.line.text) for item in applicant.cv):
        return False
    others = (item.line for item in applicant.cv if item.section not in ("education", "credentials", "projects"))
    return bool(work) or any(PERIOD.search(line.text) for line in others)
