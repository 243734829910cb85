"""Lines: the unit of evidence."""

from typing import Literal

from vouched.schemas.base import Value

LineKind = Literal["heading", "bullet", "text", "row"]


class Link(Value):
    anchor: str
    """The words that carry the link. Empty where the file does not say."""
    url: str


class Quote(Value):
    """How a line is stored: the document, the place and the text."""

    document: str
    page: int | None = None
    text: str


class Line(Value):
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

    def quote(self) -> Quote:
        return Quote(document=self.document, page=self.page, text=self.text)


Lines = tuple[Line, ...]
