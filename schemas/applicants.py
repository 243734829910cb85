"""An applicant's CV, with its structure, and their other sources."""

from typing import Literal

from vouched.schemas.base import FrozenModel
from vouched.schemas.documents import DocumentWarning, Line, Lines, Note, Quote

SectionKind = Literal["contact", "summary", "experience", "projects", "education", "credentials", "skills", "other"]
WORK_SECTIONS = ("experience", "projects")
Part = Literal["name", "section", "entry", "bullet", "text"]


Doubt = Literal["title", "organisation", "dates"]


class RoleFacts(FrozenModel):
    """What a role's heading says. Each is words of the CV."""

    title: str | None = None
    organisation: str | None = None
    dates: str | None = None


class CvLine(FrozenModel):
    """A line of a CV, labelled with its section and part. Since structure is only labels, it cannot drop a line."""

    line: Line
    part: Part
    """`entry` is a line that heads a role or a degree: its title, employer or dates."""
    section: SectionKind
    entry: int | None = None
    """The index of the first line of the entry that this line belongs to."""
    corrected: RoleFacts | None = None
    """On an entry's first line, what the parser read in place of code's reading."""


class Answer(FrozenModel):
    """The applicant's answer to one of the report's questions."""

    question: str
    """The requirement, as the applicant copied it."""
    says: Literal["yes", "no", "partly", "own words"]
    reply: Quote


class Applicant(FrozenModel):
    """One applicant's documents as they were read: the CV, sources, answers and notes."""

    path: str
    name: str | None
    """None where it is not certain."""
    cv: tuple[CvLine, ...]
    sources: Lines = ()
    questions_in_sources: tuple[tuple[int, Line], ...] = ()
    """Such as an earlier buyer's, which are no evidence. Each has the index of the line of `sources` that follows."""
    answers: tuple[Answer, ...] = ()
    skills: tuple[str, ...] = ()
    """Skills that the parser found. Each is a phrase of the CV."""
    warnings: tuple[DocumentWarning, ...] = ()
    fingerprint: str
    note_files: tuple[Note, ...] = ()
    cv_hash: str = ""
    file_hashes: dict[str, str] = {}  # noqa: RUF012  (pydantic copies it.)
    """Of their sources and notes, by path."""

    @property
    def evidence(self) -> dict[str, Line]:
        """The lines that a model may see and cite, by id. The name and contact details are not among them."""
        cv = {cv_id(index): item.line for index, item in enumerate(self.cv) if item.section != "contact"}
        sources = {cv_id(len(self.cv) + index): line for index, line in enumerate(self.sources)}
        return {line_id: line for line_id, line in (cv | sources).items() if not line.is_flagged}

    def entry_heading(self, line_id: str) -> list[str]:
        """The ids of the lines that say which role or degree a line stands under."""
        return [other for other in self.whole_entry(line_id) if self.part(other) == "entry" and other in self.evidence]

    def whole_entry(self, line_id: str) -> list[str]:
        index = cv_index(line_id)
        if index >= len(self.cv) or (entry := self.cv[index].entry) is None:
            return [line_id]
        return [cv_id(other) for other, item in enumerate(self.cv) if item.entry == entry]

    def section(self, line_id: str) -> SectionKind:
        index = cv_index(line_id)
        return self.cv[index].section if index < len(self.cv) else "other"

    def part(self, line_id: str) -> Part:
        index = cv_index(line_id)
        return self.cv[index].part if index < len(self.cv) else "text"


class Role(RoleFacts):
    """One role in a CV: its title, employer, dates and lines."""

    heading: Lines
    body: Lines
    entry: int = 0
    """The index of its first line in the CV."""
    doubts: tuple[Doubt, ...] = ()
    """What is missing, or could be read another way."""


def cv_id(index: int) -> str:
    return f"C{index + 1}"


def cv_index(line_id: str) -> int:
    return int(line_id[1:]) - 1
