"""The skills that a CV names."""

import re

from vouched.schemas.applicants import Applicant
from vouched.tasks.text.skills import find_skills
from vouched.tasks.text.standing import split_by_reservation

GROUP_LABEL = re.compile(r"[^:.,]{2,40}:(?= )")
"""What opens a group of skills, such as "Languages:"."""
ITEM_BREAK = re.compile(r"\s*[,;|•·]\s*(?![^()]*\))")
LONGEST_ITEM = 5


def find_cv_skills(applicant: Applicant) -> list[str]:
    """The items of its skills sections, and known skills named anywhere else without a reservation."""
    found: dict[str, str] = {}
    for line_id, line in applicant.evidence.items():
        text = "" if applicant.part(line_id) == "section" else split_by_reservation(line.text)[0]
        names = [text[skill.start : skill.end] for skill in find_skills(text)]
        if applicant.section(line_id) == "skills":
            items = (item.removeprefix("and ").strip(" .") for item in ITEM_BREAK.split(text.split(": ", 1)[-1]))
            names = [item for item in items if 0 < len(item.split()) <= LONGEST_ITEM] or names
        for name in names:
            found.setdefault(name.lower(), name)
    return list(found.values())
