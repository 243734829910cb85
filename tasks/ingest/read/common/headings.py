"""Recognise the headings of sections and tables by their words."""

from vouched.schemas.documents import Line
from vouched.tasks.text.lists import label_of, pattern


def is_heading(text: str) -> bool:
    text = text.strip(" :")
    return len(text) < 50 and any(label_of(name, text, whole=True) for name in ("cv_sections", "brief_sections"))


def is_table_header(line: Line) -> bool:
    cells = line.text.split(" | ")
    return line.kind == "row" and 2 * sum(bool(pattern("column_names").fullmatch(cell)) for cell in cells) > len(cells)
