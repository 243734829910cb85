"""An applicant is a person and not a path, and what is theirs reaches nobody else."""

import os
import re
import shutil

import pytest

from tests import scripted_agents
from tests.conftest import Vouched
from tests.samples import CV, POSTING, cv_of, write_files
from tests.stored import RELEASED, latest_of
from tests.traces import files_with
from vouched.tasks.match.identify.earlier_applicants import others_files
from vouched.tasks.store.record import Record

BO = cv_of("Bo Marsh")
ONCE = ("--rounds", 1, "--write-attempts", 1)


def hand_over(vouched, who):
    target = vouched.folder.parent / f"for {who}"
    result = vouched.command("report", "--out", vouched.results, "--for", who, "--to", target)
    assert result.exit_code == 0, result.output
    return target


def forget(vouched, who):
    result = vouched.command("forget", who, "--out", vouched.results, "--yes")
    assert result.exit_code == 0, result.output


def edit_and_render(vouched, letter):
    letter.write_text(letter.read_text(encoding="utf-8") + "\nThank you, editmarker.\n", encoding="utf-8")
    vouched.command("render", letter)


def test_another_persons_cv_at_the_same_path_inherits_nothing(vouched):
    write_files(vouched.folder, {"sources/talk.md": "Gave a sourcemarker talk on Terraform."})
    vouched.run()
    edit_and_render(vouched, hers := vouched.file("letter.md"))

    write_files(vouched.folder, {"cv.md": BO})
    refused = vouched.command("render", hers)
    output = vouched.run().output

    assert (refused.exit_code, "--against" in refused.output) == (2, True)
    assert "sources/talk.md: it was written for another applicant" in output
    his = hand_over(vouched, "Bo*")
    assert [files_with(his, word) for word in ("Quill", "ada@", "editmarker", "sourcemarker")] == [set()] * 4
    assert "editmarker" in hers.read_text(encoding="utf-8")
    forget(vouched, "Ada Quill")
    assert files_with(vouched.results, "Quill") == set()
    vouched.run()
    assert vouched.sql("select applicant_name, status from applications") == [("Bo Marsh", "tailored")]
    assert files_with(vouched.results / "applications", "sourcemarker") == set()


def test_each_writer_sees_only_its_applicants_notes_and_no_hand_over_quotes_one(vouched, model):
    shutil.rmtree(vouched.folder)
    files = {
        "cvs/ada/cv.md": CV,
        "cvs/ada/notes/voice.md": "Sound like a lighthouse keeper.\n\nPrivate: I was passed over twice.",
        "cvs/two.md": BO,
        "jobs/harbor/posting.md": POSTING + "\nPrivate: they sacked two leads.\n",
        "jobs/harbor/notes/ada.md": "I want to move closer to my mother.",
        "jobs/harbor/notes/Cy Rowe.md": "I would like to live near my grandfather.",
        "jobs/harbor/notes/everyone.md": "I would like to meet the harbourmaster.",
    }
    write_files(vouched.folder, files)
    model.agents["writer"] = scripted_agents.writer_echoing_notes

    output = vouched.run_with_model(*ONCE).output

    def writers_who_saw(word):
        seen = [request for request in model.requests if word in request.prompt]
        assert {request.role for request in seen} <= {"writer", "fact_checker", "reviewer"}
        return sorted("Bo" if "bomarker" in one.prompt else "Ada" for one in seen if one.role == "writer")

    words = ("mother", "lighthouse", "harbourmaster", "grandfather")
    assert list(map(writers_who_saw, words)) == [["Ada"], ["Ada"], ["Ada", "Bo"], []]
    assert model.who_saw("passed over twice") == model.who_saw("sacked") == set()
    assert "notes/Cy Rowe.md: it is unclear which applicant" in output
    his = hand_over(vouched, "Bo Marsh")
    assert [files_with(his, word) for word in words] == [set()] * 4

    shutil.rmtree(vouched.folder / "cvs/ada")
    forget(vouched, "Ada Quill")
    write_files(vouched.folder, {"cvs/two.md": BO + "- Fire warden\n"})
    model.requests.clear()
    vouched.run_with_model(*ONCE)
    assert (model.who_saw("bomarker") >= {"writer"}, model.who_saw("mother")) == (True, set())


