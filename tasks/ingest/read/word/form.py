"""Find the table cells and content controls of a DOCX that wait for a bidder's answer."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from docx.oxml.ns import qn

from vouched.schemas.answer_cells import EmptyField
from vouched.tasks.ingest.read.common.form_tables import TableCell, field_at, fields_in_table
from vouched.tasks.ingest.read.word.document import MAX_UNPACKED_MEGABYTES
from vouched.tasks.ingest.read.word.package import main_part
from vouched.tasks.ingest.read.word.visibility import WordStyles, find, is_on
from vouched.tasks.text.cleaning import clean

SHOWN = "[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback'])]"
IS_A_PROMPT = "ancestor::w:sdt[w:sdtPr/w:showingPlcHdr]"
ROWS, CELLS = "w:tr | w:sdt/w:sdtContent/w:tr", "w:tc | w:sdt/w:sdtContent/w:tc"
LAST_TEXT = "w:p[normalize-space()][1]"
TICK_BOXES = ".//w:sdtPr/*[local-name()='checkbox'] | .//w:checkBox"


def fields_in_docx(data: bytes) -> list[EmptyField]:
    main = main_part(data, "DOCX", MAX_UNPACKED_MEGABYTES)
    styles = WordStyles([part.root for part in main.related("styles")], [main.root])
    places = addresses(main.root)
    address_of = {element: address for address, element in places.items()}

    def formatting(run: Any) -> dict[str, str]:
        return styles.of_run(run, find(run, "ancestor::w:p[1]")[0])

    def text_of(runs: list[Any]) -> str:
        by_paragraph: dict[Any, str] = {}
        for run in runs:
            (paragraph,) = find(run, "ancestor::w:p[1]")
            if not styles.is_hidden(formatting(run), paragraph):
                by_paragraph[paragraph] = by_paragraph.get(paragraph, "") + run.text
        return clean(" ".join(by_paragraph.values()))

    def row_of(row: Any) -> Iterator[TableCell]:
        column = int(next(iter(find(row, "w:trPr/w:gridBefore/@w:val")), 0))
        for cell in find(row, CELLS):
            runs = _own_runs(cell)
            if not find(cell, "w:tcPr/w:vMerge[not(@w:val='restart')] | w:tbl"):
                is_bold = bool(runs) and all(is_on(formatting(run), "b") for run in runs)
                yield _with_control(TableCell(address_of[cell], column, text_of(runs), is_bold), cell)
            column += int(next(iter(find(cell, "w:tcPr/w:gridSpan/@w:val")), 1))

    found = []
    for table in find(main.root, f".//w:tbl{SHOWN}"):
        rows = [list(row_of(row)) for row in find(table, ROWS)]
        if [len(row) for row in rows] == [1] and rows[0][0].is_empty:  # A box under its question.
            question = text_of([run for it in find(table, f"preceding-sibling::{LAST_TEXT}") for run in _own_runs(it)])
            found += [field_at(rows[0][0], (question,))] * bool(question)
        else:
            found += fields_in_table(rows)
    taken = {places[field.cell.address] for field in found}
    for control in find(main.root, f".//w:sdt[not(.//w:sdt or w:sdtPr/w:docPartObj)]{SHOWN}"):
        cell = _with_control(TableCell(address_of[control], 0, text_of(_own_runs(control))), control)
        is_in_a_field = not taken.isdisjoint([*control.iterancestors(), *control.iter(qn("w:tc"))])
        is_a_tick_box = bool(find(control, TICK_BOXES))
        if cell.is_empty and not (is_in_a_field or is_a_tick_box) and (question := _label_of(control, text_of)):
            found.append(field_at(cell, (question,)))
    order = {element: at for at, element in enumerate(main.root.iter(qn("w:tc"), qn("w:sdt")))}
    return sorted(found, key=lambda field: order[places[field.cell.address]])


def addresses(root: Any) -> dict[str, Any]:
    """Every table cell and content control of the body, by its address."""
    cells = {
        f"table {table_number}, row {row_number}, cell {number}": cell
        for table_number, table in enumerate(root.iter(qn("w:tbl")), 1)
        for row_number, row in enumerate(find(table, ROWS), 1)
        for number, cell in enumerate(find(row, CELLS), 1)
    }
    return cells | {f"control {number}": control for number, control in enumerate(root.iter(qn("w:sdt")), 1)}


def _own_runs(element: Any) -> list[Any]:
    """Without the prompts of empty content controls."""
    return find(element, f".//w:r{SHOWN}[not({IS_A_PROMPT})]")


def _with_control(cell: TableCell, element: Any) -> TableCell:
    """With what a list, a date picker or a tick box in it allows."""
    options = tuple(map(clean, find(element, ".//w:listItem[@w:value!='']/@w:displayText | .//w:listEntry/@w:val")))
    refuses_text = bool(options or find(element, f".//w:sdtPr/w:date | .//w:sdtPr/w:picture | {TICK_BOXES}"))
    return replace(cell, options=options, refuses_text=refuses_text)


def _label_of(control: Any, text_of: Callable[[list[Any]], str]) -> str:
    """The words before it in its paragraph, back to the last control, or else the paragraph above."""
    before = []
    for sibling in control.itersiblings(preceding=True) if control.getparent().tag == qn("w:p") else ():
        if sibling.tag == qn("w:sdt"):
            break
        before += reversed(list(sibling.iter(qn("w:r"))))
    above = find(control, f"preceding::{LAST_TEXT}[not(.//w:sdt)]")
    return text_of(before[::-1]) or text_of([run for paragraph in above for run in _own_runs(paragraph)])
