import zipfile
from io import BytesIO

import docx
import pytest

from tests.samples import applicant_from, brief_from
from tests.written import unchanged_cv
from vouched.reports.letter_spacing import spaces_below
from vouched.reports.markdown import render_markdown
from vouched.reports.pdf import render_pdf
from vouched.reports.word import render_docx
from vouched.schemas.drafts import Block, Draft
from vouched.schemas.sheets import PageStyle
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.draft.job.without_model import reordered_cv
from vouched.tasks.publish.read_back import unreadable_lines
from vouched.tasks.publish.sheet import lay_out

TOP = "# Ada Quill\n\nada@example.com\n\n"
ROLE = "## Experience\n\n### Baker, Crumb Ltd\n\n2020 – 2024\n\n- Baked bread.\n\n"


def sheet_of(folder, text):
    return lay_out(unchanged_cv(OriginalCv(applicant_from(folder, TOP + text))), PageStyle())


def shown(sheet, *kinds):
    return [("".join(span.text for span in row.spans), row.aside) for row in sheet.rows if row.kind in kinds]


def headings(folder, *roles):
    text = "## Experience\n\n" + "".join(role.replace("\n", "\n\n") + "\n\n- Did the work.\n\n" for role in roles)
    return shown(sheet_of(folder, text), "entry", "role", "detail")


def sidebar_cv(folder):
    """A fictional CV in a table of two columns, with the narrow one first."""
    document = docx.Document()
    document.add_heading("Dana Reyes", 0)
    side, main = document.add_table(1, 2).rows[0].cells
    columns = {
        side: "#CONTACT;dana@example.com;#SKILLS;Python;90%;PostgreSQL;#EDUCATION;B.B.A., Wayne State University, 2012",
        main: "#PROFILE;Accountant who closes fast.;#EXPERIENCE;Lakeshore Components, Inc. | Troy, MI;"
        "Accounting Manager | 2023 – Present;-Ran the close.;Senior Accountant | 2021 – 2023;-Kept the ledger.;"
        "Brandt Foods Ltd | Detroit, MI;Staff Accountant | 2012 – 2021;-Paid the bills.",
    }
    for cell, lines in columns.items():
        for line in lines.split(";"):
            cell.add_paragraph(line.lstrip("#-"), {"#": "Heading 1", "-": "List Bullet"}.get(line[0]))
    file = BytesIO()
    document.save(file)
    return reordered_cv(applicant_from(folder, file.getvalue(), "cv.docx"), brief_from(folder), ())


def test_a_sidebar_follows_the_profile_and_the_roles_which_are_set_alike(tmp_path):
    cv = sidebar_cv(tmp_path)
    sheet = lay_out(cv, PageStyle())
    assert [row.text for row in sheet.rows[:2]] == ["Dana Reyes", "dana@example.com"]
    assert [text for text, _ in shown(sheet, "section")] == ["PROFILE", "EXPERIENCE", "SKILLS", "EDUCATION"]
    assert shown(sheet, "entry", "role")[:5] == [
        ("Lakeshore Components, Inc.", "Troy, MI"),
        ("Accounting Manager", "2023 – Present"),
        ("Senior Accountant", "2021 – 2023"),
        ("Brandt Foods Ltd", "Detroit, MI"),
        ("Staff Accountant", "2012 – 2021"),
    ]
    assert ("Python · PostgreSQL", "") in shown(sheet, "text")
    assert [quote.text for quote in cv.left_out] == ["90%"]
    assert unreadable_lines(sheet, render_pdf(sheet)) == []


def test_a_student_keeps_education_first_and_references_go_last(tmp_path):
    early = "## Education\n\nBSc Physics, 2024\n\n## Awards\n\n- A prize\n\n## Interests\n\n- Chess\n\n"
    text = f"{TOP}{early}{ROLE}## References\n\nOn request.\n\n## Languages\n\n- Welsh\n"
    cv = reordered_cv(applicant_from(tmp_path, text), brief_from(tmp_path), ())
    order = [block.text for block in cv.blocks if block.kind == "heading"]
    assert order == ["Education", "Awards", "Interests", "Experience", "Languages", "References"]


@pytest.mark.parametrize(
    "role",
    [
        "Head Baker at Crumb Ltd, Akron, OH (2020 – 2024)",
        "2020 – 2024 | Crumb Ltd | Head Baker | Akron, OH",
        "Crumb Ltd, Akron, OH\nHead Baker\n2020 – 2024 (4 years)",
        "Head Baker\nCrumb Ltd\n2020 – 2024 · Akron, OH",
    ],
)
def test_a_role_is_set_the_same_however_the_cv_arranged_it(tmp_path, role):
    assert headings(tmp_path, role) == [("Head Baker, Crumb Ltd · Akron, OH", "2020 – 2024")]


