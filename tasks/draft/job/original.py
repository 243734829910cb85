"""The applicant's CV as the parts that a tailored one is built from, and which of them it must keep."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import Self

from vouched.schemas.applicants import Applicant, CvLine, SectionKind, cv_id
from vouched.tasks.text.dates import PERIOD, YEAR
from vouched.tasks.text.lists import label_of, pattern
from vouched.tasks.text.standing import pieces
from vouched.tasks.understand.cv.roles import find_roles

SCHOOL_LEVEL = 1
SCHOOL = re.compile(r"universi|college|schoo?l|schule|institut|academ|école|polytech", re.IGNORECASE)
OPENING_WORDS = 7


@dataclass(frozen=True)
class OriginalSection:
    """The ids of a section's heading, if it has one, and of the lines under it."""

    heading: str | None
    kind: SectionKind
    ids: tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    """A role, a degree or a project: the ids of the lines that head it, which are always copied, and of the rest."""

    heading: tuple[str, ...]
    body: tuple[str, ...]
    kind: SectionKind
    is_locked: bool = False
    """All its lines count as its heading, and nothing may be written under it."""

    @property
    def id(self) -> str:
        return self.heading[0]


class OriginalCv:
    """Answers where a line of the CV stood, and what may not be left out."""

    def __init__(self, applicant: Applicant, *, is_education_free: bool = False) -> None:
        """With `is_education_free`, education has no entries: the writer arranges it, and `degrees.py` guards it."""
        self.applicant, self.is_education_free = applicant, is_education_free
        self.lines: dict[str, CvLine] = {cv_id(index): item for index, item in enumerate(applicant.cv)}

    @classmethod
    def for_the_writer(cls, applicant: Applicant) -> Self:
        return cls(applicant, is_education_free=not cls(applicant).is_word_file)

    @property
    def pages(self) -> int | None:
        """None for a format that has no pages."""
        return max((item.line.page or 0 for item in self.lines.values()), default=0) or None

    @property
    def is_word_file(self) -> bool:
        """A tailored CV may go back into that file, so the lines that code copies must stay as they stand."""
        return any(item.line.document.lower().endswith((".docx", ".dotx")) for item in self.applicant.cv[:1])

    @cached_property
    def letterhead(self) -> list[str]:
        """The name and then the contact details, wherever the CV has them."""
        ids = [key for key, item in self.lines.items() if item.section == "contact" and item.part != "section"]
        return sorted(ids, key=lambda key: self.lines[key].part != "name")

    @cached_property
    def sections(self) -> list[OriginalSection]:
        runs: list[list[str]] = []
        for key, item in self.lines.items():
            if item.section != "contact":
                is_new = not runs or item.part == "section" or self.lines[runs[-1][-1]].section != item.section
                runs += [[]] * is_new
                runs[-1].append(key)
        return [
            OriginalSection(run[0] if is_headed else None, self.lines[run[0]].section, tuple(run[is_headed:]))
            for run in runs
            for is_headed in [self.lines[run[0]].part == "section"]
        ]

    @cached_property
    def section_of(self) -> dict[str, OriginalSection]:
        return {key: section for section in self.sections for key in section.ids}

    @cached_property
    def entries(self) -> list[Entry]:
        """Experience that code could not take apart into roles is one entry, copied whole, so that nothing in it
        can move from one job to another."""
        found = []
        for section in (it for it in self.sections if it.kind != "education" or not self.is_education_free):
            for start, run in groupby(section.ids, lambda key: self.lines[key].entry):
                ids = tuple(run)
                heading = tuple(key for key in ids if self.lines[key].part == "entry")
                body = (self.lines[key].line for key in ids if self.lines[key].part == "text")
                may_hide_a_role = any(PERIOD.search(line.text) and not line.text.endswith(".") for line in body)
                if may_hide_a_role and section.kind == "experience":
                    found.append(Entry(ids, (), section.kind, is_locked=True))
                elif start is not None and heading and section.kind == "education":
                    found += self._degrees_in(heading, tuple(key for key in ids if key not in heading))
                elif start is not None and heading:
                    found.append(Entry(heading, tuple(key for key in ids if key not in heading), section.kind))
                elif section.kind == "education":
                    # A later sentence, such as "In progress.", must stay with the one that opens its paragraph.
                    paragraphs = (self.paragraph_of(key) for key in ids if not self.lines[key].line.continues)
                    found += (it for first, *rest in paragraphs if rest for it in self._degrees_in((first,), (*rest,)))
                elif section.kind == "experience":
                    found.append(Entry(ids, (), section.kind, is_locked=True))
        return found

    def _degrees_in(self, heading: tuple[str, ...], body: tuple[str, ...]) -> list[Entry]:
        """Education is often written as one paragraph. A sentence about another degree starts an entry, and those
        about certificates and courses belong to none. Anything else is a remark on the degree before it."""
        if heading[1:] and all(label_of("degrees", text) and re.search(YEAR, text) for text in map(self.text, heading)):
            return [*(Entry((key,), (), "education") for key in heading[:-1]), *self._degrees_in(heading[-1:], body)]
        found, is_open = [Entry(heading, (), "education")], True
        for key in body:
            line = self.lines[key].line
            may_stand_alone = line.kind != "bullet" and len(heading) == 1
            is_elsewhere = not line.continues and SCHOOL.search(line.text) and re.search(YEAR, line.text)
            if may_stand_alone and (is_elsewhere or label_of("degrees", " ".join(line.text.split()[:OPENING_WORDS]))):
                found, is_open = [*found, Entry((key,), (), "education")], True
            elif may_stand_alone and is_other_training(line.text):
                is_open = False
            elif is_open:
                found[-1] = replace(found[-1], body=(*found[-1].body, key))
        return found

    @cached_property
    def entry_of(self) -> dict[str, Entry]:
        return {key: entry for entry in self.entries for key in (*entry.heading, *entry.body)}

    @cached_property
    def leader_of(self) -> dict[Entry, Entry]:
        """The entry above, for each entry that may take its employer, school or dates from there."""
        roles = {role.heading: role for role in find_roles(self.applicant)}

        def leans(entry: Entry, above: Entry) -> bool:
            if role := roles.get(tuple(self.lines[key].line for key in entry.heading)):
                return not (role.dates and role.organisation and role.organisation in self.text(*entry.heading))
            return entry.kind == "education" and not label_of("degrees", self.text(*above.heading))

        return {
            entry: above
            for above, entry in pairwise(self.entries)
            if self.section_of[entry.id] is self.section_of[above.id] and (above.is_locked or leans(entry, above))
        }

    @cached_property
    def degrees(self) -> list[str]:
        """The finished degrees: each is the id of an entry, or of a line that stands under none. School may go once
        there is a higher degree. Where code knows none of the names, any line under Education may be one."""
        ids = [key for key, item in self.lines.items() if item.section == "education" and item.part != "section"]
        levels = {}
        if self.is_education_free:
            return []
        for key, run in groupby(ids, lambda key: self.entry_of[key].id if key in self.entry_of else key):
            texts = [self.text(other) for other in run]
            if not any(is_not_held(text) for text in (texts if key in self.entry_of else texts[:1])):
                levels[key] = int(label_of("degrees", " ".join(texts)) or 0)
        highest = max(levels.values(), default=0)
        return [
            key
            for key, level in levels.items()
            if level > SCHOOL_LEVEL or highest <= SCHOOL_LEVEL or (not level and self._may_be_a_degree(key))
        ]

    def _may_be_a_degree(self, line_id: str) -> bool:
        text = self.text(line_id)
        is_in_a_list = self.lines[line_id].entry is not None or is_other_training(text)
        if entry := self.entry_of.get(line_id):
            return len(entry.heading) > 1 or bool(SCHOOL.search(text) and " " in text)
        return bool(re.search(YEAR, text) and not is_in_a_list)

    def may_limit(self, line_id: str) -> bool:
        """Whether a line under a degree may say that it is not held. Any short remark may."""
        line = self.lines[line_id].line
        is_remark = line.continues or line.kind == "bullet" or len(line.text.split()) <= OPENING_WORDS
        return is_remark or any(piece.standing != "own" for piece in pieces(line.text))

    def paragraph_of(self, line_id: str) -> list[str]:
        """The ids of all sentences of a line's paragraph."""
        paragraph: list[str] = []
        for key in self.section_of[line_id].ids:
            if not self.lines[key].line.continues:
                if line_id in paragraph:
                    break
                paragraph = []
            paragraph.append(key)
        return paragraph

    def text(self, *ids: str) -> str:
        return " | ".join(self.lines[key].line.text for key in ids)


def is_not_held(text: str) -> bool:
    """Unfinished or expired, with no finished degree named beside it."""
    standings = {piece.standing for piece in pieces(text)}
    is_held_too = any(piece.standing == "own" and label_of("degrees", piece.text) for piece in pieces(text))
    return bool(standings & {"unfinished", "expired"}) and not is_held_too


def is_other_training(text: str) -> bool:
    """It names a certificate, a licence or a class. "No degree" and "Course not completed" are remarks."""
    cues = (found[0].lower() for found in pattern("credential_words").finditer(text))
    is_paper = any(cue not in ("degree", "diploma") for cue in cues) or re.search(
        r"\w (?:course|class|training)\b", text
    )
    return bool(is_paper) and not re.search(r"(?i)\b(?:no|without|left|withdr\w+|dropped)\b", text)
