"""A tender's zips, spreadsheets, Word forms and scanned pages."""

import sys
import zipfile
from datetime import datetime
from io import BytesIO

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from tests.buyers_forms import RFP, package, questionnaire, read_tender, zipped
from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.read.common.form_tables import TableCell, fields_in_table
from vouched.tasks.ingest.read.excel.cell_styles import shown_number
from vouched.tasks.ingest.read.packages import read_package_bytes
from vouched.tasks.ingest.read.pdf import ocr
from vouched.tasks.understand.tender.survey import survey


def read_zip(data):
    return read_package_bytes(data, "pack.zip", ".zip")


def encrypted(data):
    """Sets the flag of the zip's last file."""
    at = data.rindex(b"PK\x01\x02") + 8
    return data[:at] + b"\x01" + data[at + 1 :]


def test_a_spreadsheet_is_read_as_excel_shows_it():
    (document,) = read_package_bytes(questionnaire(), "q.xlsx", ".xlsx")
    texts = [line.text for line in document.lines]

    assert texts[:2] == ["Security", "Supplier questionnaire"]
    assert texts[2].startswith("Ref | Question | ")
    assert texts[-2:] == ["Facts", "Budget | £90,000 | 2037-06-01 | 12.5%"]
    assert not [text for text in texts if "folded" in text or "secret" in text]
    assert {warning.code for warning in document.warnings} == {"hidden_content", "instruction_override"}


@pytest.mark.parametrize(
    ("number", "number_format", "shown"),
    [
        (2.5, "0.##", "2.5"),
        (0.125, "0.#%", "12.5%"),
        (0.125, "0%", "13%"),
        (1200, '"£"#,##0.00', "£1,200.00"),
        (30, '0 "days"', "30 days"),
        (90000, "[$CHF] #,##0", "90,000 CHF"),
        (240000, '#,##0,"k"', "240,000"),
    ],
)
def test_a_number_keeps_its_decimals_and_its_unit(number, number_format, shown):
    assert shown_number(number, number_format, datetime(1899, 12, 30)) == shown


@pytest.mark.parametrize(("is_zipped", "is_loose"), [(False, True), (True, False), (True, True)])
def test_the_questions_of_a_questionnaire_and_a_form_are_rows_of_the_matrix(tmp_path, is_zipped, is_loose):
    files = package()
    brief = read_tender(tmp_path, ({"pack.zip": zipped(files)} if is_zipped else {}) | (files if is_loose else {}))
    questions = brief.questionnaire.questions

    assert brief.title.endswith("Help Desk Services")
    assert [(item.cell.address, item.cell.wants, str(item.limit)) for item in questions] == [
        ("table 1, row 1, cell 2", "text", ""),
        ("table 1, row 2, cell 2", "text", ""),
        ("table 1, row 3, cell 2", "text", "10 words"),
        ("table 1, row 4, cell 2", "text", ""),
        ("table 1, row 5, cell 2", "price", ""),
        ("table 1, row 6, cell 2", "text", ""),
        ("control 1", "text", ""),
        ("table 2, row 1, cell 1", "text", ""),
        ("Security!D5", "text", "50 words"),
        ("Security!C6", "choice", ""),
        ("Security!D6", "text", "200 characters"),
        ("Security!D7", "text", ""),
        ("Pricing!C2", "price", ""),
    ]
    rows = [item.source.text for item in survey(brief).obligations]
    assert [item.text for item in questions if not any(item.text.partition(" (")[0] in row for row in rows)] == []
    assert not [row for row in rows if row.startswith("Ref | ")]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (["No|Topic|Answer", "1|Incident response|", "2|Backups|Done"], ["1:2"]),
        (["Question|Answer", "Is there parking?|No"], []),
        (["Criterion|Score|Notes", "How good is the method?||"], []),
        (["Question|Evaluator comments", "How good is the method?|"], []),
        (["Ref|Details|Your response|Comments", "A1|Give your opening hours.||"], ["1:2"]),
        (["Name||Phone|"], ["0:1", "0:3"]),
        (["Why you? (200 words)", ""], ["1:0"]),
    ],
)
def test_only_a_cell_that_waits_for_the_bidder_is_an_answer_cell(table, expected):
    rows = [
        [TableCell(f"{number}:{column}", column, text) for column, text in enumerate(row.split("|"))]
        for number, row in enumerate(table)
    ]
    assert [field.cell.address for field in fields_in_table(rows)] == expected


