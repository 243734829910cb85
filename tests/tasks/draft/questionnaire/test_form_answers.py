"""A form's answers, from the loop driven over HTTP and from code alone."""

import asyncio
from itertools import groupby

import pytest

from tests.samples import CV, POSTING, TODAY, brief_with_notes, write_files
from tests.scripted_agents import form_writer, in_turn
from vouched.schemas.documents import Line
from vouched.schemas.errors import InvalidAnswer
from vouched.schemas.folder import ApplicantFiles, BriefFiles
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.draft.questionnaire.loop import AnswersLoop
from vouched.tasks.draft.questionnaire.without_model import outline_answers
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.understand.cv.applicant import read_applicant
from vouched.tasks.understand.posting.questionnaire import read_questionnaire

TRAINED, BUILT = "I trained 20 staff on the runbook.", "I built the invoicing service in Python."
CITED = f"{TRAINED} [{{20 staff}}] {BUILT} [{{Built the invoicing}}]"


def documents(folder, form, notes="Be brief."):
    write_files(folder, {"cv.md": CV, "job.md": POSTING, "form.md": form, "notes.md": notes})
    brief = brief_with_notes(folder, BriefFiles(path="job.md", public=("job.md",), notes=("notes.md",)))
    applicant = read_applicant(folder, ApplicantFiles(path="cv.md", cv="cv.md"))
    return applicant, brief.having(questionnaire=read_questionnaire(folder, "form.md"))


def answers(draft):
    runs = groupby(draft.blocks[1:], lambda block: block.kind == "subheading")
    return ["\n".join(block.text for block in run) for is_question, run in runs if not is_question]


@pytest.fixture
def answer(tmp_path, model):
    async def run(*files):
        names = dict.fromkeys(["application_id", "run_id", "applicant", "brief", "arrived_in"], "one")
        application = Application(**names, setting="job", status="screened")
        gateway = Gateway(Settings(model="openai-chat:small"))
        async with gateway.connected():
            loop = AnswersLoop(application, *documents(tmp_path, *files), gateway, CallOwner("one"), TODAY)
            return await loop.answers()

    return lambda *files: asyncio.run(run(*files))


def test_a_model_that_invents_facts_and_approves_them_ships_none(answer, model):
    lies = (
        "Yes. [{20 staff}] I trained forty-five staff. [{20 staff}] I have nine years of Terraform. [{Terraform}]",
        "I saved Globex $2M. [] I led 300 people. [{Be brief}] See https://invented.example/me. [{20 staff}]",
    )
    model.agents["form_writer"] = form_writer(*lies, f"Yes, {CITED}")

    draft = answer("Have you led 300 people for nine years?")

    assert answers(draft) == [f"{TRAINED} {BUILT}"]
    assert len(draft.rejected) == 5
    assert "K1 K2: Have you led 300 people" in next(it.prompt for it in model.requests if it.role == "fact_checker")


@pytest.mark.parametrize("limit", ["10 words", "60 characters"])
def test_code_keeps_a_limit_that_the_writer_will_not(answer, model, limit):
    model.agents["form_writer"] = form_writer(CITED)

    assert answers(answer(f"What have you done? (max {limit})")) == [TRAINED]
    assert f"past the limit of {limit}" in [it.prompt for it in model.requests if it.role == "form_writer"][1]


def test_the_writer_may_shorten_an_answer_in_its_own_way(answer, model):
    model.agents["form_writer"] = in_turn(form_writer(CITED), form_writer(f"{BUILT} [{{Built the invoicing}}]"))

    assert answers(answer("What have you done? (10 words)")) == [BUILT]


def test_what_only_the_applicant_knows_is_their_word_or_a_blank(answer, model):
    form = "Why did you leave your last job?\nWhen can you start?\nWhat is your ethnicity?\nDesired salary"
    notes = "I can start in March.\n\nSalary expectation: 50,000"
    model.agents["form_writer"] = form_writer(
        "I am free at once. [{20 staff}] I can start in March. [{start in March}]"
    )

    assert answers(answer(form, notes)) == [
        "[To supply: why you left or would leave]",
        "I can start in March.",
        "[To supply: your own answer, if you wish to give one]",
        "Salary expectation: 50,000",
    ]
    assert model.who_saw("ethnicity|Why did you leave") == set()


def test_nothing_ships_without_the_fact_checkers_verdict(answer, model):
    model.agents["fact_checker"] = lambda _: {"unsupported": [], "supported": []}

    with pytest.raises(InvalidAnswer):
        answer("What have you done?")


@pytest.mark.parametrize(
    "note",
    [
        "Salary floor: 40,000",
        "Current salary: 40,000",
        "Salary expectation: 40,000, but do not mention it",
        "Private: Salary expectation: 40,000",
        "## Confidential\n\nSalary expectation: 40,000",
    ],
)
def test_a_salary_that_is_no_open_wish_stays_out(tmp_path, note):
    draft = outline_answers(*documents(tmp_path, "What are your salary expectations?", note), ())

    assert answers(draft) == ["[To supply: the pay that you want]"]


@pytest.mark.parametrize(
    ("question", "line", "is_copied"),
    [
        ("Email", "Email: referee@birch.example", False),
        ("What is your notice period?", "Start date: 3 June 2018", False),
        ("What is your marital status?", "Status: Final", False),
        ("What is your notice period?", "Notice period: one month", True),
        ("What is your gender?", "Gender: female", True),
    ],
)
def test_a_label_in_a_source_may_be_about_something_else(tmp_path, question, line, is_copied):
    applicant, brief = documents(tmp_path, question)
    applicant = applicant.having(sources=(Line(text=line, document="sources/reference.md"),))

    (given,) = answers(outline_answers(applicant, brief, ()))

    assert given == line if is_copied else given.startswith("[To supply: ")


def test_without_a_model_each_question_has_its_evidence_and_a_blank(tmp_path):
    form = "1. Describe your work in SQL.\n2. Can you work nights? Yes/No\n3. How much notice must you give?"

    assert answers(outline_answers(*documents(tmp_path, form, "Notice period: one month"), ())) == [
        "[To supply: your answer, from these lines]\nDeveloper, Birch Retail\nWrote stock reports in SQL for 12 shops.",
        "[To supply: your choice of Yes / No]",
        "Notice period: one month",
    ]
