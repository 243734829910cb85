import json
import zipfile
from io import BytesIO

import docx
import pypdfium2
import pytest
from pypdf import PdfReader

from tests.samples import CV, applicant_from, brief_from
from tests.written import documents, unchanged_cv
from vouched.reports.pdf import render_pdf
from vouched.schemas.results import Application
from vouched.schemas.sheets import PageStyle
from vouched.tasks.draft.forms import write_without_model
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.ingest.read.files import read_document
from vouched.tasks.publish.edits.versions import DocumentsOnDisk
from vouched.tasks.publish.files import DocumentFiles
from vouched.tasks.publish.read_back import unreadable_lines
from vouched.tasks.publish.sheet import lay_out

AWKWARD = 'Kept faults <1% with A* in C#, saved $2M, mailed a_b@x.org about <script> and #read("/etc/passwd") @me'
STYLES = ["modern", "classic", "compact"]


def written(folder, cv=CV, drafts=None, **look):
    applicant = applicant_from(folder, cv)
    application = Application(
        **dict.fromkeys(["application_id", "run_id", "arrived_in", "applicant", "brief"], "a"),
        setting="job",
        status="tailored",
        applicant_name=applicant.name,
        organisation="Harbor/Freightways: EU",
        drafts=drafts or write_without_model(applicant, brief_from(folder), ()),
    )
    files = DocumentFiles(DocumentsOnDisk(application, folder / "applications" / "a"), PageStyle(**look))
    files.write_all()
    return files


def pdf_text(file):
    """By another reader than the product's own."""
    return " ".join(" ".join(page.extract_text() for page in PdfReader(file).pages).split())


def with_bullet(text):
    return CV.replace("- Hired an agency", f"- {text}\n- Hired an agency")


def long_cv(roles=6):
    filler = "".join(f"- Tidied the supply room number {n} and sorted the post for the floor.\n" for n in range(6))
    useful = "- Built invoicing in Python and PostgreSQL.\n- Kept a [diary](https://example.com/diary).\n"
    entries = (f"### Engineer, Firm {n}\n{2020 - n} – {2021 - n}\n\n{filler}{useful}\n" for n in range(roles))
    return "# Ada Quill\n\nada@example.com\n\n## Experience\n\n" + "".join(entries)


def test_every_format_is_written_and_named_for_person_and_employer(tmp_path):
    outputs = written(tmp_path).outputs
    names = {file.name: file.download for file in outputs.files}
    assert set(names) == {"resume.json", *(f"{a}.{b}" for a in ("cv", "letter") for b in ("pdf", "docx", "md"))}
    assert names["cv.pdf"] == "Ada Quill - CV - Harbor Freightways EU.pdf"
    assert outputs.notices == outputs.errors == ()


def test_awkward_text_is_intact_in_every_format(tmp_path):
    folder = written(tmp_path, with_bullet(AWKWARD)).folder
    assert AWKWARD in pdf_text(folder / "cv.pdf")
    assert AWKWARD in [paragraph.text for paragraph in docx.Document(folder / "cv.docx").paragraphs]
    assert AWKWARD in [line.text for line in read_document(folder, "cv.md").lines]
    assert AWKWARD in json.loads((folder / "resume.json").read_text())["work"][1]["highlights"]


def test_a_new_headline_and_a_kept_award_are_in_every_format(tmp_path):
    lines = ["# Engineer of billing systems. [{likes}]", "## Experience", "### {Tallow}", "## Awards", "- {chess}"]
    folder = written(tmp_path, drafts=documents(applicant_from(tmp_path), brief_from(tmp_path), lines)).folder
    for name in ("cv.pdf", "cv.docx", "cv.md", "resume.json"):
        text = " ".join(line.text for line in read_document(folder, name).lines)
        assert "Regional chess champion, 2018" in text
        assert "Engineer of billing systems." in text


@pytest.mark.parametrize("style", STYLES)
def test_a_pdf_reads_back_with_the_same_words_in_the_same_order(tmp_path, style):
    words = "Ran workflow verification for the office's efficient, self-certified fjord staff in Łódź and 東京. " * 3
    files = written(tmp_path, with_bullet(words), style=style)
    assert "Ran workflow verification for the office's efficient," in pdf_text(files.folder / "cv.pdf")
    assert files.outputs.notices == files.outputs.errors == ()


def test_a_word_longer_than_a_line_stays_on_the_page(tmp_path):
    files = written(tmp_path, with_bullet("Python " + "abcdefghij" * 30))
    page = pypdfium2.PdfDocument(files.folder / "cv.pdf")[0]
    assert "abcdefghij" * 30 in "".join(page.get_textpage().get_text_bounded().split())


def test_reading_back_finds_a_line_that_is_absent_or_out_of_place(tmp_path):
    sheet = lay_out(unchanged_cv(OriginalCv(applicant_from(tmp_path))), PageStyle())
    *rest, heading, last = sheet.rows
    assert unreadable_lines(sheet, render_pdf(sheet.having(rows=(*rest, heading)))) == [last.text]
    assert unreadable_lines(sheet, render_pdf(sheet.having(rows=(*rest, last, heading)))) == [last.text]


def test_a_missing_glyph_names_the_font_and_leaves_no_old_pdf(tmp_path, monkeypatch):
    import rendercv_fonts
    import typst

    from vouched.reports import pdf

    fonts = typst.Fonts(include_system_fonts=False, font_paths=rendercv_fonts.__path__)
    monkeypatch.setattr(pdf, "_compiler", lambda: typst.Compiler(pdf.TEMPLATE, font_paths=fonts))
    written(tmp_path)
    files = written(tmp_path, with_bullet("Taught Python in กรุงเทพ."))
    error = files.outputs.errors[0]
    assert "cv.pdf was not written" in error
    assert "Install the font Noto Sans Thai" in error
    assert not (files.folder / "cv.pdf").exists()
    assert "กรุงเทพ" in (files.folder / "cv.md").read_text()


