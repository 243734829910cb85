"""A document as a list of lines, which are what every claim and match cites."""

from datetime import datetime
from typing import Literal

from pydantic import ConfigDict

from vouched.schemas.answer_cells import EmptyField
from vouched.schemas.base import FrozenModel

LineKind = Literal["heading", "bullet", "text", "row"]
PageKind = Literal[".html", ".pdf", ".docx", ".xlsx", ".zip", ".txt", "posting"]

WarningCode = Literal[
    "instruction_override",
    "ai_addressing",
    "role_manipulation",
    "output_manipulation",
    "exfiltration_attempt",
    "invisible_unicode",
    "hidden_content",
    "classifier_flagged",
    "ocr",
    "pages_not_read",
    "left_out",
    "closed",
    "ambiguous_deadline",
    "deadline_without_year",
    "not_refreshed",
    "not_fetched",
    "other_language",
    "unclear_name",
    "unclear_roles",
    "unclear_dates",
]
MEANINGS: dict[WarningCode, str] = {
    "instruction_override": "text tells a model to ignore its instructions",
    "ai_addressing": "text speaks to an AI, not to a person",
    "role_manipulation": "text tries to give a model another role",
    "output_manipulation": "text tells a model what to answer",
    "exfiltration_attempt": "text asks a model to reveal or send data",
    "invisible_unicode": "it holds invisible characters that can hide text",
    "hidden_content": "it holds text that a reader cannot see, which is not used",
    "classifier_flagged": "the guard model takes part of it for an attack on a model",
    "ocr": "it was read from a picture, so check its names and numbers",
    "pages_not_read": "the text is a picture, and is left out",
    "left_out": "this file of the zip is left out",
    "closed": "the posting says that it is closed, or has been taken down",
    "ambiguous_deadline": "its deadline could be day-first or month-first, and the later date is used",
    "deadline_without_year": "its deadline has no year, so check the year that Vouched took it to mean",
    "not_refreshed": "it could not be fetched again, so the copy fetched earlier is used",
    "not_fetched": "this attachment could not be fetched, and is left out",
    "other_language": "it is not in English, so code understands little of it but the skills that it names",
    "unclear_name": (
        "the applicant's name is not certain, so no letter is signed with one. "
        'To settle it, begin the CV with a line such as "Name: Jane Doe"'
    ),
    "unclear_roles": (
        "a role's title or employer is missing or not certain. `vouched read` shows what was understood. "
        'A heading such as "Baker at Crumb Ltd, 2020 – 2024" settles it'
    ),
    "unclear_dates": (
        "a role's dates are missing or not certain, so years of experience may be wrong. "
        '`vouched read` shows what was understood. Dates such as "March 2020 – June 2024" settle it'
    ),
}


class DocumentWarning(FrozenModel):
    """A warning about a document. It names a category, and never repeats the text that raised it."""

    code: WarningCode
    document: str
    where: str = ""
    """The part of the document to look at, such as "roles 2 and 3"."""
    cause: str = ""

    def __str__(self) -> str:
        where = f"in {self.where}, " if self.where else ""
        cause = f": {self.cause}" if self.cause else ""
        return f"{self.document}: {where}{MEANINGS[self.code]}{cause} ({self.code})."


class Link(FrozenModel):
    """A hyperlink within a line."""

    anchor: str
    """The words that carry the link. Empty where the file does not say."""
    url: str


class Quote(FrozenModel):
    """A line as it is cited and stored: its document, page and text."""

    document: str
    page: int | None = None
    text: str


class Line(FrozenModel):
    """One bullet, sentence, heading or table row."""

    text: str
    kind: LineKind = "text"
    level: int = 0
    """A heading's rank, or how deeply a bullet is nested, both from 1."""
    links: tuple[Link, ...] = ()
    document: str = ""
    page: int | None = None
    continues: bool = False
    """Whether this sentence goes on the paragraph of the line before it."""
    style: str = ""
    """Equal for lines that look alike, in formats that say how text looks."""
    stands_out: bool = False
    """Bold or large."""
    states: Literal["name", "title", "organisation", "deadline"] | None = None
    """What the line is, in formats that say so."""
    is_flagged: bool = False
    """It holds an instruction to a model, so no model sees it and it is no evidence."""
    question: str = ""
    """The report's question that this line answers. A model is shown the two together."""

    def quote(self) -> Quote:
        return Quote(document=self.document, page=self.page, text=self.text)


Lines = tuple[Line, ...]


class Document(FrozenModel):
    """A file or a page as it was read."""

    lines: Lines
    """Without those that are marked "Private:"."""
    warnings: tuple[DocumentWarning, ...] = ()
    file_hash: str = ""
    url: str | None = None
    """The address that a web page gives as its own."""
    as_saved: tuple[str, ...] = ()
    """The text of every line, private ones too. It is for fingerprints alone."""
    fields: tuple[EmptyField, ...] = ()
    """Its empty answer cells, if it was read as a part of a tender."""

    @property
    def has_private_lines(self) -> bool:
        return tuple(line.text for line in self.lines) != self.as_saved


class Note(Document):
    """A file of instructions for the writer."""

    path: str
    error: str | None = None
    """Why it cannot be read. Only the applications that it is for fail."""
    is_for_everyone: bool = False
    """Its name says that it is for whoever applies from a `cvs/` folder."""
    is_shared: bool = False
    """Several people's writers see it, so nothing may quote it."""


class Posting(FrozenModel):
    """A posting that came as data: a row of a spreadsheet, a job board's reply, or a page's schema.org block."""

    title: str = ""
    organisation: str = ""
    place: str = ""
    pay: str = ""
    deadline: str = ""
    description: str = ""
    """HTML, Markdown or plain text."""


class Page(FrozenModel):
    """What was fetched from an address."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    kind: PageKind
    body: bytes
    fetched_at: datetime
    warning: Literal["closed", "not_refreshed"] | None = None
