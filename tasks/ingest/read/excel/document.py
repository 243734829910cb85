"""Read an XLSX as lines: a heading for each sheet, and a line for each row."""

from vouched.schemas.documents import Line
from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.excel.workbook import Cell, Workbook
from vouched.tasks.text.cleaning import clean

LONGEST_HEADING = 12
"""In words."""


def read_xlsx(data: bytes) -> Extracted:
    found, raw = Extracted(), list[str]()
    for sheet in Workbook(data).sheets:
        found.asides += sheet.notes.values()
        lines = []
        for row in sheet.rows.values():
            filled = [cell for cell in row.values() if clean(cell.text)]
            found.invisible += (cell.text for cell in filled if not sheet.shows(cell))
            if shown := list(filter(sheet.shows, filled)):
                lines.append(_line(shown))
                raw += (cell.text for cell in shown)
        if lines and clean(sheet.name):
            lines.insert(0, Line(text=clean(sheet.name), kind="heading", level=2))
        found.lines += lines
    found.raw = "\n".join(raw)
    return found


def _line(cells: list[Cell]) -> Line:
    text = " | ".join(clean(cell.text) for cell in cells)
    if len(cells) > 1:
        return Line(text=text, kind="row")
    if cells[0].style.is_bold and len(text.split()) <= LONGEST_HEADING and not text.endswith((".", "?", ":")):
        return Line(text=text, kind="heading", level=3)
    return Line(text=text)
