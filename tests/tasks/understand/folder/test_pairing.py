import pytest

from tests.samples import write_files
from vouched.schemas.errors import CannotRun
from vouched.tasks.understand.folder.pairing import discover


def inventory(folder, *names):
    return discover(write_files(folder, dict.fromkeys(names, "text")))


def pairs(found):
    return sorted((pair.applicant.path, pair.brief.path) for pair in found.pairs)


def passed_over(found):
    return {item.path: item.reason for item in found.passed_over}


def test_a_brief_goes_with_the_nearest_cv(tmp_path):
    found = inventory(
        tmp_path,
        *("Jane Doe CV.pdf", "sources/papers/one.md", "jobs/acme.PDF", "jobs/cv-writer.md"),
        *("jobs/globex/about.md", "jobs/globex/posting.html", "jobs/globex/Reviewer/a.md", "jobs/globex/notes/b.md"),
        *("initech/job.md", "initech/cv.docx", "later/Grants/fund.txt", "tenders/road.txt"),
    )
    briefs = {pair.brief.path: pair.brief for pair in found.pairs}

    assert pairs(found) == [
        *(("Jane Doe CV.pdf", path) for path in sorted(briefs) if path != "initech"),
        ("initech/cv.docx", "initech"),
    ]
    assert {path: brief.setting for path, brief in briefs.items()} == {
        **dict.fromkeys(["jobs/acme.PDF", "jobs/cv-writer.md", "jobs/globex", "initech"], "job"),
        "later/Grants/fund.txt": "grant",
        "tenders/road.txt": "procurement",
    }
    globex = briefs["jobs/globex"]
    assert globex.public == ("jobs/globex/posting.html", "jobs/globex/about.md")
    assert (globex.reviewer, globex.notes) == (("jobs/globex/Reviewer/a.md",), ("jobs/globex/notes/b.md",))
    assert {pair.applicant.sources for pair in found.pairs} == {("sources/papers/one.md",), ()}
    assert found.passed_over == ()


@pytest.mark.parametrize("name", ["resume_2027.md", "Re\u0301sume\u0301.txt", "JaneDoeCV.docx", "Mein-Lebenslauf.pdf"])
def test_cv_names(tmp_path, name):
    assert pairs(inventory(tmp_path, name, "cvs-pharmacy.md", "job.md")) == [(name, "job.md")]


def test_a_cvs_folder_pairs_everyone_and_shares_no_sources(tmp_path):
    found = inventory(tmp_path, "cvs/ann.md", "cvs/bo/me.pdf", "cvs/bo/sources/a.md", "cvs/sources/b.md", "jobs/x.md")
    assert {item.path: item.sources for item in found.applicants} == {
        "cvs/ann.md": (),
        "cvs/bo": ("cvs/bo/sources/a.md",),
    }
    assert list(passed_over(found)) == ["cvs/sources"]


def test_two_equally_near_cvs_are_an_error_that_names_both(tmp_path):
    with pytest.raises(CannotRun) as error:
        inventory(tmp_path, "cv.md", "resume.pdf", "jobs/a.md")
    assert "cv.md and resume.pdf are equally near" in error.value.message

    found = inventory(tmp_path, "other/cv.md", "other/job.md")
    assert pairs(found) == [("other/cv.md", "other")]
    assert [(item.path, item.is_error) for item in found.passed_over] == [("jobs/a.md", True)]


def test_what_is_passed_over_is_listed_and_results_are_never_input(tmp_path):
    folder = tmp_path / "folder"
    write_files(tmp_path, {"secret.txt": "text", "folder/jobs/a.md": "text"})
    (folder / "jobs/link.txt").symlink_to(tmp_path / "secret.txt")

    found = inventory(
        folder, "cv.md", "todo.txt", "jobs/logo.png", "jobs/~$a.docx", "old/.vouched-results", "old/job.md"
    )

    assert pairs(found) == [("cv.md", "jobs/a.md")]
    assert list(passed_over(found)) == ["jobs/link.txt", "jobs/logo.png", "todo.txt"]


def test_ids_are_readable_stable_and_distinct(tmp_path):
    found = inventory(tmp_path, "cvs/张伟.md", "jobs/Acme Ltd.md", "jobs/Acme Ltd.txt")
    first, second = (pair.id_from_paths() for pair in found.pairs)
    assert first.startswith("张伟--acme-ltd--")
    assert first != second
    assert first in {pair.id_from_paths() for pair in inventory(tmp_path, "jobs/0.md").pairs}


def test_a_briefs_folder_has_the_other_setting(tmp_path):
    write_files(tmp_path, {"cv.md": "Ada", "briefs/partnership.md": "A note"})

    assert [pair.brief.setting for pair in discover(tmp_path).pairs] == ["other"]


def test_briefs_holds_the_other_setting_but_a_job_file_stays_a_job(tmp_path):
    write_files(tmp_path, {"cv.md": "x", "briefs/prize/call.md": "x", "briefs/acme/job.md": "x"})

    assert {brief.path: brief.setting for brief in discover(tmp_path).briefs} == {
        "briefs/prize": "other",
        "briefs/acme": "job",
    }


def test_a_settings_file_that_is_not_read_is_listed(tmp_path):
    found = inventory(tmp_path, "cv.md", "Vouched.toml", "jobs/a.md", "jobs/vouched.toml.txt")

    assert (pairs(found), list(passed_over(found))) == ([("cv.md", "jobs/a.md")], ["jobs/vouched.toml.txt"])
