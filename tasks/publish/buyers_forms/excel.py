"""Fill an XLSX in the XML of its answer cells. A library that saved it anew would drop what it does not know."""

import re
from copy import deepcopy
from textwrap import wrap
from typing import Any

from lxml import etree
from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell

from vouched.schemas.answer_cells import SOURCES_HEADER
from vouched.tasks.ingest.read.excel.workbook import Area, Sheet, Workbook, numbered_cells, numbered_rows
from vouched.tasks.publish.buyers_forms.filling import Filling, saved

MOST_CHARACTERS, LAST_COLUMN = 32_767, 16_383
USUAL_WIDTH, SOURCES_WIDTH = 8.43, 70
"""In characters."""
LINE_HEIGHT, MOST_HEIGHT = 15, 409
"""In points."""
SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def filled_xlsx(data: bytes, fillings: list[Filling], *, with_sources: bool) -> bytes:
    book = Workbook(data)
    styles = book.main.related("styles")
    wrapping, changed = _WrappingStyles([part.root for part in styles]), list(styles)
    for sheet in book.sheets:
        own = {
            xl_cell_to_rowcol(address[2]): filling
            for filling in fillings
            if (address := filling.cell.address.rpartition("!"))[0] == sheet.name
        }
        if own:
            editor = _SheetEditor(sheet, wrapping)
            for (row, column), filling in own.items():
                editor.write(row, column, filling.answer)
            if with_sources:
                editor.add_sources(own)
            changed.append(sheet.part)
    return saved(book.main.archive, changed)


class _WrappingStyles:
    """Adds a copy of a cell's style in which text wraps, so that an answer can be read."""

    def __init__(self, roots: list[Any]) -> None:
        self.lists = [styles for root in roots for styles in root.iterfind("{*}cellXfs")]
        self._made: dict[str, str] = {}

    def like(self, number: str) -> str:
        for styles in self.lists if number not in self._made else ():
            style = deepcopy(styles[int(number)])
            if (alignment := style.find("{*}alignment")) is None:
                style.insert(0, alignment := _new(style, "alignment", vertical="top"))
            alignment.set("wrapText", "1")
            style.set("applyAlignment", "1")
            styles.append(style)
            styles.set("count", str(len(styles)))
            self._made[number] = str(len(styles) - 1)
        return self._made.get(number, number)


class _SheetEditor:
    """Writes text into one sheet. It is always a string, so it cannot become a formula."""

    def __init__(self, sheet: Sheet, wrapping: _WrappingStyles) -> None:
        self.sheet, self.root, self.wrapping = sheet, sheet.part.root, wrapping
        self.rows = dict(numbered_rows(self.root))
        used = [
            column for row in sheet.rows.values() for column, cell in row.items() if cell.text or cell.style.is_boxed
        ]
        self.last_used = max([*used, *(area.right for area in sheet.merged)], default=0)

    def write(self, row: int, column: int, paragraphs: list[str], style: str | None = None) -> None:
        if not paragraphs:
            return
        cell = self._cell(row, column)
        cell[:] = [string := _new(cell, "is")]
        cell.set("t", "inlineStr")
        cell.set("s", self.wrapping.like(style or cell.get("s", "0")))
        string.append(text := _new(cell, "t", **{SPACE: "preserve"}))
        # Excel would read "_x0041_" as the letter A.
        text.text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", "\n".join(paragraphs)[:MOST_CHARACTERS])
        self._make_room(row, column, paragraphs)

    def add_sources(self, fillings: dict[tuple[int, int], Filling]) -> None:
        """In a new column, to the right of all that the sheet has."""
        column = max(self.last_used, *(column for _, column in fillings)) + 1
        while not self.sheet.shows_place(min(fillings)[0], column) and column < LAST_COLUMN:
            column += 1
        self._set_width(column)
        by_row: dict[int, list[str]] = {}
        for (row, _), filling in fillings.items():
            by_row[row] = list(dict.fromkeys([*by_row.get(row, []), *filling.sources]))
        top = max((row for row in self.rows if row < min(by_row) and self._is_a_header(row)), default=min(by_row))
        by_row[top] = [SOURCES_HEADER, *by_row.get(top, [])]
        for row, sources in by_row.items():
            self.write(row, column, sources, style="0")
        for dimension in self.root.iterfind("{*}dimension"):
            dimension.set("ref", f"A1:{xl_rowcol_to_cell(max(self.rows), column)}")

    def _is_a_header(self, row: int) -> bool:
        return sum(bool(cell.text) and self.sheet.shows(cell) for cell in self.sheet.rows[row].values()) > 1

    def _cell(self, row: int, column: int) -> Any:
        """One that the file leaves out is made, with the style that it had from its row or its column."""
        element = self.rows[row]
        cells = dict(numbered_cells(element))
        if column not in cells:
            for number, cell in cells.items():
                cell.set("r", xl_rowcol_to_cell(row, number))
            style = element.get("s") or self._column(column).get("style", "0")
            cells[column] = _new(element, "c", r=xl_rowcol_to_cell(row, column), s=style)
            element.insert(sorted(cells).index(column), cells[column])
            element.attrib.pop("spans", None)
        return cells[column]

    def _column(self, column: int) -> Any:
        spans = self.root.iterfind("{*}cols/{*}col")
        return next((it for it in spans if int(it.get("min")) <= column + 1 <= int(it.get("max"))), {})

    def _set_width(self, column: int) -> None:
        """A span of columns that holds it is split."""
        if (spans := self.root.find("{*}cols")) is None:
            self.root.find("{*}sheetData").addprevious(spans := _new(self.root, "cols"))
        number = column + 1
        parts = [_new(spans, "col", min=str(number), max=str(number), width=str(SOURCES_WIDTH), customWidth="1")]
        for span in spans:
            first, last = int(span.get("min")), int(span.get("max"))
            for start, end in ((first, min(last, number - 1)), (max(first, number + 1), last)):
                parts += [_new(spans, "col", **{**span.attrib, "min": str(start), "max": str(end)})] * (start <= end)
        spans[:] = sorted(parts, key=lambda part: int(part.get("min")))

    def _make_room(self, row: int, column: int, paragraphs: list[str]) -> None:
        """A row only ever grows. One with no height of its own was fitted to its other cells, so those count too."""
        element, texts = self.rows[row], {column: paragraphs}
        if not element.get("ht"):
            texts = {at: it.text.splitlines() for at, it in self.sheet.rows[row].items() if it.style.wraps} | texts
        needed = max(self._height_of(row, at, text) for at, text in texts.items())
        if needed > float(element.get("ht", LINE_HEIGHT)):
            element.attrib.update({"ht": str(min(needed, MOST_HEIGHT)), "customHeight": "1"})

    def _height_of(self, row: int, column: int, paragraphs: list[str]) -> int:
        area = next((area for area in self.sheet.merged if area.holds(row, column)), Area(row, column, row, column))
        width = sum(float(self._column(at).get("width", USUAL_WIDTH)) for at in range(area.left, area.right + 1))
        lines = sum(max(1, len(wrap(text, max(1, int(width))))) for text in paragraphs)
        return LINE_HEIGHT * (lines - (area.bottom - area.top))


def _new(beside: Any, name: str, **attributes: str) -> Any:
    """In the namespace of `beside`."""
    return etree.Element(etree.QName(etree.QName(beside).namespace, name), attributes)
