"""Set tables as tables, and run together the short lines that a narrow column left one under another."""

import re
from itertools import groupby

from vouched.schemas.documents import Line
from vouched.schemas.sheets import Row
from vouched.tasks.ingest.read.common.headings import is_table_header
from vouched.tasks.text.spans import DOT, Spans, between, joined, text_of
from vouched.tasks.understand.cv.heading_parts import DATES

CELL_BREAK = " | "
WORD = re.compile(r"\w\S*")
MOST_COLUMNS = 8
LONGEST_ITEM, LONGEST_DETAIL = 4, 8
"""In words."""


def with_tables(rows: list[Row]) -> list[Row]:
    """Lines with as many cells are a table. Among uneven ones, two may match by chance, so it takes three."""
    result: list[Row] = []
    for has_cells, run in groupby(rows, lambda row: row.kind == "text" and CELL_BREAK in row.text):
        alike = [list(group) for _, group in groupby(run, lambda row: row.text.count(CELL_BREAK))]
        for group in alike:
            if has_cells and len(group) >= (2 if len(alike) == 1 else 3) and len(_cells(group[0])) <= MOST_COLUMNS:
                first = _bold(group[0]) if is_table_header(Line(text=group[0].text, kind="row")) else group[0]
                result += (Row(kind="table", spans=(), cells=_cells(row)) for row in (first, *group[1:]))
            else:
                result += group
    return result


def as_one_list(rows: list[Row]) -> list[Row]:
    """A section that has nothing but a few words to a line or a cell becomes one paragraph."""
    items = [cell for row in rows if row.kind == "text" for cell in _cells(row)]
    are_bare = all(
        len(text.split()) <= LONGEST_ITEM and not re.search(r"[:,](?: |$)|\.$", text) for text in map(text_of, items)
    )
    if len(rows) < 2 or not are_bare or any(row.kind != "text" or row.spans[0].bold for row in rows):
        return rows
    return [Row(kind="text", spans=joined(items))]


def with_details_beside_their_lead(rows: list[Row]) -> list[Row]:
    """A line in bold, such as a certificate's name, takes the short lines under it into its own, and a date aside."""
    result: list[Row] = []
    is_open = False
    for row in rows:
        is_plain = row.kind == "text" and not row.aside and CELL_BREAK not in row.text
        is_short = len(WORD.findall(row.text)) <= LONGEST_DETAIL and not row.text.endswith((".", ":"))
        if not (is_open and is_plain and is_short and not row.spans[0].bold):
            result.append(row)
            is_label = row.text.endswith(":") and len(WORD.findall(row.text)) <= LONGEST_ITEM
            is_open = is_plain and (is_label or all(span.bold for span in row.spans))
        elif re.fullmatch(DATES, row.text, re.IGNORECASE) and not result[-1].aside:
            result[-1] = result[-1].having(aside=row.text)
        else:
            separator = " " if text_of(result[-1].spans).endswith(":") else DOT
            result[-1] = result[-1].having(spans=joined([result[-1].spans, row.spans], separator))
    return result


def with_dates_cell_aside(row: Row) -> Row:
    """For a line outside any table that is some words and a date, such as a talk or a prize."""
    if row.kind == "text" and not row.aside and len(cells := _cells(row)) == 2:
        for words, dates in (cells, cells[::-1]):
            if re.fullmatch(DATES, text_of(dates), re.IGNORECASE) and not dates[0].url:
                return row.having(spans=words, aside=text_of(dates))
    return row


def _cells(row: Row) -> tuple[Spans, ...]:
    cells, at = [], 0
    for text in text_of(row.spans).split(CELL_BREAK):
        cells.append(between(row.spans, at, at + len(text)))
        at += len(text) + len(CELL_BREAK)
    return tuple(cells)


def _bold(row: Row) -> Row:
    return row.having(spans=tuple(span.having(bold=True) for span in row.spans))
