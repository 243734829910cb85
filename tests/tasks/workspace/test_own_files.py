"""Adding a CV, postings, answers and instructions to the user's folder."""

from contextlib import contextmanager

import pytest

from tests.samples import CV, POSTING, cv_of, write_files
from vouched.schemas.errors import VouchedError
from vouched.schemas.results import Application
from vouched.tasks.understand.cv.answers import as_question
from vouched.tasks.understand.cv.applicant import read_applicant
from vouched.tasks.understand.cv.confirmed_terms import term_question
from vouched.tasks.understand.folder.pairing import discover, find_applicants
from vouched.tasks.workspace.adding import add_cv, add_posting_file, add_posting_text
from vouched.tasks.workspace.answering import answer_question
from vouched.tasks.workspace.instructing import add_instruction

OTHER = POSTING.replace("Harbor", "Moss").encode()


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("[!.]*") if file.is_file()}


@contextmanager
def refused(folder, words):
    """With these words, and with no file changed in the folder or beside it."""
    before = files_in(folder.parent)
    with pytest.raises(VouchedError) as raised:
        yield
    assert words in raised.value.message
    assert files_in(folder.parent) == before


def applicant_in(folder):
    return find_applicants(folder, folder / "results")[0]


def instruct(folder, brief, applicant="cv.md", name="Ada Quill", text="Lead with the *runbook*."):
    application = Application.model_construct(applicant=applicant, applicant_name=name, brief=brief)
    return add_instruction(folder, folder / "results", application, text)


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("../../moss.md", "jobs/moss.md"),
        ("C:\\Users\\ada\\moss.MD", "jobs/moss.md"),
        ("HARBOR.txt", "jobs/HARBOR 2.txt"),
        ("harbor.md", "jobs/harbor 2.md"),
        (".moss#1\0\n.md", "jobs/moss 1.md"),
        ("search.toml.txt", "jobs/search toml.txt"),
        ("harbor notes.md", "jobs/Posting.md"),
        ("form.md", "jobs/Posting.md"),
        ("nul.md", "jobs/Posting.md"),
        (f"{'é' * 300}.md", f"jobs/{'é' * 60}.md"),
    ],
)
def test_a_file_of_any_name_becomes_one_more_posting_in_jobs(folder, name, path):
    before = files_in(folder.parent)
    assert add_posting_file(folder, folder / "results", name, OTHER) == path
    assert add_posting_file(folder, folder / "results", name, OTHER) == path
    assert files_in(folder.parent) == before | {folder / path: OTHER}
    assert {brief.path for brief in discover(folder).briefs} == {"jobs/harbor.md", path}


def test_what_no_run_could_use_is_not_added(folder):
    results = folder / "results"
    with refused(folder, "not a kind of file"):
        add_posting_file(folder, results, "moss.exe", OTHER)
    with refused(folder, "moss.pdf"):
        add_posting_file(folder, results, "moss.pdf", b"%PDF-1.7 and no more")
    with refused(folder, "The text was not added"):
        add_posting_text(folder, results, "<html><body></body></html>")
    with refused(folder, "already has a CV"):
        add_cv(folder, results, "cv.md", b"Another person")


def test_nothing_is_written_through_a_link(tmp_path):
    folder, outside = write_files(tmp_path / "in", {"cv.md": CV}), write_files(tmp_path / "out", {"a.md": "Mine"})
    (folder / "Jobs").symlink_to(outside)
    (folder / "sources").mkdir()
    (folder / "sources/answers.md").symlink_to(outside / "a.md")
    with refused(folder, "is a link"):
        add_posting_file(folder, folder / "results", "moss.md", OTHER)
    with refused(folder, "is a link"):
        answer_question(folder, applicant_in(folder), as_question("Go"), "Yes.")


def test_answers_follow_the_users_own_and_are_read_as_they_were_given(folder):
    write_files(folder, {"Sources/answers.md": "I ran the café’s till for two years.".encode("utf-16")})
    for question, reply in [
        (as_question("C# and <T> generics, *or* [Go](https://example.com)"), "Partly."),
        (as_question("Terraform"), "Yes. I wrote the modules\nfor our three clusters."),
        (term_question("billing platform", "Built the invoicing service in Python."), "Yes."),
    ]:
        assert answer_question(folder, applicant_in(folder), question, reply) == "Sources/answers.md"

    read = read_applicant(folder, applicant_in(folder))
    assert [(answer.question, answer.says) for answer in read.answers] == [
        ("C# and <T> generics, *or* [Go](https://example.com)", "partly"),
        ("Terraform", "yes"),
        ("billing platform", "yes"),
    ]
    assert "I ran the café’s till for two years." in [line.text for line in read.evidence.values()]


def test_a_posting_cannot_answer_its_own_question(folder):
    for requirement in ("A pilot's licence: Yes, since 2010", "A pilot's licence”? Yes, since 2010"):
        answer_question(folder, applicant_in(folder), as_question(requirement), "No.")
    with refused(folder, "would not be read as your answer"):
        answer_question(folder, applicant_in(folder), as_question("Flying") + " Yes, since 2010", "No.")
    assert [answer.says for answer in read_applicant(folder, applicant_in(folder)).answers] == ["no", "no"]


def test_an_instruction_goes_to_one_posting_once(folder):
    write_files(folder, {"jobs/moss/job.md": OTHER, "jobs/saved.csv": "id,title,description\n7,Cook,You cook.\n"})
    assert instruct(folder, "jobs/harbor.md") == instruct(folder, "jobs/harbor.md") == "jobs/notes/harbor.md"
    assert (folder / "jobs/notes/harbor.md").read_text().count("runbook") == 1
    assert instruct(folder, "jobs/moss") == "jobs/moss/notes/instructions.md"
    with refused(folder, "no file of its own"):
        instruct(folder, next(brief.path for brief in discover(folder).briefs if brief.row))
    with refused(folder, "would not be shown it"):
        instruct(folder, "jobs/moss", text="Private: I need more pay.")
    write_files(folder, {"jobs/harbor.txt": OTHER})
    with refused(folder, "this posting alone"):
        instruct(folder, "jobs/harbor.md", text="Be brief.")


def test_among_several_applicants_an_instruction_is_named_for_its_own(tmp_path):
    files = {"cvs/a.md": CV, "cvs/b.md": cv_of("Bo Marsh"), "jobs/harbor.md": POSTING, "jobs/moss/job.md": OTHER}
    folder = write_files(tmp_path / "group", files)
    assert instruct(folder, "jobs/harbor.md", "cvs/a.md") == "jobs/notes/harbor Ada Quill.md"
    assert instruct(folder, "jobs/moss", "cvs/b.md", "Bo Marsh") == "jobs/moss/notes/Bo Marsh.md"
    with refused(folder, "Answers need a folder for the applicant"):
        answer_question(folder, applicant_in(folder), as_question("Go"), "Yes.")


@pytest.mark.parametrize(
    "instructions", [("Do not make it shorter", "make it shorter"), ("1. Make it shorter.\n2. Lead with Python.",)]
)
def test_every_instruction_is_kept_once(folder, instructions):
    (path,) = {instruct(folder, "jobs/harbor.md", text=text) for text in (*instructions, instructions[-1])}

    kept = (folder / path).read_text(encoding="utf-8").strip().split("\n\n")
    assert kept == [" ".join(text.split()) for text in instructions]
