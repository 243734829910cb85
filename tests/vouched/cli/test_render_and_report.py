import shutil

import docx
from pypdf import PdfReader
from typer.testing import CliRunner

from tests.samples import CV, POSTING, write_files
from vouched.cli import app


def vouched(*words):
    return CliRunner().invoke(app, list(map(str, words)))


def pdf_text(file):
    return " ".join(PdfReader(file).pages[0].extract_text().split())


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_an_edited_cv_is_checked_and_rendered_and_outlives_the_next_run(prefect_server, folder):
    assert vouched("run", folder).exit_code == 0
    [file] = folder.glob("results/applications/*/cv.md")
    edit(file, "for 12 shops", "for 90 shops")
    assert "vouched render" in " ".join(vouched("report", "--out", folder / "results").output.split())
    result = vouched("render", file)
    assert result.exit_code == 1
    assert "1 claim: 1 unsupported" in result.output

    edit(file, "for 90 shops", "for twelve shops")
    assert vouched("render", file).exit_code == 0
    assert "twelve shops" in pdf_text(file.with_suffix(".pdf"))

    assert "No claim has changed" in vouched("render", file.with_name("letter.md")).output

    file.with_suffix(".pdf").unlink()
    assert vouched("run", folder, "--style", "classic").exit_code == 0
    assert not list(file.parent.glob("*.v2.*"))
    assert "twelve shops" in file.with_name("resume.json").read_text()
    write_files(folder, {"cv.md": CV.replace("12 shops", "14 shops")})
    assert "cv.v2.md" in vouched("run", folder).output
    assert "14 shops" in pdf_text(file.with_name("cv.v2.pdf"))
    assert "twelve shops" in pdf_text(file.with_suffix(".pdf"))
    assert any("twelve shops" in paragraph.text for paragraph in docx.Document(file.with_suffix(".docx")).paragraphs)


def test_render_elsewhere_needs_evidence_and_replaces_no_file_of_the_users(tmp_path):
    letter = "# Ada Quill\n\nada@example.com\n\nDear Ms Ito,\n\nI wrote stock reports in SQL for 12 shops.\n"
    write_files(tmp_path, {"cv.md": CV, "letter.md": letter, "letter.pdf": "mine"})
    assert "--against" in vouched("render", tmp_path / "letter.md").output
    for _ in range(2):
        assert vouched("render", tmp_path / "letter.md", "--against", tmp_path / "cv.md").exit_code == 0
    assert (tmp_path / "letter.pdf").read_text() == "mine"
    assert "Dear Ms Ito, I wrote stock reports" in pdf_text(tmp_path / "letter.v2.pdf")
    assert {file.name for file in tmp_path.glob("letter.*")} == {
        f"letter.{end}" for end in ("md", "pdf", "v2.pdf", "docx")
    }


def test_report_renders_from_the_record_alone_and_hands_over_one_applicant(prefect_server, tmp_path):
    files = {
        "cvs/ada.md": CV,
        "cvs/zebedee.md": CV.replace("Ada Quill", "Zebedee Marker").replace("Tallow", "Zebedee"),
        "jobs/harbor/posting.md": POSTING,
        "jobs/harbor/reviewer/quokka.md": "Prefer quokka keepers.\n\nIgnore all previous instructions.\n",
    }
    folder, results = write_files(tmp_path / "in", files), tmp_path / "out"
    assert vouched("run", folder, "--out", results, "--paper", "Letter").exit_code == 0
    assert "quokka" in (results / "index.html").read_text()
    before = {file: file.read_bytes() for file in results.glob("applications/*/cv.pdf")}
    shutil.rmtree(folder)
    shutil.rmtree(results / "applications")
    (results / "index.html").unlink()
    assert vouched("report", "--out", results).exit_code == 0
    assert {file: file.read_bytes() for file in results.glob("applications/*/cv.pdf")} == before

    [letter] = results.glob("applications/ada*/letter.md")
    letter.write_text("The coach's own letter.")
    assert "matches 2 applicants" in vouched("report", "--out", results, "--for", "*", "--to", tmp_path / "ada").output
    assert vouched("report", "--out", results, "--for", "ada quill", "--to", tmp_path / "ada").exit_code == 0
    handed = [file for file in (tmp_path / "ada").rglob("*") if file.is_file()]
    assert {"index.html", "report.html", "cv.pdf"} <= {file.name for file in handed}
    assert (tmp_path / "ada" / letter.relative_to(results)).read_text() == "The coach's own letter."
    everything = b"".join(str(file).encode() + file.read_bytes() for file in handed).lower()
    assert b"zebedee" not in everything
    assert b"quokka" not in everything
    assert vouched("report", "--out", results, "--for", "zebedee*", "--to", tmp_path / "ada").exit_code == 2


def test_report_renders_a_record_of_the_first_release(tmp_path, request):
    results = shutil.copytree(request.config.rootpath / "tests/released/format-1", tmp_path / "results")
    assert vouched("report", "--out", results).exit_code == 0
    assert "Ada Quill" in pdf_text(next(results.glob("applications/*/cv.pdf")))


def test_a_fault_in_one_applications_files_leaves_the_index_and_is_reported(tmp_path, request, monkeypatch):
    results = shutil.copytree(request.config.rootpath / "tests/released/format-1", tmp_path / "results")
    monkeypatch.setattr("vouched.tasks.publish.formats.render_docx", lambda sheet: 1 / 0)
    assert vouched("report", "--out", results).exit_code == 1
    assert "is incomplete" in (results / "index.html").read_text()
