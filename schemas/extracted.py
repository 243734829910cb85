"""What the reader of a file format returns."""

from dataclasses import dataclass, field

from vouched.schemas.documents import Line, WarningCode


@dataclass
class Extracted:
    """A file's visible lines, and its other text, which is only scanned."""

    lines: list[Line] = field(default_factory=list)
    invisible: list[str] = field(default_factory=list)
    """Text that is set in the document but that a reader cannot see. It has no honest use, so it is reported."""
    asides: list[str] = field(default_factory=list)
    """Comments, attributes and a web page's folded menus. They are reported only if they hold instructions."""
    raw: str = ""
    """The text before it was cleaned, to be searched for invisible characters."""
    url: str | None = None
    """The address that a web page gives as its own."""
    warnings: list[WarningCode] = field(default_factory=list)
    unread_pages: dict[int, str] = field(default_factory=dict)
    """The scanned pages that could not be read, each with the cause."""
