"""A document as it is laid out. The PDF and the DOCX are both drawn from this."""

from operator import not_
from typing import Literal
from unicodedata import bidirectional

from pydantic import Field, computed_field

from vouched.schemas.base import FrozenModel
from vouched.schemas.drafts import DocumentKind

Style = Literal["modern", "classic", "compact"]
StyleChoice = Literal["own", "modern", "classic", "compact"]
"""`own` is the applicant's Word file, edited in place."""
Paper = Literal["auto", "a4", "letter"]
RowKind = Literal[
    "name", "contact", "headline", "section", "entry", "role", "detail", "bullet", "text", "table", "note"
]


class Branding(FrozenModel):
    """The font and colour of the applicant's own CV, for the letter that goes with it."""

    font: str | None
    accent: str


class PageStyle(FrozenModel):
    """The user's choice of style, paper and page limit."""

    is_own: bool = False
    """Whether a CV in a Word file keeps its own design. `style` is then for all other documents."""
    branding: Branding | None = Field(default=None, exclude=True)
    """Set while a letter is drawn, and never stored."""
    style: Style = "modern"
    paper: Paper = "auto"
    pages: int | None = None
    """The most that a CV may have. None is as many as its original, and 0 is any number."""


class Span(FrozenModel):
    """A stretch of text with one format."""

    text: str
    url: str | None = None
    bold: bool = False
    is_placeholder: bool = False
    is_soft: bool = Field(default=False, exclude_if=not_)
    """Grey and plain, within a heading."""


class Row(FrozenModel):
    """One paragraph, heading or bullet."""

    kind: RowKind
    """`entry` is the first line of a role or a degree, and `detail` any further line of its heading. `role` is a title
    under its employer, and `table` one row of a table."""
    level: int = 1
    spans: tuple[Span, ...]
    aside: str = ""
    """Dates or a place at the right margin. They are read after the spans."""
    cells: tuple[tuple[Span, ...], ...] = Field(default=(), exclude_if=not_)
    """A table's row has these in place of spans."""
    starts_page: bool = Field(default=False, exclude_if=not_)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def is_right_to_left(self) -> bool:
        """By its first letter, as Unicode decides a paragraph's direction."""
        return next((kind != "L" for kind in map(bidirectional, self.text) if kind in ("L", "R", "AL")), False)

    @property
    def text(self) -> str:
        words = " ".join("".join(span.text for span in cell) for cell in self.cells or [self.spans])
        return f"{words} {self.aside}".strip()


class Sheet(FrozenModel):
    """A whole document, ready to draw.

    A file is made again when its sheet's JSON changes, so a field that is not in use is left out of that.
    """

    document: DocumentKind
    title: str
    author: str
    language: str
    branding: Branding | None = Field(default=None, exclude_if=lambda branding: branding is None)
    style: Style
    paper: Literal["a4", "letter"]
    rows: tuple[Row, ...]
    tightness: int = Field(default=0, exclude_if=not_)
    """How many steps closer than its style it is set."""