def test_a_zip_gives_its_documents_and_names_what_it_leaves_out():
    junk = {"__MACOSX/._rfp.md": b"\0\5", ".DS_Store": b"\0", "docs/": b"", "docs/~$form.docx": b"\0"}
    files = {"../../annex.md": "An annex.", "more.zip": zipped({"a\\terms.txt": "The terms."}), "docs/rfp.md": RFP}
    documents = read_zip(
        encrypted(
            zipped(junk | files | {"plan.dwg": "x", "notes/ours.md": "Bid low.", "bad.pdf": "x", "prices.pdf": "x"})
        )
    )

    names = ["pack.zip/docs/rfp.md", "pack.zip/annex.md", "pack.zip/more.zip/a/terms.txt"]
    assert [document.lines[0].document for document in documents] == names
    assert [(warning.document[9:], warning.cause[:15]) for warning in documents[0].warnings] == [
        ("bad.pdf", "it is damaged, "),
        ("notes/ours.md", "all of a zip co"),
        ("plan.dwg", ".dwg files are "),
        ("prices.pdf", "it is encrypted"),
    ]


def test_the_users_notes_in_a_zip_are_not_taken_for_the_buyers():
    own = dict.fromkeys(["bid/Our bid notes.txt", "notes.md", "response-outline.md"], "Bid low.")
    documents = read_zip(zipped({"rfp.md": RFP, "Guidance notes.md": "Bid early."} | own))

    assert [document.lines[0].document for document in documents] == ["pack.zip/rfp.md", "pack.zip/Guidance notes.md"]
    assert {warning.document[9:] for warning in documents[0].warnings} == set(own)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Übersicht für Bieter", "cp437"), ("Übersicht", "utf-8"), ("入札説明書と仕様書について", "cp932")],
)
def test_a_name_is_read_in_an_encoding_that_the_zip_does_not_state(name, encoding):
    stand_in = b"x" * len(raw := name.encode(encoding))
    data = zipped({f"{stand_in.decode()}.md": "An annex."}).replace(stand_in, raw)

    assert read_zip(data)[0].lines[0].document == f"pack.zip/{name}.md"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: zipped({f"{number}.md": "a" for number in range(201)}), "limit of 200 files"),
        (lambda: zipped({f"{n}.zip": zipped({f"{m}.md": "a" for m in range(70)}) for n in range(3)}), "200 files"),
        (lambda: zipped({"a.txt": b"a" * 2_000_000}), "a.txt in it unpacks to more than the limit of 200 times"),
        (lambda: zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.md": "a"})})})}), "limit of 3 deep"),
        (lambda: encrypted(zipped({"rfp.pdf": "x"})), "rfp.pdf: it is encrypted"),
        (lambda: zipped({"rfp.md": RFP}, zipfile.ZIP_BZIP2), "a method that is not read"),
        (lambda: zipped({"rfp.md": RFP})[:-30], "it is damaged"),
    ],
)
def test_a_zip_that_cannot_be_used_is_refused_with_the_cause(make, message):
    with pytest.raises(UnreadableDocument) as error:
        read_zip(make())
    assert error.value.message.startswith("pack.zip: ")
    assert message in error.value.message


def test_a_zip_is_refused_by_the_size_that_it_states():
    data = zipped({"a.txt": "a"})
    at = data.rindex(b"PK\x01\x02") + 24
    with pytest.raises(UnreadableDocument) as error:
        read_zip(data[:at] + (101_000_000).to_bytes(4, "little") + data[at + 4 :])
    assert "limit of 100 MB" in error.value.message


def test_without_ocr_the_text_pages_are_read_and_the_scanned_ones_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    ocr._engine.cache_clear()
    canvas = Canvas(file := BytesIO())
    canvas.drawString(72, 700, "The Contractor shall answer calls.")
    for _ in range(2):
        canvas.showPage()
        canvas.drawImage(ImageReader(Image.new("L", (20, 20), 128)), 0, 0, 595, 842)
    canvas.save()

    (document,) = read_package_bytes(file.getvalue(), "rfq.pdf", ".pdf")

    assert [line.text for line in document.lines] == ["The Contractor shall answer calls."]
    assert str(*document.warnings).startswith("rfq.pdf: in pages 2 and 3, the text is a picture, and is left out: ")
