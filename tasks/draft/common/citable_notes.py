"""The notes that a sentence may rest on: the applicant's own, where they are not marked as private."""

from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Line
from vouched.tasks.text.lists import pattern


def citable_notes(brief: Brief) -> dict[str, Line]:
    """By id. A mark of privacy covers the rest of its paragraph or, in a heading, all that stands under it."""
    plans: dict[str, Line] = {}
    private_heading, is_private = None, False
    for number, line in enumerate(brief.notes, start=1):
        is_marked = bool(pattern("private_notes").search(line.text))
        if private_heading and (
            line.document != private_heading.document
            or (line.kind == "heading" and line.level <= private_heading.level)
        ):
            private_heading = None
        if is_marked and line.kind == "heading":
            private_heading = private_heading or line
        is_private = is_marked or (is_private and line.continues)
        if not (is_private or private_heading or line in brief.shared_notes or line.kind == "heading"):
            plans[f"N{number}"] = line
    return plans
