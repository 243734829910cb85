import docx
import pytest

from tests.samples import POSTING, write_files
from tests.tasks.publish.own_design.designs import dark_sidebar, one_column, word_file
from vouched.tasks.publish.own_design import design
from vouched.tasks.publish.own_design.printing import print_cv
from vouched.tasks.store.marks import application_lock
from vouched.tasks.workspace.editing import Target, edit_sentence, render_edits


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path / "applications", {"cv.docx": word_file(dark_sidebar), "jobs/harbor.md": POSTING})


def sidebar_of(file):
    return [table.cell(0, 0).text for table in docx.Document(file).tables]


def test_a_word_cv_keeps_its_design_from_the_run_to_the_hand_over(vouched, tmp_path, monkeypatch):
    def printing_while_an_edit_could_be_saved(*given):
        with application_lock(vouched.results, cv.parent.name).acquire(blocking=False):
            return print_cv(*given)

    def report(*flags):
        assert vouched.command("report", "--out", vouched.results, *flags).exit_code == 0

    vouched.run()
    cv, page = vouched.file("cv.docx"), vouched.read("report.html")
    first = cv.read_bytes()
    assert "Languages: Python" in sidebar_of(cv)[0]
    assert not sidebar_of(vouched.file("cv.plain.docx"))
    for words in ("Plain CV", "CV with tracked changes", "needs LibreOffice", "Your design has columns"):
        assert words in page
    letter = docx.Document(vouched.file("letter.docx")).styles["Title"].font
    assert (letter.name, str(letter.color.rgb)) == ("Cambria", "9C2A00")

    markdown = vouched.file("cv.md")
    markdown.write_text(vouched.read("cv.md").replace("Python, SQL, Go", "Python, SQL"), encoding="utf-8")
    assert vouched.command("render", markdown).exit_code == 0
    assert "Languages: Python, SQL\n" in sidebar_of(cv)[0]
    target = Target(vouched.results, cv.parent.name, "cv.md")
    edit_sentence(target, "Languages: Python, SQL", "Languages: SQL")
    with monkeypatch.context() as patch:
        patch.setattr(design, "print_cv", printing_while_an_edit_could_be_saved)
        render_edits(target)
    assert "Languages: SQL\n" in sidebar_of(cv)[0]
    markdown.unlink()

    report("--style", "modern")
    assert not sidebar_of(cv)
    assert not [*cv.parent.glob("*.plain.*"), *cv.parent.glob("*.changes.*")]

    changed = word_file(one_column, lambda document: document.add_paragraph("Pianist"))
    write_files(vouched.folder, {"cv.docx": changed})
    cv.write_bytes(b"edited")
    report("--style", "own")
    assert (cv.read_bytes(), vouched.file("cv.v2.docx").read_bytes()) == (b"edited", first)

    report("--for", "Ada*", "--to", tmp_path / "hers")
    assert (tmp_path / "hers/applications" / cv.parent.name / "cv.changes.docx").exists()
    assert "Your design has columns" in next(tmp_path.glob("hers/applications/*/report.html")).read_text("utf-8")

    vouched.file(".original.docx").unlink()
    report()
    assert not [*cv.parent.glob("*.changes.*")]
    assert "cv.docx has changed or gone" in vouched.read("report.html")
