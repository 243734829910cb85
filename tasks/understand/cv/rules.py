"""Find a CV's structure from its markup, layout and wording, with no model."""

from dataclasses import dataclass
from itertools import pairwise, takewhile

from vouched.schemas.applicants import CvLine, Part, SectionKind
from vouched.schemas.documents import Lines
from vouched.tasks.text.dates import PERIOD
from vouched.tasks.text.lists import label_of, pattern
from vouched.tasks.understand.cv.contact import TOP, find_email, is_address, is_contact
from vouched.tasks.understand.cv.entries import find_entries, is_label
from vouched.tasks.understand.cv.locations import is_place
from vouched.tasks.understand.cv.name import find_name, top_lines
from vouched.tasks.understand.cv.role_headings import is_degree
from vouched.tasks.understand.cv.sections import find_sections


@dataclass
class Outline:
    """Where a CV's name, sections and entries begin, by line index."""

    name_at: int
    """-1 if the name is not certain."""
    last_contact: int
    sections: dict[int, SectionKind]
    entries: list[list[int]]
    """The lines that head each entry."""


def find_outline(lines: Lines, more_sections: dict[int, SectionKind] | None = None) -> Outline:
    name_at = name[0] if (name := find_name(lines)) else -1
    head_at = name_at if name else _last_possible_name(lines)
    sections = dict(sorted((find_sections(lines, head_at) | (more_sections or {})).items()))
    last_contact = _last_contact_line(lines, head_at, sections)
    entries = []
    for start, end in pairwise([-1, *sections, len(lines)]):
        entries += find_entries(lines, list(range(max(start, last_contact) + 1, end)), sections.get(start))
    return Outline(name_at, last_contact, sections, entries)


def label_lines(lines: Lines, outline: Outline) -> tuple[CvLine, ...]:
    entry_of = {index: entry[0] for entry in outline.entries for index in entry}
    referees = next((index for index in outline.sections if lines[index].text.lower().startswith("refer")), len(lines))
    email = find_email(lines[:referees])
    degrees = {entry[0] for entry in outline.entries if is_degree(tuple(lines[index] for index in entry))}
    labelled = []
    section: SectionKind | None = None
    entry = None
    for index, line in enumerate(lines):
        part: Part = "bullet" if line.kind == "bullet" else "text"
        if index in outline.sections:
            part, section, entry = "section", outline.sections[index], None
        elif index == outline.name_at:
            part = "name"
        elif index in entry_of:
            part, entry = "entry", entry_of[index]
            # Some CVs go from the summary to the first role with no heading between, or with an unusual one.
            is_unheaded = section == "other" and "experience" not in outline.sections.values()
            section = "experience" if section in (None, "summary") or is_unheaded else section
        elif section == "contact" and index > outline.last_contact and not is_label(line) and line.kind != "bullet":
            section = None
        # Further down, an address may be a referee's. The CV's first email address is taken for the applicant's.
        is_personal = index <= outline.last_contact or (email is not None and email in line.text and is_label(line))
        kind: SectionKind = "contact" if is_personal and part != "section" else section or "other"
        kind = "education" if kind == "experience" and entry in degrees else kind
        labelled.append(CvLine(line=line, part=part, section=kind, entry=entry))
    return tuple(labelled)


def _last_possible_name(lines: Lines) -> int:
    """Where the name is not certain, any short line at the top may be it, so all count as contact details."""
    top = top_lines(lines)
    leading = [index for at, index in enumerate(top) if index <= at + 1 and is_label(lines[index])]
    contacts = [index for index in leading if is_contact(lines[index])]
    before_a_role = [
        index for index in leading if not any(PERIOD.search(line.text) for line in lines[index : index + 3])
    ]
    return max([*contacts, *before_a_role[:3], *leading[:1]], default=-1)


def _last_contact_line(lines: Lines, name_at: int, sections: dict[int, SectionKind]) -> int:
    """The contact details are the short lines at the top, down to the last that holds an address of any kind."""
    last = name_at
    for index in range(name_at + 1, min(name_at + TOP, len(lines))):
        line = lines[index]
        ahead = list(takewhile(lambda other: not is_contact(other), lines[index : index + 3]))
        could_head = pattern("job_titles").search(line.text) or pattern("organisations").search(line.text)
        is_role = any(PERIOD.search(other.text) for other in ahead[: 3 if could_head else 1])
        if sections.get(index, "contact") != "contact" or is_role or line.continues:
            break
        is_whereabouts = is_label(line) and (is_address(line) or is_place(line.text))
        if is_contact(line) or is_whereabouts or label_of("personal_details", line.text) == "line":
            last = index
        elif not is_label(line) and line.kind != "bullet":
            break
    return last
