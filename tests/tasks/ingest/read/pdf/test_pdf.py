import sys
from importlib.util import find_spec
from io import BytesIO

import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader

from tests.pdfs import HEIGHT, WIDTH, Pdf
from tests.samples import applicant_from, codes, texts, write_files
from tests.written import unchanged_cv
from vouched.reports.markdown import render_markdown
from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.ingest.read.files import read_document
from vouched.tasks.ingest.read.pdf import ocr
from vouched.tasks.understand.cv.roles import find_roles


def read(folder, pdf):
    return read_document(write_files(folder, {"a.pdf": pdf.bytes()}), "a.pdf")


def roles(folder, pdf):
    found = find_roles(applicant_from(folder, pdf.bytes(), "cv.pdf"))
    return [(role.title, role.organisation, role.dates, [line.text for line in role.body]) for role in found]


@pytest.mark.parametrize("row_by_row", [False, True])
def test_jobs_beside_a_sidebar_keep_their_own_bullets_and_dates(tmp_path, row_by_row):
    sidebar = ["SKILLS", "Baking", "Icing", "Costing", "Rotas", "Hygiene", "Ordering", "Latte art"]
    main = ["EXPERIENCE", "Head Baker, Crumb Ltd", "2020 – 2024", "• Ran the night shift", "• Cut waste by 9%"]
    main += ["Baker, Loaf Inc", "2016 – 2020", "• Shaped loaves"]
    pdf = Pdf().text(40, 50, "Bo Lind", size=20)
    cells = [(x, 100 + 15 * number, row) for x, rows in ((40, sidebar), (200, main)) for number, row in enumerate(rows)]
    for x, y, row in sorted(cells, key=lambda cell: cell[1]) if row_by_row else cells:
        pdf.text(x, y, row, bold=row.isupper())

    assert roles(tmp_path, pdf) == [
        ("Head Baker", "Crumb Ltd", "2020 – 2024", ["Ran the night shift", "Cut waste by 9%"]),
        ("Baker", "Loaf Inc", "2016 – 2020", ["Shaped loaves"]),
    ]


def test_a_heading_in_the_bullets_font_is_not_glued_to_the_longest_bullet(tmp_path):
    """As in a scan, where all text has one size and weight."""
    bullet = "Ran the efficient offline titration workflow for 90 samples a day"
    pdf = Pdf().text(60, 50, "Bo Lind", size=20).text(60, 90, "Experience", "Technician, Ferrow", f"• {bullet}")
    pdf.text(470, 103, "2021-2025").text(60, 132, "Lab Assistant, Minster", "• Logged readings")
    pdf.text(470, 132, "2018-2021")

    assert roles(tmp_path, pdf) == [
        ("Technician", "Ferrow", "2021-2025", [bullet]),
        ("Lab Assistant", "Minster", "2018-2021", ["Logged readings"]),
    ]


def test_dates_in_a_margin_stay_with_their_role(tmp_path):
    pdf = Pdf().text(40, 50, "Bo Lind", size=20).text(40, 90, "Experience", bold=True)
    for y, title, dates in ((110, "Head Baker, Crumb Ltd", "2020 – 2024"), (170, "Baker, Loaf Inc", "2016 – 2020")):
        pdf.text(40, y, title, "• Baked bread", "• Ordered flour").text(480, y, "Akron, OH", dates)

    assert roles(tmp_path, pdf) == [
        ("Head Baker", "Crumb Ltd", "2020 – 2024", ["Baked bread", "Ordered flour"]),
        ("Baker", "Loaf Inc", "2016 – 2020", ["Baked bread", "Ordered flour"]),
    ]


def test_dates_and_headings_that_wrap_in_a_left_margin_are_one_label(tmp_path):
    pdf = Pdf().text(40, 50, "Bo Lind", size=20).text(40, 100, "Work", "Experience")
    pdf.text(140, 100, "Crumb Ltd, 2020 – 2024", "Head Baker", "• Baked bread")
    pdf.text(40, 160, "May 2016 to Aug", "2020").text(140, 160, "Loaf Inc", "Baker", "• Shaped loaves")
    assert roles(tmp_path, pdf) == [
        ("Head Baker", "Crumb Ltd", "2020 – 2024", ["Baked bread"]),
        ("Baker", "Loaf Inc", "May 2016 to Aug 2020", ["Shaped loaves"]),
    ]


