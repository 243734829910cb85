import shutil
from io import BytesIO

import docx
import pytest

from tests.conftest import Vouched
from tests.pdfs import Pdf
from tests.samples import CV, EXAMPLE, POSTING, write_files
from vouched.schemas.errors import CannotRun
from vouched.tasks.understand.folder.pairing import discover

TENDER = (EXAMPLE / "organisation/tenders/home-energy-advice/tender.md").read_text(encoding="utf-8")
BOOK_CLUB = "- Organised the office book club.\n"


@pytest.fixture(scope="module")
def finished(tmp_path_factory, prefect_server):
    """One run for all these tests."""
    files = {"cv.md": CV, "jobs/harbor.md": POSTING, "tenders/advice.md": TENDER}
    vouched = Vouched(write_files(tmp_path_factory.mktemp("finished"), files))
    vouched.run()
    return vouched.folder


@pytest.fixture
def ada(finished, tmp_path):
    return Vouched(shutil.copytree(finished, tmp_path / "ada"))


def inputs(folder):
    pairs = discover(folder).pairs
    sides = ((pair.applicant.cv, *pair.applicant.sources, *pair.applicant.notes, *pair.brief.public) for pair in pairs)
    return {path for side in sides for path in side} | {path for pair in pairs for path in pair.brief.notes}


def own(folder):
    return {item.path for item in discover(folder).passed_over if "Vouched wrote it" in item.reason}


def test_a_cv_and_a_letter_that_are_filed_beside_their_posting_are_passed_over(ada):
    filed = {
        "jobs/acme/Ada Quill - CV - Acme.pdf": ada.file("cv.pdf").read_bytes(),
        "jobs/acme/Ada Quill - Cover letter - Acme.pdf": ada.file("letter.pdf").read_bytes(),
    }
    found = discover(write_files(ada.folder, filed | {"jobs/acme/posting.md": POSTING}))

    (pair,) = (pair for pair in found.pairs if pair.brief.path == "jobs/acme")
    assert (pair.applicant.cv, pair.brief.public) == ("cv.md", ("jobs/acme/posting.md",))
    assert {item.path: item.is_error for item in found.passed_over} == dict.fromkeys(filed, False)


@pytest.mark.parametrize("home", [".", "cvs", "sources", "notes", "jobs", "jobs/acme", "jobs/workspace"])
def test_every_output_is_known_anywhere_under_any_name(ada, home):
    briefs = {"acme/posting.md": POSTING, "workspace/a.md": POSTING, "workspace/workspace.json": '{"version": 1}'}
    write_files(ada.folder / "jobs", briefs)
    before = inputs(ada.folder)
    outputs = [*ada.results.glob("applications/*/[!.]*"), ada.results / "index.html"]
    filed = {f"{home}/cv {at}{file.suffix}".removeprefix("./"): file.read_bytes() for at, file in enumerate(outputs)}

    write_files(ada.folder, filed)

    assert {file.suffix for file in outputs} == {".md", ".pdf", ".docx", ".json", ".html", ".xlsx"}
    assert (inputs(ada.folder), own(ada.folder)) == (before, set(filed))


def test_edited_copies_are_known(ada):
    document = docx.Document(ada.file("cv.docx"))
    document.add_paragraph("Speaks Dutch.")
    document.core_properties.title = ""
    document.save(word := BytesIO())
    letter = ada.read("letter.md").split("\n", 2)[2].replace("Dear Hiring Manager", "Dear Ms Reed")
    edited = {"sources/a.docx": word.getvalue(), "sources/b.md": letter, "CV 2.md": ada.read("cv.md") + "- Dutch\n"}

    assert own(write_files(ada.folder, edited)) == set(edited)


def test_a_pdf_that_was_made_from_the_docx_is_known_and_a_like_title_is_not_enough(ada):
    for name, colour in (("exported", "#555B63"), ("mine", "black")):
        pdf = Pdf().text(50, 50, "ada@example.com", colour=colour)
        pdf.canvas.setTitle("Ada Quill – CV")
        write_files(ada.folder, {f"sources/{name}.pdf": pdf.bytes()})
    shutil.copy(EXAMPLE / "cvs/desmond-arriaga.docx", ada.folder / "sources/Ada Quill - CV - Acme.docx")

    assert own(ada.folder) == {"sources/exported.pdf"}


@pytest.mark.parametrize("name", ["cv.md", "Ada CV.md"])
def test_the_only_cv_is_never_passed_over_for_its_text(ada, name):
    (ada.folder / "cv.md").unlink()
    write_files(ada.folder, {name: ada.read("cv.md")})

    assert [applicant.cv for applicant in discover(ada.folder).applicants] == [name]


def test_cvs_that_are_merely_like_a_tailored_one_are_the_users(ada):
    theirs = {
        "cvs/ada.md": CV.replace(BOOK_CLUB, ""),
        "cvs/bo.md": ada.read("cv.md").replace("Ada Quill", "Bo Marsh"),
        "jobs/acme/cv.md": CV + "- Dutch\n",
    }
    (write_files(ada.folder, theirs | {"jobs/acme/posting.md": POSTING}) / "cv.md").rename(ada.folder / "cvs/old.md")

    assert {applicant.cv for applicant in discover(ada.folder).applicants} == {*theirs, "cvs/old.md"}


def test_two_versions_of_a_cv_side_by_side_are_still_an_error(ada):
    with pytest.raises(CannotRun) as error:
        discover(write_files(ada.folder, {"CV v2.md": CV.replace("40%", "45%")}))

    assert "CV v2.md and cv.md are equally near" in error.value.message


def test_results_in_another_place_are_compared_too(ada, tmp_path):
    write_files(ada.folder, {"CV Harbor.md": ada.read("cv.md")})

    found = discover(ada.folder, ada.results.rename(tmp_path / "elsewhere"))

    assert [item.path for item in found.passed_over] == ["CV Harbor.md"]


def test_the_user_is_told_how_to_adopt_a_file(ada):
    (ada.folder / "cv.md").unlink()
    shutil.copy(ada.file("cv.docx"), ada.folder / "CV.docx")
    with pytest.raises(CannotRun) as error:
        discover(ada.folder)
    assert 'add the word "adopted" to its name' in error.value.message

    (ada.folder / "CV.docx").rename(ada.folder / "CV adopted.docx")
    assert [applicant.cv for applicant in discover(ada.folder).applicants] == ["CV adopted.docx"]


@pytest.mark.parametrize("name", ["cv.pdf", "cv.docx"])
def test_check_refuses_own_output_as_evidence(ada, name):
    result = ada.command("check", ada.file("letter.md"), "--against", ada.file(name))

    assert result.exit_code == 2
    assert "was written by Vouched, so it is no evidence" in " ".join(result.output.split())


def test_a_models_letter_is_known_when_the_results_hold_another_by_now(ada, model):
    ada.run_with_model("--only", "*harbor*")
    filed = {"sources/sent.md": ada.read("letter.md").replace("Hiring Manager", "Ms Reed")}
    ada.file("letter.md").write_text("# Ada Quill\n\nAnother letter altogether.\n", encoding="utf-8")

    assert own(write_files(ada.folder, filed)) == set(filed)
