"""The compliance matrix as a spreadsheet, with columns for the bid team and whatever it has typed into them."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook

from vouched.schemas.analyses import Obligation, Placed, Survey
from vouched.schemas.team_entries import Entry, TeamEntries, TeamRow

PLACE = {"Section": 34, "Document": 26, "Page": 7}
OWN_COLUMNS = {
    "obligations": {"Id": 11, "Kind": 12, "Obligation": 90, **PLACE, "Superseded": 16, "In the draft": 28},
    "dates": {"Date": 12, "Kind": 12, "Superseded": 13, "Text": 90, **PLACE},
    "terms": {"Kind": 12, "Value": 18, "Text": 90, **PLACE},
}
"""The columns that Vouched fills in, with their widths, by table."""
KEYS = {"obligations": ("Id", "Obligation"), "dates": ("Date", "Kind", "Text"), "terms": ("Kind", "Value", "Text")}
"""The columns by which a table's header is known."""
FOR_THE_TEAM = ["Comply?", "Where answered", "Owner"]
TEAM_WIDTH = 20
GONE = "no longer found"
CARRIED_FROM, MOST_CARRIED = "Carried from", 28
"""A property of the file, which has room for that many hashes."""


def render_matrix(survey: Survey, answered: Mapping[str, str], team: TeamEntries) -> bytes:
    """`answered` has where the draft answers each obligation, by its id."""
    obligations = sorted(survey.obligations, key=lambda item: item.is_superseded)
    asked = [_obligation(item, answered) for item in obligations if not item.is_standard_term]
    standard = [_obligation(item, answered) for item in obligations if item.is_standard_term]
    dates = [
        _row("dates", str(item.date), item.kind, "yes" * item.is_superseded, *_placed(item)) for item in survey.dates
    ]
    terms = [_row("terms", item.kind, item.value, *_placed(item)) for item in survey.terms]
    left_over = _carry_over(team.rows, [*asked, *standard, *dates, *terms])
    sheets = {
        "Obligations": ("obligations", asked + left_over["obligations"]),
        **({"Standard terms": ("obligations", standard)} if standard else {}),
        "Dates": ("dates", dates + left_over["dates"]),
        "Amounts, limits, criteria": ("terms", terms + left_over["terms"]),
    }
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        for name, (table, rows) in sheets.items():
            theirs = [*FOR_THE_TEAM * (table == "obligations"), *team.columns.get(table, [])]
            _table(book, name, OWN_COLUMNS[table] | dict.fromkeys(theirs, TEAM_WIDTH), rows)
        for name, cells in team.sheets.items():
            while name.lower() in (sheet.name.lower() for sheet in book.worksheets()):
                name = f"_{name[:30]}"
            sheet = book.add_worksheet(name)
            for (row, column), entry in cells.items():
                _write(book, sheet, row, column, entry, {})
        if team.carried_from:
            book.set_custom_property(CARRIED_FROM, " ".join(team.carried_from[-MOST_CARRIED:]))
    return file.getvalue()


def _obligation(item: Obligation, answered: Mapping[str, str]) -> TeamRow:
    superseded, where = "yes" * item.is_superseded, answered.get(item.obligation_id, "")
    return _row("obligations", item.obligation_id, item.kind, *_placed(item), superseded, where)


def _placed(item: Placed) -> list[str]:
    return [item.source.text, item.section, item.source.document, str(item.source.page or "")]


def _row(table: str, *texts: str) -> TeamRow:
    return TeamRow(table, dict(zip(OWN_COLUMNS[table], texts, strict=True)), {})


def _carry_over(typed: list[TeamRow], rows: list[TeamRow]) -> dict[str, list[TeamRow]]:
    """Gives each row its entries, and returns by table the team's rows that have no such place.

    Up to 0.3.0 an id was a row's position, so an obligation whose id is unknown is looked for by its text.
    """
    by_key, left_over = {row.key: row for row in rows}, {table: list[TeamRow]() for table in OWN_COLUMNS}
    by_text = {row.own["Obligation"]: row for row in reversed(rows) if row.table == "obligations"}
    for old in typed:
        new = by_key.get(old.key) or by_text.get(old.own.get("Obligation", ""))
        if new and not new.entries and not old.is_the_teams_own:
            new.entries = old.entries
        else:
            status = {} if old.is_the_teams_own else {"Superseded": GONE, "In the draft": ""}
            left_over[old.table].append(TeamRow(old.table, old.own | status, old.entries))
    return left_over


def _table(book: Workbook, name: str, widths: Mapping[str, int], rows: list[TeamRow]) -> None:
    sheet, wrapped = book.add_worksheet(name), {"text_wrap": True, "valign": "top"}
    for column, (header, width) in enumerate(widths.items()):
        sheet.set_column(column, column, width, book.add_format(wrapped))
        _write(book, sheet, 0, column, Entry(header), {"bold": True, "bottom": 1})
    for number, row in enumerate(rows, 1):
        is_outdated = row.own.get("Superseded")
        for column, header in enumerate(widths):
            if header in row.entries:
                _write(book, sheet, number, column, row.entries[header], wrapped)
            elif header in OWN_COLUMNS[row.table] and (text := row.own.get(header)):
                entry = Entry(text, int(text) if header == "Page" and text.isdecimal() else None)
                struck = {"font_color": "#666666", "font_strikeout": header in ("Obligation", "Text")}
                _write(book, sheet, number, column, entry, wrapped | struck if is_outdated else wrapped)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(widths) - 1)


def _write(book: Workbook, sheet: Any, row: int, column: int, entry: Entry, look: Mapping[str, object]) -> None:
    if entry.number is None:  # `write` would make a formula or a link of some text.
        sheet.write_string(row, column, entry.text, book.add_format(look))
    else:
        sheet.write_number(row, column, entry.number, book.add_format({**look, "num_format": entry.number_format}))
