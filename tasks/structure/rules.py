"""A CV's structure from its markup and wording."""

import re
from dataclasses import dataclass, field
from typing import cast

from vouched.schemas.applicants import CvLine, Part, SectionKind
from vouched.schemas.documents import Line, Lines
from vouched.tasks.language.dates import PERIOD
from vouched.tasks.language.lists import label_of

CONTACT = re.compile(r"\S@\S+\.\w|(?<![\d,.$])(?:\+\d|\(\d{3}\)|\d{3}[-. ]\d{3}[-. ]\d{4})")
PLACE = re.compile(r", [A-Z]{2}\b|\b\d{5}\b|www\.|https?://|\.com/")
CV_TITLE = re.compile(r"^(?:curriculum vitae|cv|r[eé]sum[eé]|lebenslauf)\b\s*(?:[:–—-]|of\b)?\s*", re.I)
LONGEST_LABEL = 20


@dataclass
class Outline:
    """Where sections and entries begin, by line index. All other structure follows from it."""

    sections: dict[int, SectionKind] = field(default_factory=dict)
    entry_lines: set[int] = field(default_factory=set)


def find_name(lines: Lines) -> tuple[int, str] | None:
    for index, line in enumerate(lines[:4]):
        name = re.split(r"\s*[,|•·]\s*|\s[–—-]\s", CV_TITLE.sub("", line.text))[0]
        if 0 < len(name.split()) <= 5 and not re.search(r"[\d@:/]", name) and not _section_kind(line):
            return index, name.title() if name.isupper() else name
    return None


def find_outline(lines: Lines) -> Outline:
    known = {index: kind for index, line in enumerate(lines) if (kind := _section_kind(line))}
    ranks = [lines[index].level for index in known if lines[index].kind == "heading"]
    rank = min(ranks) if ranks else 2
    name = find_name(lines)
    outline = Outline()
    for index, line in enumerate(lines):
        if name and index <= name[0]:
            continue
        if line.kind == "heading" and line.level <= rank:
            is_tagline = not outline.sections and index not in known and index <= 2 and known
            if not is_tagline:
                outline.sections[index] = known.get(index, "other")
        elif index in known and len(ranks) < 2:
            outline.sections[index] = known[index]
        elif line.kind == "heading" and outline.sections:
            outline.entry_lines.add(index)
    _add_dated_entries(lines, outline)
    return outline


def is_label(line: Line) -> bool:
    """Whether a line could head a role: short, and not a sentence."""
    if line.kind == "heading":
        return True
    is_sentence = line.continues or (line.text.endswith(".") and len(line.text.split()) > 7)
    return line.kind != "bullet" and len(line.text.split()) <= LONGEST_LABEL and not is_sentence


def label_lines(lines: Lines, outline: Outline) -> tuple[CvLine, ...]:
    name, last_contact = find_name(lines), _last_contact_line(lines, outline)
    labelled: list[CvLine] = []
    section: SectionKind | None = None
    entry = None
    for index, line in enumerate(lines):
        part: Part = "bullet" if line.kind == "bullet" else "text"
        if index in outline.sections:
            part, section, entry = "section", outline.sections[index], None
        elif name and index == name[0]:
            part = "name"
        elif index in outline.entry_lines:
            part, section = "entry", section or "experience"
            if _starts_entry(line, [item.line for item in labelled if item.entry == entry], labelled):
                entry = index
        above: SectionKind = "contact" if index <= last_contact or CONTACT.search(line.text) else "other"
        labelled.append(CvLine(line=line, part=part, section=section or above, entry=entry))
    return tuple(labelled)


def _starts_entry(line: Line, entry_so_far: list[Line], before: list[CvLine]) -> bool:
    if not before or before[-1].part != "entry" or line.kind in ("heading", "bullet"):
        return True
    return bool(PERIOD.search(line.text)) and any(PERIOD.search(other.text) for other in entry_so_far)


def _last_contact_line(lines: Lines, outline: Outline) -> int:
    """The contact details are the short lines at the top, down to the last that holds an address of any kind."""
    last = name[0] if (name := find_name(lines)) else -1
    for index, line in enumerate(lines[:12]):
        if index in outline.sections or index in outline.entry_lines or line.continues:
            break
        if CONTACT.search(line.text) or (is_label(line) and (line.links or PLACE.search(line.text))):
            last = index
        elif not is_label(line) or line.text.endswith("."):
            break
    return last


def _section_kind(line: Line) -> SectionKind | None:
    if line.kind == "bullet" or line.continues:
        return None
    return cast(SectionKind | None, label_of("cv_sections", line.text.strip(" :"), whole=True))


def _add_dated_entries(lines: Lines, outline: Outline) -> None:
    """A label with dates heads an entry, together with the labels next to it."""
    section: SectionKind | None = None
    for index, line in enumerate(lines):
        section = outline.sections.get(index, section)
        if index in outline.sections or section in ("summary", "skills", "credentials", "contact"):
            continue
        if line.kind == "bullet":
            if section == "experience" and PERIOD.search(line.text) and not line.text.endswith("."):
                outline.entry_lines.add(index)
        elif PERIOD.search(line.text) and (is_label(line) or index - 1 in outline.entry_lines):
            outline.entry_lines.add(index)
            if section:
                outline.entry_lines |= _labels_beside(lines, index, outline)


def _labels_beside(lines: Lines, dated: int, outline: Outline) -> set[int]:
    found = set()
    for step in (-1, 1):
        for index in (dated + step, dated + 2 * step):
            if (
                not 0 <= index < len(lines)
                or index in outline.sections
                or (lines[dated].kind == "heading" and step < 0)
            ):
                break
            line = lines[index]
            if not is_label(line) or line.text.endswith(".") or PERIOD.search(line.text):
                break
            found.add(index)
            if line.kind == "heading":
                break
    return found
