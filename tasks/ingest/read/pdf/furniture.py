"""Remove a PDF's running headers, footers and page numbers."""

import re
from collections import Counter

from vouched.tasks.ingest.read.common.headings import is_heading
from vouched.tasks.ingest.read.pdf.cells import Cell, in_rows

MARGIN = 0.12
PAGE_NUMBER = re.compile(r"(?:page|seite|p\.)?\s*[-–]?\s*\d{1,3}\s*(?:(?:/|of|von)\s*\d{1,3})?\s*[-–]?", re.IGNORECASE)


def without_furniture(pages: list[tuple[list[Cell], float]]) -> list[list[Cell]]:
    """Each page is its cells and its height. The first keeps its header, which may alone have the name."""
    margins = [_in_margins(cells, height) for cells, height in pages]
    seen = Counter(key for rows in margins for key in {_key(row) for row in rows})
    letterhead = "\n".join(cell.text for cells, height in pages[:1] for cell in cells if cell.baseline < height / 5)
    kept = []
    for number, ((cells, height), rows) in enumerate(zip(pages, margins, strict=True)):
        dropped = set()
        for row in rows:
            is_running = seen[_key(row)] >= max(2, (len(pages) - 1) / 2)
            is_running |= number > 0 and all(
                cell.text in letterhead and " " in cell.text and not is_heading(cell.text) for cell in row
            )
            is_only_copy = number == 0 and (row[0].baseline < height / 2 or any("@" in cell.text for cell in row))
            dropped |= {cell for cell in row if PAGE_NUMBER.fullmatch(cell.text) or (is_running and not is_only_copy)}
        kept.append([cell for cell in cells if cell not in dropped])
    return kept


def _in_margins(cells: list[Cell], height: float) -> list[list[Cell]]:
    rows = in_rows(cells)
    return [
        row
        for row in rows[:2] + rows[2:][-2:]
        if not MARGIN * height < row[0].baseline < (1 - MARGIN) * height and row[0].mark_left is None
    ]


def _key(row: list[Cell]) -> tuple[str, int]:
    """The same words at the same height, whatever the page's number. Years count, so two roles' dates differ."""
    return re.sub(r"\b\d{1,3}\b", "#", " ".join(cell.text for cell in row)), round(row[0].baseline / 4)
