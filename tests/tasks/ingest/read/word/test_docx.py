from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt, RGBColor

from tests.samples import codes, texts, write_files
from vouched.tasks.ingest.read.files import read_document

WHITE = RGBColor(255, 255, 255)
BOX = "<w:txbxContent><w:p><w:r><w:t>In a text box</w:t></w:r></w:p></w:txbxContent>"
TEXT_BOX = f"""<w:r {nsdecls("w")} xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">
<mc:AlternateContent><mc:Choice Requires="wps"><w:drawing>{BOX}</w:drawing></mc:Choice>
<mc:Fallback><w:pict>{BOX}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"""


def read(folder, document):
    content = BytesIO()
    document.save(content)
    return read_document(write_files(folder, {"a.docx": content.getvalue()}), "a.docx")


def test_headers_tables_text_boxes_links_and_tracked_changes(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "bo@example.com"
    document.sections[0].footer.paragraphs[0].text = "555-0100"
    document.add_paragraph("Baker\t2020 – 2024")._p.append(parse_xml(TEXT_BOX))
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["French", "C1"], strict=True):
        cell.text = text
    bullet = document.add_paragraph("See ", style="List Bullet")._p
    for xml in (
        "<w:fldSimple {} w:instr='HYPERLINK \"https://example.com\"'><w:r><w:t>GitHub</w:t></w:r></w:fldSimple>",
        "<w:del {}><w:r><w:t>struck out</w:t></w:r></w:del>",
        "<w:ins {}><w:r><w:t>, added</w:t></w:r></w:ins>",
    ):
        bullet.append(parse_xml(xml.format(nsdecls("w"))))

    found = read(tmp_path, document)

    assert texts(found) == [
        "bo@example.com",
        "Baker | 2020 – 2024",
        "In a text box",
        "French | C1",
        "See GitHub, added",
        "555-0100",
    ]
    assert (found.lines[4].kind, [(link.anchor, link.url) for link in found.lines[4].links]) == (
        "bullet",
        [("GitHub", "https://example.com")],
    )
    assert codes(found) == []


@pytest.mark.parametrize("in_style", [False, True])
@pytest.mark.parametrize(
    "hide",
    [
        lambda font: setattr(font, "hidden", True),
        lambda font: setattr(font, "size", Pt(1)),
        lambda font: setattr(font.color, "rgb", WHITE),
    ],
    ids=["hidden", "tiny", "white"],
)
def test_hidden_runs_are_flagged_and_are_no_text(tmp_path, hide, in_style):
    document = docx.Document()
    run = document.add_paragraph("Baker").add_run(" at Globex", style="Emphasis")
    hide(document.styles["Emphasis"].font if in_style else run.font)
    found = read(tmp_path, document)
    assert (texts(found), codes(found)) == (["Baker"], ["hidden_content"])


def test_white_text_in_a_dark_cell_is_ordinary_text(tmp_path):
    document = docx.Document()
    cell = document.add_table(1, 1).cell(0, 0)
    cell._tc.get_or_add_tcPr().append(parse_xml(f'<w:shd {nsdecls("w")} w:val="clear" w:fill="102040"/>'))
    cell.paragraphs[0].add_run("Sourdough").font.color.rgb = WHITE
    found = read(tmp_path, document)
    assert (texts(found), codes(found)) == (["Sourdough"], [])


def test_a_title_beside_a_sidebar_comes_first(tmp_path):
    document = docx.Document()
    sidebar, main = document.add_table(1, 2).rows[0].cells
    for cell, rows in ((sidebar, ["Skills", "Icing"]), (main, ["Bo Lind", "A baker.", "Experience"])):
        for row in rows:
            cell.add_paragraph().add_run(row).font.size = Pt(24 if row == "Bo Lind" else 11)
    assert texts(read(tmp_path, document)) == ["Bo Lind", "A baker.", "Skills", "Icing", "Experience"]
