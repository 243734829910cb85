"""Open an XLSX as sheets of cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_cell_to_rowcol

from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.read.excel.cell_styles import CellStyle, cell_styles, shown_number
from vouched.tasks.ingest.read.word.package import Part, main_part

MAX_UNPACKED_MEGABYTES = 50
MAX_CELLS = 200_000
TRUE = ("1", "true")
ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
CELL_ADDRESS = re.compile(r"\$?[A-Z]{1,3}\$?\d+")


class Cell(NamedTuple):
    """One cell. Rows and columns count from 0."""

    row: int
    column: int
    text: str
    """As it is shown. For a formula, the value that was saved with it."""
    style: CellStyle = CellStyle()
    number: float | None = None
    is_formula: bool = False


class Area(NamedTuple):
    """A rectangle of cells, such as B2:D5."""

    top: int
    left: int
    bottom: int
    right: int

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right


def areas_in(reference: str) -> list[Area]:
    corners = (CELL_ADDRESS.findall(part) for part in reference.split())
    return [Area(*xl_cell_to_rowcol(found[0]), *xl_cell_to_rowcol(found[-1])) for found in corners if found]


class Workbook:
    """An XLSX in memory."""

    def __init__(self, data: bytes) -> None:
        self.main = main_part(data, "XLSX", MAX_UNPACKED_MEGABYTES)
        self.strings = [_text(item) for part in self.main.related("sharedStrings") for item in part.root]
        self.styles = [style for part in self.main.related("styles") for style in cell_styles(part.root)]
        is_from_1904 = any(item.get("date1904") in TRUE for item in self.main.root.iterfind("{*}workbookPr"))
        self.first_day = datetime(1904, 1, 1) if is_from_1904 else datetime(1899, 12, 30)
        self.sheets = [
            Sheet(self, item.get("name"), part, item.get("state", "visible") != "visible")
            for item in self.main.root.iterfind("{*}sheets/{*}sheet")
            for part in self.main.related("worksheet", item.xpath("string(@*[local-name()='id'])"))
        ]
        if sum(sheet.part.root.xpath("count(*/*/*[*])") for sheet in self.sheets) > MAX_CELLS:
            raise UnreadableDocument(f"it has more than the limit of {MAX_CELLS:,} cells. Save the sheets that matter.")


@dataclass
class Sheet:
    """One worksheet."""

    book: Workbook
    name: str
    part: Part
    is_hidden: bool

    @cached_property
    def rows(self) -> dict[int, dict[int, Cell]]:
        """Every cell that the file has, hidden or not, by row and column."""
        return {
            number: {column: self._cell(number, column, item) for column, item in numbered_cells(row)}
            for number, row in numbered_rows(self.part.root)
        }

    @cached_property
    def merged(self) -> list[Area]:
        return [area for item in self.part.root.iterfind("{*}mergeCells/*") for area in areas_in(item.get("ref"))]

    @cached_property
    def notes(self) -> dict[tuple[int, int], str]:
        """The notes and comments on its cells, by row and column."""
        notes = (note for part in self.part.related("comments") for note in part.root.iter("{*}comment"))
        return {xl_cell_to_rowcol(note.get("ref")): _text(note.find("{*}text")) for note in notes}

    def shows(self, cell: Cell) -> bool:
        is_unseen = cell.style.is_hidden or (cell.style.is_white_on_nothing and not self._may_be_shaded)
        return not (is_unseen and cell.text) and self.shows_place(cell.row, cell.column)

    def shows_place(self, row: int, column: int) -> bool:
        is_folded = row in self._hidden_rows or any(column in span for span in self._hidden_columns)
        return not (self.is_hidden or is_folded)

    @cached_property
    def _hidden_rows(self) -> set[int]:
        return {number for number, row in numbered_rows(self.part.root) if _is_folded(row, "ht")}

    @cached_property
    def _hidden_columns(self) -> list[range]:
        folded = (item for item in self.part.root.iterfind("{*}cols/{*}col") if _is_folded(item, "width"))
        return [range(int(item.get("min")) - 1, int(item.get("max"))) for item in folded]

    @cached_property
    def _may_be_shaded(self) -> bool:
        return any(self.part.root.find(f"{{*}}{name}") is not None for name in ("tableParts", "conditionalFormatting"))

    def _cell(self, row: int, column: int, element: Any) -> Cell:
        style = self.book.styles[int(element.get("s", 0))] if self.book.styles else CellStyle()
        kind, text, number = element.get("t", "n"), element.findtext("{*}v") or "", None
        if kind == "inlineStr":
            text = "".join(map(_text, element.iterfind("{*}is")))
        elif text and kind == "s":
            text = self.book.strings[int(text)]
        elif text and kind == "b":
            text = "TRUE" if text in TRUE else "FALSE"
        elif text and kind == "n":
            text = shown_number(number := float(text), style.number_format, self.book.first_day)
        return Cell(row, column, text, style, number, element.find("{*}f") is not None)


def numbered_rows(root: Any) -> Iterator[tuple[int, Any]]:
    """A row or a cell that does not give its place follows the one before it."""
    number = -1
    for row in root.iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r", number + 2)) - 1
        yield number, row


def numbered_cells(row: Any) -> Iterator[tuple[int, Any]]:
    column = -1
    for cell in row.iterfind("{*}c"):
        column = xl_cell_to_rowcol(cell.get("r"))[1] if cell.get("r") else column + 1
        yield column, cell


def _is_folded(element: Any, size: str) -> bool:
    return element.get("hidden") in TRUE or float(element.get(size, 1)) == 0


def _text(element: Any) -> str:
    text = "".join(item.text or "" for path in ("{*}t", "{*}r/{*}t") for item in element.iterfind(path))
    return ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)
