import json

import pytest

from tests.samples import CV, POSTING, texts, write_files
from vouched.tasks.understand.brief import read_brief
from vouched.tasks.understand.folder.pairing import discover
from vouched.tasks.understand.package import read_package

NOTES = "Salary: £52,000 is my floor\n\nThey sacked two leads.\n"


def found(folder, *names, **files):
    return discover(write_files(folder, dict.fromkeys(names, NOTES) | files))


def briefs(inventory):
    return {brief.path: brief for brief in inventory.briefs}


def passed_over(inventory):
    return {item.path: item.reason for item in inventory.passed_over}


def test_notes_beside_a_posting_are_neither_its_pay_nor_its_text(folder):
    write_files(folder, {"jobs/acme/posting.md": POSTING, "jobs/acme/notes.md": NOTES})

    brief = read_brief(folder, briefs(discover(folder))["jobs/acme"])

    assert brief.pay is None
    assert not [text for text in texts(brief) if "floor" in text or "sacked" in text]
    assert [line.text for line in brief.note_files[0].lines] == [
        "Salary: £52,000 is my floor",
        "They sacked two leads.",
    ]


@pytest.mark.parametrize("manifest", [{}, {"workspace.json": json.dumps({"version": 1})}], ids=["plain", "workspace"])
@pytest.mark.parametrize("home", ["jobs/acme", "tenders/acme"])
def test_the_names_of_notes(folder, home, manifest):
    names = ["NOTES.md", "My notes.txt", "notes-ada.docx", "acme notes.docx", "CV notes.md", "notes-acme-engineer.md"]
    write_files(folder / home, {"posting.md": POSTING} | dict.fromkeys(names, NOTES) | manifest)

    brief = briefs(discover(folder))[home]

    assert brief.public == (f"{home}/posting.md",)
    assert sorted(brief.notes) == sorted(f"{home}/{name}" for name in names)


def test_a_buyers_notes_are_public_and_those_that_either_side_may_have_written_are_not_used(folder):
    names = ("rfp.md", "Guidance notes for applicants.pdf", "Notes for bidders.docx", "Site visit notes.pdf")
    inventory = found(folder, *(f"tenders/road/{name}" for name in names))

    road = briefs(inventory)["tenders/road"]
    assert (road.public, road.notes) == (tuple(f"tenders/road/{name}" for name in names[:3]), ())
    assert "move it into notes/" in passed_over(inventory)["tenders/road/Site visit notes.pdf"]


def test_a_job_with_notes_in_its_title_is_a_posting(folder):
    titles = ("Release Notes Writer", "Notes Administrator")
    write_files(folder, {f"jobs/{title}.md": POSTING.replace("Backend Engineer", title) for title in titles})

    assert set(briefs(discover(folder))) == {"jobs/harbor.md", *(f"jobs/{title}.md" for title in titles)}


def test_notes_among_postings_go_to_the_one_that_they_are_named_for(folder):
    postings = ("jobs/Acme Ltd.md", "jobs/globex-nurse.md", "jobs/globex-cook.md", "jobs/initech/posting.md")
    notes = ("jobs/acme notes.md", "jobs/notes/initech.md", "jobs/globex notes.md", "jobs/notes.md")
    inventory = found(folder, *notes, **dict.fromkeys(postings, POSTING))

    assert {path: brief.notes for path, brief in briefs(inventory).items()} == {
        "jobs/Acme Ltd.md": ("jobs/acme notes.md",),
        "jobs/initech": ("jobs/notes/initech.md",),
        **dict.fromkeys(["jobs/globex-nurse.md", "jobs/globex-cook.md", "jobs/harbor.md"], ()),
    }
    assert list(passed_over(inventory)) == ["jobs/globex notes.md", "jobs/notes.md"]


def test_notes_beside_a_cv_are_the_applicants_unless_the_folder_is_a_briefs(folder):
    inventory = found(
        folder,
        *("notes/tone.md", "Notes.txt", "CV notes.md", "initech/notes.md", "initech/notes/a.md"),
        **{"initech/cv.md": CV, "initech/job.md": POSTING, "empty notes.md": ""},
    )

    assert {one.path: (one.notes, one.is_in_a_group) for one in inventory.applicants} == {
        "cv.md": (("notes/tone.md", "CV notes.md", "Notes.txt"), False),
        "initech/cv.md": ((), False),
    }
    assert briefs(inventory)["initech"].notes == ("initech/notes/a.md", "initech/notes.md")
    assert passed_over(inventory) == {"empty notes.md": "it is empty"}


def test_in_a_group_notes_are_one_persons_or_nobodys(tmp_path):
    inventory = found(
        tmp_path,
        *("cvs/ada notes.md", "cvs/bo/notes/a.md", "cvs/bo/notes.md", "cvs/notes/b.md", "cvs/notes.md", "notes/c.md"),
        **{"cvs/ada.md": CV, "cvs/bo/me.md": CV, "cvs/cy.md": CV, "jobs/a.md": POSTING},
    )

    assert {one.path: one.notes for one in inventory.applicants} == {
        "cvs/ada.md": ("cvs/ada notes.md",),
        "cvs/bo": ("cvs/bo/notes/a.md", "cvs/bo/notes.md"),
        "cvs/cy.md": (),
    }
    assert all(one.is_in_a_group for one in inventory.applicants)
    assert list(passed_over(inventory)) == ["cvs/notes", "cvs/notes.md", "notes/c.md"]


def test_a_folder_that_is_analysed_leaves_its_notes_out(tmp_path):
    brief, left_out = read_package([write_files(tmp_path, {"rfp.md": "# Road Repair", "notes.md": NOTES})])

    assert (texts(brief), [item.path for item in left_out]) == (["Road Repair"], ["notes.md"])
