"""The parser agent: corrects the structure that the rules found."""

import re
from itertools import groupby, takewhile
from typing import Literal

from pydantic import BaseModel, Field

from vouched.schemas.applicants import Applicant, SectionKind, cv_index
from vouched.schemas.documents import Line
from vouched.tasks.llm.question import CvId, Phrase, Question, numbered, tagged, unknown_ids
from vouched.tasks.text.skills import find_skills
from vouched.tasks.understand.cv.entries import is_label
from vouched.tasks.understand.cv.rules import find_outline, label_lines

OPENING_WORDS = 4
CAPITALISED = re.compile(r"\b(?!I\b)[A-Z][\w+#/-]*(?:[ .][A-Z0-9][\w+#/-]*)*")


class ParsedSection(BaseModel):
    line: CvId
    kind: Literal["summary", "experience", "projects", "education", "credentials", "skills", "other"]


class ParsedCv(BaseModel):
    sections: list[ParsedSection] = Field(max_length=20)
    entry_lines: list[CvId] = Field(max_length=80)
    skills: list[Phrase] = Field(max_length=40)


def parser_question(applicant: Applicant) -> Question[ParsedCv]:
    shown = _cv_lines(applicant)

    def problems(answer: ParsedCv) -> list[str]:
        return unknown_ids([*(section.line for section in answer.sections), *answer.entry_lines], shown)

    return Question(
        "parser",
        "fast",
        __package__,
        tagged(cv=numbered({line_id: _abridged(line) for line_id, line in shown.items()})),
        ParsedCv,
        problems,
        shown,
        {"sections": len(shown) // 3, "entry_lines": len(shown) // 2},
    )


def apply_parse(applicant: Applicant, answer: ParsedCv) -> Applicant:
    """The model fills in what the rules missed. It cannot overrule the CV's own markup or undo an entry."""
    shown = _cv_lines(applicant)
    lines = tuple(item.line for item in applicant.cv)
    by_rules = find_outline(lines)
    has_marked_sections = any(lines[index].kind == "heading" for index in by_rules.sections)
    sections: dict[int, SectionKind] = {}
    for section in (section for section in answer.sections if section.line in shown):
        index = cv_index(section.line)
        is_free = index not in by_rules.sections and applicant.cv[index].part != "entry"
        is_missed = is_free and not has_marked_sections and _could_head(lines[index])
        if is_missed or by_rules.sections.get(index) == "other":
            sections[index] = section.kind
    outline = find_outline(lines, sections)

    taken = {*outline.sections, *(index for entry in outline.entries for index in entry)}
    if not any(lines[entry[0]].kind == "heading" for entry in outline.entries):
        named = sorted({cv_index(line_id) for line_id in answer.entry_lines if line_id in shown} - taken)
        missed = [index for index in named if is_label(lines[index]) and _leads_to_bullets(lines, index, taken)]
        runs = groupby(enumerate(missed), lambda at: at[1] - at[0])
        outline.entries += [[index for _, index in run] for _, run in runs]

    text = " ".join(line.text for line in shown.values()).lower()
    skills = tuple(skill for skill in dict.fromkeys(answer.skills) if skill.strip() and skill.lower() in text)
    return applicant.having(cv=label_lines(lines, outline), skills=skills)


def _cv_lines(applicant: Applicant) -> dict[str, Line]:
    return {line_id: line for line_id, line in applicant.evidence.items() if cv_index(line_id) < len(applicant.cv)}


def _abridged(line: Line) -> Line:
    """A long bullet or sentence heads nothing, so the parser needs only its opening, and what may name a skill."""
    length = len(line.text.split()) / OPENING_WORDS
    if not (length > 3 if line.kind == "bullet" else length > 5 and line.text.endswith(".")):
        return line
    *opening, rest = line.text.split(maxsplit=OPENING_WORDS)
    names = [*CAPITALISED.findall(rest), *(rest[skill.start : skill.end] for skill in find_skills(rest))]
    whole = (name for name in dict.fromkeys(names) if not any(name in other.split() for other in {*names} - {name}))
    return line.having(text=" ".join([*opening, "…", ", ".join(whole)]).strip())


def _could_head(line: Line) -> bool:
    return is_label(line) and len(line.text.split()) <= 4 and not any(c.isdigit() or c in ",." for c in line.text)


def _leads_to_bullets(lines: tuple[Line, ...], index: int, taken: set[int]) -> bool:
    """With no other heading between."""
    below = takewhile(lambda other: other not in taken, range(index + 1, min(index + 4, len(lines))))
    return any(lines[other].kind == "bullet" for other in below)
