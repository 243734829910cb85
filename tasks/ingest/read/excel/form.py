"""Find the cells of an XLSX that wait for a bidder's answer."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from xlsxwriter.utility import xl_rowcol_to_cell

from vouched.schemas.answer_cells import EmptyField
from vouched.tasks.ingest.read.common.form_tables import TableCell, fields_in_table
from vouched.tasks.ingest.read.excel.cell_styles import CURRENCY
from vouched.tasks.ingest.read.excel.workbook import Area, Cell, Sheet, Workbook, areas_in
from vouched.tasks.text.cleaning import clean

MOST_COLUMNS, MOST_ROWS = 40, 3_000
"""Questions are looked for only within these."""
UNKNOWN_LIST = ("the list's entries",)


def fields_in_xlsx(data: bytes) -> list[EmptyField]:
    return [field for sheet in Workbook(data).sheets for field in fields_in_table(list(_rows(sheet)))]


def _rows(sheet: Sheet) -> Iterator[list[TableCell]]:
    """With the empty cells that the file leaves out, and without those that are hidden or merged into another."""
    columns = (column for row in sheet.rows.values() for column in row if column < MOST_COLUMNS)
    width, rules = max(columns, default=0) + 1, list(_validations(sheet))
    has_formulas = any(cell.is_formula for row in sheet.rows.values() for cell in row.values())
    for number in sorted(sheet.rows)[:MOST_ROWS]:
        merged = [area for area in sheet.merged if area.top <= number <= area.bottom]
        own_rules = [(area, rule) for area, rule in rules if area.top <= number <= area.bottom]
        row = []
        for column in range(width):
            cell = sheet.rows[number].get(column) or Cell(number, column, "")
            if sheet.shows(cell) and not any(it.holds(number, column) and it[:2] != cell[:2] for it in merged):
                rule = next((rule for area, rule in own_rules if area.holds(number, column)), None)
                row.append(_validated(_table_cell(sheet, cell, has_formulas), rule))
        yield row


def _table_cell(sheet: Sheet, cell: Cell, has_formulas: bool) -> TableCell:
    return TableCell(
        address=f"{sheet.name}!{xl_rowcol_to_cell(cell.row, cell.column)}",
        column=cell.column,
        text=clean(cell.text),
        is_bold=cell.style.is_bold,
        is_boxed=cell.style.is_boxed,
        is_formula=cell.is_formula,
        is_money=bool(CURRENCY.search(cell.style.number_format.replace("[$", "["))),
        may_be_summed=has_formulas,
    )


def _validations(sheet: Sheet) -> Iterator[tuple[Area, Any]]:
    """Excel keeps those that refer to another sheet in an extension, with the area as an element."""
    for rule in sheet.part.root.iter("{*}dataValidation"):
        yield from ((area, rule) for area in areas_in(rule.get("sqref") or rule.findtext("{*}sqref") or ""))


def _validated(cell: TableCell, rule: Any) -> TableCell:
    if rule is None or (kind := rule.get("type", "none")) == "none":
        return cell
    bounds = ["".join(item.itertext()).strip() for item in rule if "formula" in item.tag] or [""]
    if kind == "textLength":
        operator = rule.get("operator", "between")
        bound = bounds[-1] if operator == "between" else bounds[0] * operator.startswith("less")
        most = int(bound) - (operator == "lessThan") if bound.isdigit() else None
        return replace(cell, is_boxed=True, most_characters=most)
    options = (_listed(bounds[0]) or UNKNOWN_LIST) if kind == "list" else ()
    return replace(cell, is_boxed=True, refuses_text=True, options=options)


def _listed(formula: str) -> tuple[str, ...]:
    """Only a list that is written out in the rule. One that is kept in cells is as a rule on a hidden sheet."""
    return tuple(filter(None, map(clean, formula.strip('"').split(",")))) if formula.startswith('"') else ()
