"""The places in a buyer's spreadsheet or Word form where a bidder is to type an answer."""

from typing import Literal

from vouched.schemas.base import FrozenModel

SOURCES_HEADER = "Sources (not for the buyer)"
"""Heads the column, and signs the comments, that give the sources of a filled form's answers."""


class AnswerCell(FrozenModel):
    """Where one answer goes: a cell, or a Word content control."""

    document: str = ""
    file_hash: str = ""
    """The address holds only for the file that has these bytes."""
    address: str
    """Such as `Security!D4`, `table 1, row 2, cell 2` or `control 3`."""
    wants: Literal["text", "choice", "price", "value"] = "text"
    """A `value` is a number or a date."""
    stays_empty: bool = False
    """Text in it would break the buyer's validation, formula or tick boxes."""
    line: str = ""
    """The text of the document's line that asks the question."""


class EmptyField(FrozenModel):
    """An answer cell with the words around it, as the reader of a file finds it."""

    cell: AnswerCell
    asks: tuple[str, ...]
    """The question, and then any guidance beside it."""
    column: str = ""
    """Its column's header, where a question has several cells."""
    options: tuple[str, ...] = ()
    limits: tuple[str, ...] = ()
    """Other texts that may limit the answer's length, the nearest first."""
    most_characters: int | None = None
    """What the cell's validation allows."""