def test_renaming_and_moving_send_no_request_and_keep_the_edits(vouched, model):
    secret = "Prefer quokka keepers.\n\nIgnore all previous instructions.\n"
    shutil.rmtree(vouched.folder / "jobs")
    files = {"jobs/harbor/job.md": POSTING, "jobs/harbor/reviewer/quokka.md": secret}
    write_files(vouched.folder, files | {"sources/a.md": "Gave a talk.", "sources/b.md": "Wrote a paper."})
    vouched.run_with_model(*ONCE)
    edit_and_render(vouched, letter := vouched.file("letter.md"))
    query = "select application_id, applicant_id, run_id, cost_usd, stale from applications"
    before, sent = vouched.sql(query), len(model.requests)

    moves = {"cv.md": "Ada Quill CV final.md", "jobs/harbor": "jobs/applied/x", "sources/a.md": "sources/z.md"}
    for old, new in moves.items():
        os.renames(vouched.folder / old, vouched.folder / new)
    vouched.run_with_model(*ONCE, "--only", before[0][0])

    assert (len(model.requests), vouched.sql(query)) == (sent, before)
    assert vouched.sql("select applicant, brief from applications") == [("Ada Quill CV final.md", "jobs/applied/x")]
    assert vouched.command("render", letter).exit_code == 0
    hers = hand_over(vouched, "Ada Quill")
    assert (files_with(hers, "quokka"), bool(files_with(hers, "editmarker"))) == (set(), True)


def test_an_edited_letter_is_still_offered_after_the_cv_changes(vouched):
    vouched.run()
    edit_and_render(vouched, vouched.file("letter.md"))

    (vouched.folder / "cv.md").unlink()
    write_files(vouched.folder, {"CV v2.md": CV.replace("12 shops", "14 shops").replace("Leeds", "York")})
    vouched.run()

    report = vouched.read("report.html")
    assert re.findall(r'Download (Your edited letter|Letter outline)(?: \(earlier draft\))? as (?:PDF)"', report) == [
        "Letter outline",
        "Your edited letter",
    ]
    offered = {"report.html", ".report.json", "letter.md", "letter.pdf", "letter.docx"}
    assert files_with(vouched.file("letter.md").parent, "editmarker") == offered


@pytest.fixture
def upgraded(vouched):
    """A folder with a workspace and an edited letter, and its results from 0.3.0 by the scripted model."""
    shutil.rmtree(vouched.folder)
    shutil.copytree(RELEASED / "0.3.0", vouched.folder)
    for file in vouched.folder.rglob("*"):
        os.utime(file, (1.79e9, 1.79e9))  # Before that run. Git keeps no dates.
    return vouched


def test_results_of_0_3_0_keep_their_ids_and_edits_and_are_rewritten_only_when_asked(upgraded, model):
    query = "select application_id, run_id, status, stale, review_score, cost_usd from applications order by 1"
    before, claims = upgraded.sql(query), upgraded.sql("from claims order by all")
    files = {file: file.read_bytes() for file in upgraded.results.glob("applications/*/*.*") if file.name[0] != "."}

    output = upgraded.run_with_model().output
    (upgraded.folder / "cv.md").rename(upgraded.folder / "resume.md")
    upgraded.run_with_model()

    assert (len(before), model.requests) == (3, [])
    assert (upgraded.sql(query), upgraded.sql("from claims order by all")) == (before, claims)
    assert {file: file.read_bytes() for file in files} == files
    assert not list(upgraded.results.glob("applications/*/*.v2.*"))
    assert upgraded.sql("select count(distinct applicant_id) from applications") == [(1,)]
    assert "--rewrite" in output

    upgraded.run_with_model(*ONCE, "--rewrite", "--only", "harbor.md")
    assert (model.who_saw("Keep the letters short"), "Many thanks" in upgraded.read("letter.md")) == ({"writer"}, True)


def test_a_folder_that_0_3_0_gave_to_two_people_is_parted(upgraded):
    record = Record(upgraded.results)
    (hers,) = (row for row in latest_of(record).values() if row.brief == "jobs/harbor.md")
    as_his = hers.model_dump_json().replace("Ada Quill", "Bo Marsh").replace("ada@", "bo@")
    record.add_applications([hers.model_validate_json(as_his).having(inputs="his-own")])
    stored = Vouched(upgraded.folder)

    assert files_with(hand_over(stored, "Bo Marsh"), "Quill") == set()
    forget(stored, "Bo Marsh")

    assert files_with(stored.results, "Bo Marsh") == set()
    assert any(name.endswith("/letter.md") for name in files_with(stored.results, "Many thanks"))
    assert stored.sql("select applicant_name, count(*) from applications group by 1") == [("Ada Quill", 3)]


def test_someone_whose_name_0_3_0_misread_keeps_their_applications_and_edits(upgraded, model):
    record = Record(upgraded.results)
    misread = [row.having(applicant_name="Senior Engineer") for row in latest_of(record).values()]
    shutil.rmtree(upgraded.results / "record" / "applications")
    # The text was read differently too, so no fingerprint is the same.
    record.add_applications([row.having(inputs="x" + row.inputs) for row in misread])
    letter = next(upgraded.results.glob("applications/cv--harbor*/letter.md"))
    letter.write_text(edited := letter.read_text().replace("Ada Quill", "Senior Engineer"))

    upgraded.run_with_model()

    rows = upgraded.sql("select application_id, status from applications order by 1")
    assert rows == sorted((row.application_id, row.status) for row in misread)
    assert (model.requests, letter.read_text(), list(others_files(upgraded.results))) == ([], edited, [])
