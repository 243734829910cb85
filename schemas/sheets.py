"""A document as it is laid out. The PDF and the DOCX are both drawn from this."""

from typing import Literal
from unicodedata import bidirectional

from pydantic import computed_field

from vouched.schemas.base import FrozenModel
from vouched.schemas.drafts import DocumentKind

Style = Literal["modern", "classic", "compact"]
Paper = Literal["auto", "a4", "letter"]
RowKind = Literal["name", "contact", "headline", "section", "entry", "detail", "bullet", "text", "note"]


class PageStyle(FrozenModel):
    """The user's choice of style, paper and page limit."""

    style: Style = "modern"
    paper: Paper = "auto"
    pages: int | None = None
    """The most that a CV may have."""


class Span(FrozenModel):
    """A stretch of text with one format."""

    text: str
    url: str | None = None
    bold: bool = False
    is_placeholder: bool = False


class Row(FrozenModel):
    """One paragraph, heading or bullet."""

    kind: RowKind
    """`entry` is the first line of a role or a degree, and `detail` any further line of its heading."""
    level: int = 1
    spans: tuple[Span, ...]
    aside: str = ""
    """Dates at the right margin. They are read after the spans."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def is_right_to_left(self) -> bool:
        """By its first letter, as Unicode decides a paragraph's direction."""
        return next((kind != "L" for kind in map(bidirectional, self.text) if kind in ("L", "R", "AL")), False)

    @property
    def text(self) -> str:
        return f"{''.join(span.text for span in self.spans)} {self.aside}".strip()


class Sheet(FrozenModel):
    """A whole document, ready to draw."""

    document: DocumentKind
    title: str
    author: str
    language: str
    style: Style
    paper: Literal["a4", "letter"]
    rows: tuple[Row, ...]
