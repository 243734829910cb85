"""The compliance matrix as a spreadsheet, with empty columns for the bid team."""

from collections.abc import Mapping
from io import BytesIO

from xlsxwriter import Workbook

from vouched.schemas.analyses import Placed, Survey

Cell = str | int | None
PLACE = {"Section": 34, "Document": 26, "Page": 7}
FOR_THE_TEAM = {"Comply?": 11, "Where answered": 20, "Owner": 14}


def render_matrix(survey: Survey, answered: Mapping[str, str] | None = None) -> bytes:
    """`answered` has where the draft answers each obligation, by its id."""
    file = BytesIO()

    with Workbook(file, {"in_memory": True}) as book:
        _sheet(
            book,
            "Obligations",
            {"Id": 10, "Kind": 12, "Obligation": 90, **PLACE, "In the draft": 28, **FOR_THE_TEAM},
            [
                [item.obligation_id, item.kind, *_placed(item), (answered or {}).get(item.obligation_id)]
                for item in survey.obligations
            ],
        )
        _sheet(
            book,
            "Dates",
            {"Date": 12, "Kind": 12, "Superseded": 13, "Text": 90, **PLACE},
            [
                [str(item.date), item.kind, "yes" if item.is_superseded else None, *_placed(item)]
                for item in survey.dates
            ],
        )
        _sheet(
            book,
            "Amounts, limits, criteria",
            {"Kind": 12, "Value": 18, "Text": 90, **PLACE},
            [[item.kind, item.value, *_placed(item)] for item in survey.terms],
        )
    return file.getvalue()


def _placed(item: Placed) -> list[Cell]:
    return [item.source.text, item.section, item.source.document, item.source.page]


def _sheet(book: Workbook, name: str, widths: dict[str, int], rows: list[list[Cell]]) -> None:
    sheet, wrapped = book.add_worksheet(name), book.add_format({"text_wrap": True, "valign": "top"})
    for column, width in enumerate(widths.values()):
        sheet.set_column(column, column, width, wrapped)
    sheet.write_row(0, 0, list(widths), book.add_format({"bold": True, "bottom": 1}))
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row):
            if isinstance(cell, str):  # `write` would make a formula or a link of some text.
                sheet.write_string(number, column, cell)
            elif cell is not None:
                sheet.write_number(number, column, cell)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(widths) - 1)
