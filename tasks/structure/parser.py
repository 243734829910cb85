"""The parser agent: corrects the structure that the rules found."""

from typing import Literal

from pydantic import BaseModel, Field

from vouched.schemas.applicants import Applicant, cv_index
from vouched.schemas.documents import Line
from vouched.tasks.agents.question import CvId, Phrase, Question, numbered, tagged, unknown_ids
from vouched.tasks.structure.rules import find_outline, is_label, label_lines


class ParsedSection(BaseModel):
    line: CvId
    kind: Literal["summary", "experience", "education", "credentials", "skills", "other"]


class ParsedCv(BaseModel):
    sections: list[ParsedSection] = Field(max_length=20)
    entry_lines: list[CvId] = Field(max_length=80)
    skills: list[Phrase] = Field(max_length=40)


def parser_question(applicant: Applicant) -> Question[ParsedCv]:
    shown = _cv_lines(applicant)

    def problems(answer: ParsedCv) -> list[str]:
        return unknown_ids([*(section.line for section in answer.sections), *answer.entry_lines], shown)

    return Question("parser", "fast", __package__, tagged(cv=numbered(shown)), ParsedCv, problems)


def apply_parse(applicant: Applicant, answer: ParsedCv) -> Applicant:
    """The model fills in what the rules missed. It cannot overrule the CV's own markup or undo an entry."""
    shown = _cv_lines(applicant)
    lines = tuple(item.line for item in applicant.cv)
    outline = find_outline(lines)
    has_marked_sections = any(lines[index].kind == "heading" for index in outline.sections)
    has_marked_entries = any(lines[index].kind == "heading" for index in outline.entry_lines)

    for section in (section for section in answer.sections if section.line in shown):
        index = cv_index(section.line)
        is_new = not has_marked_sections and index not in outline.sections and _could_head(lines[index])
        if is_new or outline.sections.get(index) == "other":
            outline.sections[index] = section.kind
    for index in (cv_index(line_id) for line_id in answer.entry_lines if line_id in shown):
        if not has_marked_entries and is_label(lines[index]) and _leads_to_bullets(lines, index):
            outline.entry_lines.add(index)

    text = " ".join(line.text for line in shown.values()).lower()
    skills = tuple(skill for skill in dict.fromkeys(answer.skills) if skill.strip() and skill.lower() in text)
    return applicant.having(cv=label_lines(lines, outline), skills=skills)


def _cv_lines(applicant: Applicant) -> dict[str, Line]:
    return {line_id: line for line_id, line in applicant.evidence.items() if cv_index(line_id) < len(applicant.cv)}


def _could_head(line: Line) -> bool:
    return is_label(line) and len(line.text.split()) <= 4 and not any(c.isdigit() or c in ",." for c in line.text)


def _leads_to_bullets(lines: tuple[Line, ...], index: int) -> bool:
    return any(line.kind == "bullet" for line in lines[index + 1 : index + 4])