def test_one_long_heading_gives_every_role_two_lines(tmp_path):
    long = "Senior Engineer, Payments and Billing | Tallow Systems International Ltd | Akron, OH | 2020 – 2024"
    assert headings(tmp_path, long, "Developer | Birch Ltd (contract) | Remote | 2015 – 2019") == [
        ("Senior Engineer, Payments and Billing", "2020 – 2024"),
        ("Tallow Systems International Ltd", "Akron, OH"),
        ("Developer", "2015 – 2019"),
        ("Birch Ltd (contract)", "Remote"),
    ]


def test_an_employers_dates_never_become_the_roles(tmp_path):
    found = headings(tmp_path, "Crumb Ltd | 2010 – 2024\nHead Baker | 2020 – 2024")
    assert found == [("Crumb Ltd", "2010 – 2024"), ("Head Baker", "2020 – 2024")]


@pytest.mark.parametrize("dates", ["Expected June 2027", "2024 – 2027 (expected)", "expected 2027"])
def test_a_degrees_date_is_not_parted_from_expected(tmp_path, dates):
    sheet = sheet_of(tmp_path, f"## Education\n\n### BSc Physics\n\nUniversity of Hull | {dates}\n")
    assert any(dates in row.text for row in sheet.rows)


def test_a_link_in_a_heading_survives(tmp_path):
    sheet = sheet_of(tmp_path, ROLE.replace("Baker, Crumb Ltd", "[Crumb Ltd](https://example.com/c) | Baker"))
    assert [(span.text, span.url) for row in sheet.rows if row.kind == "entry" for span in row.spans] == [
        ("Baker, ", None),
        ("Crumb Ltd", "https://example.com/c"),
    ]


def test_a_table_stays_a_table_and_reads_back(tmp_path):
    cells = [["Language", "Speaking", "Writing"], ["French", "C1", "B2"], ["German", "A2", "A1"]]
    first, *rest = (f"| {' | '.join(row)} |\n" for row in cells)
    sheet = sheet_of(tmp_path, f"{ROLE}## Languages\n\n{first}|---|---|---|\n{''.join(rest)}")
    [table] = docx.Document(BytesIO(render_docx(sheet))).tables
    assert [[cell.text for cell in row.cells] for row in table.rows] == cells
    assert unreadable_lines(sheet, render_pdf(sheet)) == []


def test_short_lines_go_beside_the_bold_one_above_them(tmp_path):
    lines = "**Oven Safety**\n\nMarch 2022\n\nBakers Guild\n\n**First Aid**\n\nRed Cross\n"
    sheet = sheet_of(tmp_path, f"{ROLE}## Certifications\n\n{lines}")
    assert shown(sheet, "text", "entry")[-2:] == [
        ("Oven Safety · Bakers Guild", "March 2022"),
        ("First Aid · Red Cross", ""),
    ]


def test_an_empty_heading_is_not_printed_and_the_markdown_is_as_it_was():
    kinds = {"Ada Quill": "title", "Awards": "heading", "Skills": "heading", "Python": "bullet", "Talks": "heading"}
    cv = Draft(document="cv", blocks=tuple(Block(kind=kind, fixed=text) for text, kind in kinds.items()))
    assert shown(lay_out(cv, PageStyle()), "section") == [("Skills", "")]
    assert "## Awards" in render_markdown(cv)


def test_the_docx_is_not_in_compatibility_mode(tmp_path):
    settings = zipfile.ZipFile(BytesIO(render_docx(sheet_of(tmp_path, ROLE)))).read("word/settings.xml").decode()
    assert 'w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"' in settings


def test_a_letters_address_is_one_block_and_there_is_room_to_sign():
    lines = [
        "ada@example.com",
        "3 May 2026",
        "Jo Birch",
        "Crumb, Inc.",
        "Dear Jo,",
        "I bake.",
        "Sincerely,",
        "Ada Quill",
    ]
    blocks = (Block(kind="title", fixed="Ada Quill"), *(Block(kind="paragraph", fixed=text) for text in lines))
    sheet = lay_out(Draft(document="letter", blocks=blocks), PageStyle())
    assert spaces_below(sheet) == [None, None, 1.6, 0, 2.0, None, None, 2.8, 0]
    after = {it.text: it.paragraph_format.space_after for it in docx.Document(BytesIO(render_docx(sheet))).paragraphs}
    assert after["Jo Birch"] == 0 < after["3 May 2026"] < after["Sincerely,"]
