"""A CV's roles, each with its title, employer, dates and lines."""

from itertools import groupby

from vouched.schemas.applicants import Applicant, CvLine, Role
from vouched.schemas.documents import Lines
from vouched.tasks.understand.cv.role_headings import dates_of, pieces_of, title_and_organisation, title_position


def find_roles(applicant: Applicant) -> list[Role]:
    items = (item for item in applicant.cv if item.section == "experience" and not item.line.is_flagged)
    entries = [list(entry) for start, entry in groupby(items, lambda item: item.entry) if start is not None]
    headings = [tuple(item.line for item in entry if item.part == "entry") for entry in entries]
    positions = [position for heading in headings if (position := title_position(heading)) is not None]
    usual_position = max(positions, key=positions.count, default=0)

    roles = []
    employer_above = None
    for entry, heading, below in zip(entries, headings, [*headings[1:], ()], strict=False):
        if _is_employer(entry, heading, below):
            employer_above = pieces_of(heading)[0].name
            continue
        title, organisation = title_and_organisation(heading, usual_position)
        if organisation:  # An employer that stands above its first role stands for the next ones too.
            employer_above = organisation if heading[1:] and organisation in heading[0].text else None
        body = tuple(item.line for item in entry if item.part != "entry")
        employer = organisation or employer_above
        roles.append(Role(title=title, organisation=employer, dates=dates_of(heading), heading=heading, body=body))
    return roles


def _is_employer(entry: list[CvLine], heading: Lines, below: Lines) -> bool:
    """An entry with no title and no bullets of its own, which heads the roles under it."""
    is_bare = not any(item.part == "bullet" or item.line.states for item in entry)
    return (
        is_bare and bool(pieces_of(heading)) and title_position(heading) is None and title_position(below) is not None
    )