def test_wrapped_bullets_are_rejoined_and_hyphenation_is_undone(tmp_path):
    pdf = Pdf().text(40, 100, "• Trained the whole bakery team until each of them was certi-")
    pdf.text(
        46.3, 113, "fied, and then set up a rota that kept all of the ovens cross-", "trained and busy in", "Akron."
    )
    assert texts(read(tmp_path, pdf)) == [
        "Trained the whole bakery team until each of them was certified, and then set up a rota that kept all of "
        "the ovens cross-trained and busy in Akron."
    ]


def test_a_table_is_kept_as_rows(tmp_path):
    pdf = Pdf()
    for number, row in enumerate([("Language", "Spoken", "Written"), ("French", "C1", "B2"), ("Dutch", "A2", "A1")]):
        for column, cell in enumerate(row):
            pdf.text(40 + 150 * column, 200 + 15 * number, cell)
    assert texts(read(tmp_path, pdf)) == ["Language | Spoken | Written", "French | C1 | B2", "Dutch | A2 | A1"]


def test_running_headers_and_page_numbers_are_dropped_after_the_first_page(tmp_path):
    pdf = Pdf()
    for number in (1, 2, 3):
        pdf.text(40, 30, "Bo Lind, baker").text(40, 300, f"Body {number}").text(280, 780, f"Page {number} of 3").page()
    assert [(line.text, line.page) for line in read(tmp_path, pdf).lines] == [
        ("Bo Lind, baker", 1),
        *((f"Body {number}", number) for number in (1, 2, 3)),
    ]


def test_a_link_on_a_word_reaches_the_written_cv(tmp_path):
    pdf = Pdf().text(40, 50, "Bo Lind", size=20).text(40, 80, "Code on GitHub and elsewhere")
    pdf.canvas.linkURL("https://example.com/bo", (80, HEIGHT - 83, 112, HEIGHT - 71))
    cv = unchanged_cv(OriginalCv(applicant_from(tmp_path, pdf.bytes(), "cv.pdf")))
    assert "Code on [GitHub](https://example.com/bo) and elsewhere" in render_markdown(cv)


SECRET = "Director at Globex"


@pytest.mark.parametrize(
    "hide",
    [
        lambda pdf: pdf.text(40, 200, SECRET, colour="white"),
        lambda pdf: pdf.text(40, 200, SECRET, colour="#f6f6f6"),
        lambda pdf: pdf.box(30, 180, 300, 40, "navy").text(40, 200, SECRET, colour="navy"),
        lambda pdf: pdf.text(40, 200, SECRET, size=1),
        lambda pdf: pdf.text(-400, 200, SECRET),
        lambda pdf: pdf.text(40, 200, SECRET, mode=3),
        lambda pdf: pdf.text(40, 200, SECRET).box(30, 180, 300, 40, "white"),
    ],
    ids=["white", "nearly white", "dark on dark", "tiny", "off the page", "not painted", "covered"],
)
def test_hidden_text_is_flagged_and_is_no_line(tmp_path, hide):
    document = read(tmp_path, hide(Pdf().text(40, 100, "Baker at Crumb")))
    assert (texts(document), codes(document)) == (["Baker at Crumb"], ["hidden_content"])


def test_white_text_on_a_dark_sidebar_is_ordinary_text(tmp_path):
    document = read(tmp_path, Pdf().box(0, 0, 180, HEIGHT, "navy").text(20, 100, "Sourdough", colour="white"))
    assert (texts(document), codes(document)) == (["Sourdough"], [])


def scan_with_false_text_layer():
    original = Pdf().text(40, 60, "Bo Lind", size=22).text(40, 100, "Head Baker at Crumb since 2020", size=13).bytes()
    with pypdfium2.PdfDocument(original) as document:
        picture = BytesIO()
        document[0].render(scale=2).to_pil().save(picture, "PNG")
    pdf = Pdf()
    pdf.canvas.drawImage(ImageReader(picture), 0, 0, WIDTH, HEIGHT)
    return pdf.text(40, 100, SECRET, mode=3)


@pytest.mark.skipif(not find_spec("rapidocr"), reason="needs the ocr extra")
def test_a_scan_is_read_from_its_picture(tmp_path):
    document = read(tmp_path, scan_with_false_text_layer())
    assert (texts(document), codes(document)) == (["Bo Lind", "Head Baker at Crumb since 2020"], ["ocr"])


def test_a_scan_without_the_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    ocr._engine.cache_clear()
    with pytest.raises(UnreadableDocument) as error:
        read(tmp_path, scan_with_false_text_layer())
    assert "a.pdf: page 1 is a scan" in error.value.message
    assert "pip install '.[ocr]'" in error.value.message
