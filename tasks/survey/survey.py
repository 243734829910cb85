"""Survey a brief."""

from vouched.schemas.analyses import Obligation, Survey
from vouched.schemas.briefs import Brief
from vouched.tasks.survey.sections import sections_of


def survey(brief: Brief) -> Survey:
    placed = zip(brief.lines, sections_of(brief.lines), strict=True)
    binding = [
        (line, section)
        for line, section in placed
        if not line.is_flagged and (" shall " in line.text or " must " in line.text)
    ]
    return Survey(
        obligations=tuple(
            Obligation(source=line.quote(), section=section, obligation_id=f"OBL-{number:03}", kind="delivery")
            for number, (line, section) in enumerate(binding, 1)
        )
    )