def test_the_docx_has_real_headings_lists_and_links(tmp_path):
    document = docx.Document(written(tmp_path).folder / "cv.docx")
    styles = {paragraph.text: paragraph.style.name for paragraph in document.paragraphs}
    assert styles["Ada Quill"] == "Title"
    assert styles["Experience"] == "Heading 1"
    assert styles["Senior Engineer, Tallow Systems\tMarch 2019 – March 2024"] == "Heading 2"
    assert styles["Trained 20 staff on the runbook."] == "List Bullet"
    links = {link.text: link.url for paragraph in document.paragraphs for link in paragraph.hyperlinks}
    assert links["runbook"] == "https://example.com/runbook"
    assert links["ada@example.com"] == "mailto:ada@example.com"


def test_a_placeholder_is_highlighted(tmp_path):
    document = docx.Document(written(tmp_path, with_bullet("Ran Python at [To supply: place].")).folder / "cv.docx")
    runs = [run for paragraph in document.paragraphs for run in paragraph.runs]
    assert [run.text for run in runs if run.font.highlight_color] == ["[To supply: place]"]


def test_only_web_mail_and_phone_links_are_live(tmp_path):
    folder = written(tmp_path, with_bullet("Kept [Python notes](ftp://example.com/notes).")).folder
    pages = PdfReader(folder / "cv.pdf").pages
    schemes = {note["/A"]["/URI"].split(":")[0] for page in pages for note in page["/Annots"]}
    assert schemes == {"https", "mailto"}
    assert b"ftp:" not in zipfile.ZipFile(folder / "cv.docx").read("word/_rels/document.xml.rels")
    assert "ftp:" not in (folder / "resume.json").read_text()


@pytest.mark.parametrize(
    ("place", "paper", "width"),
    [
        ("Leeds", "auto", 595),
        ("Houston, TX", "auto", 612),
        ("Perth, WA, +61 8 5550 1234", "auto", 595),
        ("Houston, TX", "a4", 595),
    ],
)
def test_paper_goes_by_the_address_unless_it_is_given(tmp_path, place, paper, width):
    folder = written(tmp_path, CV.replace("Leeds", place), paper=paper).folder
    for document in ("cv", "letter"):
        assert round(PdfReader(folder / f"{document}.pdf").pages[0].mediabox.width) == width
        assert round(docx.Document(folder / f"{document}.docx").sections[0].page_width.pt) == width


def every_bullet(folder, cv):
    whole = unchanged_cv(OriginalCv(applicant_from(folder, cv)))
    blocks = (it.having(relevance=int("Python" in it.text)) if "diary" not in it.text else it for it in whole.blocks)
    return (whole.having(blocks=tuple(blocks)),)


def test_a_page_limit_leaves_out_the_least_relevant_bullets_and_never_a_role(tmp_path):
    drafts = every_bullet(tmp_path, long_cv())
    assert len(PdfReader(written(tmp_path, drafts=drafts).folder / "cv.pdf").pages) == 2
    files = written(tmp_path, drafts=drafts, pages=1)
    text = pdf_text(files.folder / "cv.pdf")
    assert len(PdfReader(files.folder / "cv.pdf").pages) == 1
    assert [text.count(words) for words in ("Engineer, Firm", "Built invoicing", "diary")] == [6, 6, 6]
    assert 0 < len(files.outputs.cut) == 36 - text.count("Tidied") < 36
    assert (files.folder / "cv.md").read_text().count("Tidied") == text.count("Tidied")


def test_a_page_limit_that_cannot_be_met_is_reported(tmp_path):
    files = written(tmp_path, long_cv(roles=40), pages=1)
    assert "past the limit of 1" in files.outputs.notices[0]
    assert pdf_text(files.folder / "cv.pdf").count("Engineer, Firm") == 40


def test_an_edited_docx_survives_and_a_new_version_goes_beside_it(tmp_path):
    file = written(tmp_path).folder / "letter.docx"
    document = docx.Document(file)
    document.add_paragraph("My own words.")
    document.save(file)
    edited = file.read_bytes()
    assert written(tmp_path).outputs.notices == ()
    assert not file.with_name("letter.v2.docx").exists()

    files = written(tmp_path, style="classic")
    assert file.read_bytes() == edited
    assert files.notices == ["You edited applications/a/letter.docx, so its new version is letter.v2.docx."]
    [new] = [item for item in files.outputs.files if item.name == "letter.v2.docx"]
    assert docx.Document(BytesIO(new.content)).styles["Normal"].font.name == "Cambria"


def test_json_resume_has_the_fields_that_other_tools_read(tmp_path):
    resume = json.loads((written(tmp_path, CV.replace("Leeds", "Katy, TX")).folder / "resume.json").read_text())
    assert resume["basics"] == {
        "name": "Ada Quill",
        "email": "ada@example.com",
        "location": {"address": "Katy, TX"},
        "summary": "Backend engineer who likes billing systems.",
        "profiles": [{"network": "GitHub", "url": "https://example.com/ada"}],
    }
    assert [(job["position"], job["name"], job["startDate"], job["endDate"]) for job in resume["work"]] == [
        ("Senior Engineer", "Tallow Systems", "2019-03", "2024-03"),
        ("Developer", "Birch Retail", "2015", "2019"),
    ]
    assert "(in progress)" in json.dumps(resume["education"][1])
    assert resume["awards"] == [{"title": "Regional chess champion, 2018"}]
