"""Read what a bid team has typed into its copies of `matrix.xlsx`, so that the next version can have it too."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from xlsxwriter.utility import xl_col_to_name

from vouched.reports.matrix import CARRIED_FROM, KEYS, OWN_COLUMNS
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.team_entries import Entry, TeamEntries, TeamRow
from vouched.tasks.ingest.read.excel.workbook import Cell, Sheet, Workbook
from vouched.tasks.ingest.read.files import naming, read_bytes
from vouched.tasks.ingest.read.word.package import Part

NOTES = "Notes on cells"


def team_entries(files: Iterable[Path]) -> tuple[TeamEntries, list[str]]:
    """Also returns why a file cannot be read. Where two files differ, the one that was saved last counts.

    A file that has not changed since another was made from it is passed over, so an entry that was deleted stays so.
    """
    books, problems = {}, []
    for file in sorted(files, key=lambda file: file.stat().st_mtime_ns):
        try:
            with naming(file.name):
                book = Workbook(data := read_bytes(file))
                books[hashlib.sha256(data).hexdigest()[:8]] = _carried_from(book), _entries_in(book)
        except UnreadableDocument as error:
            problems.append(error.message)
    merged, taken_up = TeamEntries(carried_from=list(books)), {key for keys, _ in books.values() for key in keys}
    for key, (_, entries) in books.items():
        if key not in taken_up:
            merged.take_up(entries)
    return merged, problems


def _carried_from(book: Workbook) -> list[str]:
    properties = (item for part in Part(book.main.archive).related("custom-properties") for item in part.root)
    return [key for item in properties if item.get("name") == CARRIED_FROM for key in "".join(item.itertext()).split()]


def _entries_in(book: Workbook) -> TeamEntries:
    """Hidden and filtered rows count. A sheet is known by its header, so it may have been renamed."""
    found = TeamEntries()
    for sheet in book.sheets:
        texts = {number: {cell.text.strip() for cell in row.values()} for number, row in sheet.rows.items()}
        headers = ((number, table) for number in texts for table, key in KEYS.items() if texts[number] >= set(key))
        if header := next(headers, None):
            _read_table(sheet, *header, found)
        elif cells := {cell[:2]: _entry(cell) for row in sheet.rows.values() for cell in row.values() if cell.text}:
            found.sheets[sheet.name] = cells
    return found


def _read_table(sheet: Sheet, header: int, table: str, found: TeamEntries) -> None:
    names: dict[int, str] = {}
    for column in sorted({column for row in sheet.rows.values() for column, cell in row.items() if cell.text}):
        name = cell.text.strip() if (cell := sheet.rows[header].get(column)) else ""
        is_usable = name and name not in names.values()
        names[column] = name if is_usable else f"{name or 'Column'} {xl_col_to_name(column)}"
    theirs = [name for name in names.values() if name not in OWN_COLUMNS[table]]
    found.add_columns(table, theirs)
    for number, row in sheet.rows.items():
        cells = {names[column]: _entry(cell) for column, cell in row.items() if cell.text and number != header}
        entries = {name: entry for name, entry in cells.items() if name in theirs}
        if notes := [text for (at, _), text in sheet.notes.items() if at == number]:
            entries[NOTES] = Entry("\n".join([*([entries[NOTES].text] if NOTES in entries else []), *notes]))
            found.add_columns(table, [NOTES])
        own = {name: entry.text for name, entry in cells.items() if name not in theirs}
        item = TeamRow(table, own, entries)
        if entries or (own and item.is_the_teams_own):
            found.rows.append(item)


def _entry(cell: Cell) -> Entry:
    return Entry(cell.text, cell.number, cell.style.number_format)
