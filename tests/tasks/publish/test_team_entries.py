"""What a team types into the matrix is in every later version."""

from datetime import date
from pathlib import Path

from typer.testing import CliRunner
from xlsxwriter import Workbook

from tests.buyers_forms import RFP, cells
from tests.samples import write_files
from vouched.cli import app
from vouched.reports.matrix import render_matrix
from vouched.schemas.analyses import Survey
from vouched.schemas.team_entries import TeamEntries
from vouched.tasks.publish.team_entries import team_entries

AMENDMENT = "# Addendum 1\n\nSection 3.2 is deleted.\n"


def analyse(tender, *flags):
    result = CliRunner().invoke(app, ["analyse", str(tender), *map(str, flags)])
    assert result.exit_code == 0, result.output
    return result.output


def rows_of(file, sheet=0):
    header, *rows = cells(file.read_bytes(), sheet).values()
    return [{header[letter]: text for letter, text in row.items()} for row in rows]


def row_with(rows, words):
    (row,) = (row for row in rows if words in row.get("Obligation", ""))
    return row


def save(file, rows):
    """As a team would: sorted another way, under a title, with a filter, a note and a sheet of its own."""
    columns = list(dict.fromkeys(name for row in rows for name in row))
    with Workbook(file, {"strings_to_formulas": False, "default_date_format": "dd/mm/yyyy"}) as book:
        sheet = book.add_worksheet("Obligations")
        sheet.write_row(1, 0, columns)
        for number, row in enumerate(reversed(rows), 2):
            sheet.write_row(number, 0, [row.get(name) for name in columns])
            sheet.set_row(number, options={"hidden": True})
        sheet.write_comment(len(rows) + 1, 0, "Ask the insurer")
        book.add_worksheet("Plan").write("B2", "Review on Friday")


def test_entries_follow_their_obligations_through_an_amendment_and_a_new_version(tmp_path):
    write_files(tmp_path, {"tender/rfp.md": RFP})
    analyse(tmp_path / "tender", "--out", out := tmp_path / "out")
    rows = rows_of(out / "matrix.xlsx")
    row_with(rows, "answer calls").update({"Owner": "Ada", "Due": date(2037, 2, 1), "Status": "=1+1"})
    row_with(rows, "technician").update({"Owner": "Bo", "Id": "OBL-003"})  # An id of version 0.3.0.
    save(out / "matrix.xlsx", [*rows, {"Obligation": "Book the courier"}])
    edited = (out / "matrix.xlsx").read_bytes()

    write_files(tmp_path, {"tender/addendum-1.md": AMENDMENT})
    assert "matrix.v2.xlsx" in analyse(tmp_path / "tender", "--out", out)

    rows = rows_of(out / "matrix.v2.xlsx")
    assert row_with(rows, "answer calls").items() >= {"Owner": "Ada", "Due": "2037-02-01", "Status": "=1+1"}.items()
    assert row_with(rows, "technician").items() >= {"Owner": "Bo", "Superseded": "yes"}.items()
    assert rows[0]["Notes on cells"] == "Ask the insurer"
    assert cells((out / "matrix.v2.xlsx").read_bytes(), -1) == {2: {"B": "Review on Friday"}}
    assert (out / "matrix.xlsx").read_bytes() == edited

    write_files(tmp_path, {"tender/rfp.md": RFP.replace("answer calls", "take emails")})
    analyse(tmp_path / "tender", "--out", out)

    rows = rows_of(out / "matrix.v2.xlsx")
    assert row_with(rows, "answer calls").items() >= {"Owner": "Ada", "Superseded": "no longer found"}.items()
    assert "Owner" not in row_with(rows, "take emails")
    assert row_with(rows, "courier") == {"Obligation": "Book the courier"}


def test_entries_reach_the_new_folder_of_an_amended_tender_and_no_other_tenders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other = RFP.replace("answer calls", "mow lawns").replace("technician", "mower").replace("Cyber", "Garden")
    write_files(tmp_path, {"tender/rfp.md": RFP, "other/rfp.md": other})
    analyse("tender")
    (first,) = Path("analyses").glob("*/matrix.xlsx")
    save(first, [row | {"Owner": "Ada"} for row in rows_of(first)])

    write_files(tmp_path, {"tender/addendum-1.md": AMENDMENT})
    analyse("tender")
    analyse("other")

    later = (rows_of(file) for file in Path("analyses").glob("*/matrix.xlsx") if file != first)
    owners = {"mow" in str(rows): {row.get("Owner") for row in rows} - {None} for rows in later}
    assert owners == {False: {"Ada"}, True: set()}


def test_a_matrix_that_cannot_be_read_is_named_and_kept(tmp_path):
    write_files(tmp_path, {"tender/rfp.md": RFP})
    analyse(tmp_path / "tender", "--out", tmp_path / "out")
    write_files(tmp_path, {"tender/addendum-1.md": AMENDMENT, "out/matrix.xlsx": "Not a spreadsheet"})

    assert "not carried over from matrix.xlsx" in analyse(tmp_path / "tender", "--out", tmp_path / "out")
    assert (tmp_path / "out/matrix.xlsx").read_text() == "Not a spreadsheet"


def test_an_entry_that_was_deleted_stays_so_until_the_older_file_is_saved_again(tmp_path):
    old, new = tmp_path / "matrix.xlsx", tmp_path / "matrix.v2.xlsx"
    save(old, [{"Id": "OBL-1", "Obligation": "Answer calls", "Owner": "Ada"}])
    new.write_bytes(render_matrix(Survey(), {}, TeamEntries(carried_from=team_entries([old])[0].carried_from)))
    assert team_entries([old, new])[0].rows == []

    save(old, [{"Id": "OBL-1", "Obligation": "Answer calls", "Owner": "Bo"}])
    assert [row.entries["Owner"].text for row in team_entries([old, new])[0].rows] == ["Bo"]
