"""The parser agent: corrects the sections, roles and name that the rules found."""

import re
from typing import Literal

from pydantic import BaseModel, Field

from vouched.schemas.applicants import Applicant, Role, RoleFacts, SectionKind, cv_id, cv_index
from vouched.schemas.documents import Line
from vouched.tasks.llm.question import CvId, Phrase, Question, numbered, tagged, unknown_ids
from vouched.tasks.text.dates import PERIOD
from vouched.tasks.text.skills import find_skills
from vouched.tasks.understand.cv.corrections import quoted_name, with_role, words_in
from vouched.tasks.understand.cv.doubts import with_doubts
from vouched.tasks.understand.cv.entries import is_label
from vouched.tasks.understand.cv.locations import is_place
from vouched.tasks.understand.cv.name import top_lines
from vouched.tasks.understand.cv.roles import find_roles
from vouched.tasks.understand.cv.rules import find_outline, label_lines
from vouched.tasks.understand.cv.sections import looks_alike

OPENING_WORDS = 4
NOT_A_NAME = re.compile(r"[\d@:]|\w\.[a-z]{2,}\b")
CAPITALISED = re.compile(r"\b(?!I\b)[A-Z][\w+#/-]*(?:[ .][A-Z0-9][\w+#/-]*)*")


class ParsedSection(BaseModel):
    line: CvId
    kind: Literal["summary", "experience", "projects", "education", "credentials", "skills", "other"]


class ParsedRole(BaseModel):
    lines: list[CvId] = Field(max_length=5)
    title: Phrase
    employer: Phrase
    dates: Phrase


class ParsedCv(BaseModel):
    sections: list[ParsedSection] = Field(max_length=20)
    roles: list[ParsedRole] = Field(max_length=20)
    name: Phrase
    skills: list[Phrase] = Field(max_length=40)


def parser_question(applicant: Applicant) -> Question[ParsedCv]:
    shown = _possible_names(applicant) | _cv_lines(applicant)

    def problems(answer: ParsedCv) -> list[str]:
        cited = [section.line for section in answer.sections]
        cited += [line_id for role in answer.roles for line_id in role.lines]
        return unknown_ids(cited, shown) + [problem for role in answer.roles for problem in _not_copied(role, shown)]

    return Question(
        "parser",
        "fast",
        __package__,
        tagged(
            cv=numbered({line_id: _abridged(line) for line_id, line in shown.items()}),
            roles=map(_as_read, find_roles(applicant)),
        ),
        ParsedCv,
        problems,
        shown,
        {"sections": len(shown) // 3, "roles": len(shown) // 2},
    )


def apply_parse(applicant: Applicant, answer: ParsedCv) -> Applicant:
    """The model's reading replaces code's, where the CV has its words. It cannot overrule markup or undo a role."""
    shown = _cv_lines(applicant)
    name = quoted_name(applicant.cv, answer.name, map(cv_index, _possible_names(applicant) | shown))
    lines = tuple(
        item.line.having(states="name") if name and index == name[0] else item.line
        for index, item in enumerate(applicant.cv)
    )
    by_rules = find_outline(lines)
    has_marked_sections = any(lines[index].kind == "heading" for index in by_rules.sections)
    jobs = (role for role in find_roles(applicant) if PERIOD.search(role.dates or ""))
    role_names = {name for role in jobs for name in (role.title, role.organisation)}
    sections: dict[int, SectionKind] = {}
    for section in (section for section in answer.sections if section.line in shown):
        index = cv_index(section.line)
        is_like_a_heading = any(looks_alike(lines[index], lines[other]) for other in by_rules.sections)
        could_leave_its_entry = is_like_a_heading and lines[index].text not in role_names
        is_free = index not in by_rules.sections and (applicant.cv[index].part != "entry" or could_leave_its_entry)
        is_missed = is_free and not has_marked_sections and _could_head(lines[index])
        if is_missed or by_rules.sections.get(index) == "other":
            sections[index] = section.kind
    outline = find_outline(lines, sections)

    # What was kept from the models stays so, wherever the name turns out to be.
    cv = tuple(
        item.having(section="contact") if before.section == "contact" else item
        for before, item in zip(applicant.cv, label_lines(lines, outline), strict=True)
    )
    for role in answer.roles:
        said = RoleFacts(title=role.title, organisation=role.employer, dates=role.dates)
        cv = with_role(cv, sorted(cv_index(line_id) for line_id in role.lines if line_id in shown), said)

    text = " ".join(line.text for line in shown.values()).lower()
    skills = tuple(skill for skill in dict.fromkeys(answer.skills) if skill.strip() and skill.lower() in text)
    return with_doubts(applicant.having(name=name[1] if name else applicant.name, cv=cv, skills=skills))


def _as_read(role: Role) -> str:
    facts = role.model_dump(include={"title", "organisation", "dates"})
    return f"{cv_id(role.entry)} " + "; ".join((text or "") + "?" * (key in role.doubts) for key, text in facts.items())


def _not_copied(role: ParsedRole, shown: dict[str, Line]) -> list[str]:
    lines = [shown[line_id] for line_id in role.lines if line_id in shown]
    said = (text for text in (role.title, role.employer, role.dates) if text.strip())
    return [f"The lines given do not say {text!r}." for text in said if not any(words_in(line, text) for line in lines)]


def _possible_names(applicant: Applicant) -> dict[str, Line]:
    """Only where code found no name: the top lines, without any part that holds an address, a link or a number."""
    lines = tuple(item.line for item in applicant.cv)
    possible = {}
    for index in top_lines(lines) if applicant.name is None else ():
        parts = re.split(r" [|•·–—/-] ", lines[index].text)
        plain = [part for part in parts if not NOT_A_NAME.search(part) and not is_place(part)]
        if plain and not lines[index].is_flagged:
            possible[cv_id(index)] = lines[index].having(text=" | ".join(plain))
    return possible


def _cv_lines(applicant: Applicant) -> dict[str, Line]:
    return {line_id: line for line_id, line in applicant.evidence.items() if cv_index(line_id) < len(applicant.cv)}


def _abridged(line: Line) -> Line:
    """A long bullet or sentence heads nothing, so the parser needs only its opening, and what may name a skill."""
    length = len(line.text.split()) / OPENING_WORDS
    is_long = length > 3 if line.kind == "bullet" else length > 5 and line.text.endswith(".")
    if not is_long or PERIOD.search(line.text):
        return line
    *opening, rest = line.text.split(maxsplit=OPENING_WORDS)
    names = [*CAPITALISED.findall(rest), *(rest[skill.start : skill.end] for skill in find_skills(rest))]
    whole = (name for name in dict.fromkeys(names) if not any(name in other.split() for other in {*names} - {name}))
    return line.having(text=" ".join([*opening, "…", ", ".join(whole)]).strip())


def _could_head(line: Line) -> bool:
    return is_label(line) and len(line.text.split()) <= 4 and not any(c.isdigit() or c in ",." for c in line.text)
