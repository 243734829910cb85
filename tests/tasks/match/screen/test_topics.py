import pytest

from tests.samples import CV, write_files
from tests.tasks.match.screen.documents import posting, statuses
from vouched.schemas.documents import Quote
from vouched.schemas.folder import ApplicantFiles
from vouched.schemas.matches import Match
from vouched.schemas.summaries import Summary, requirement_counts
from vouched.tasks.advise.questions import open_questions
from vouched.tasks.ingest.read.files import read_document
from vouched.tasks.llm.question import numbered
from vouched.tasks.match.screen.findings import list_findings
from vouched.tasks.match.screen.topics import answered
from vouched.tasks.understand.cv.answers import as_question, without_questions
from vouched.tasks.understand.cv.applicant import read_applicant

ANSWERS = """\
Can you show this? Cash flow management
Yes.

Can you show this? Experience in pension administration
Not really, HR did that.

Can you show this? Risk Management
A little, I sat in on one insurance renewal.

Can you show this? Experience using donor databases

For six years I kept the records of our supporters.
"""


def asked(application):
    return [finding.summary for finding in application.findings if finding.source == "question"]


def test_any_answer_settles_its_question_in_every_wording(screened):
    wanted = [
        "Proven experience managing cash flow",
        "Strong knowledge of pension administration",
        "Risk management experience is essential",
        "Familiarity with donor databases",
    ]
    result = screened(wanted, answers=ANSWERS)

    assert len(asked(screened(wanted))) == 4
    assert (statuses(result), asked(result)) == (["met", "missing", "partial", "unclear"], [])
    assert [quote.text for quote in result.requirements[0].evidence] == ["Cash flow management: Yes."]


@pytest.mark.parametrize(
    ("answers", "wanted", "status", "is_asked"),
    [
        ("Can you show this? Five years of payroll\n\nYes", "3+ years of payroll experience", "met", False),
        ("Can you show this? Five years of payroll\n\nYes", "Eight years of payroll", "unclear", True),
        ("Can you show this? Five years of payroll\n\nNo", "Two years of payroll", "unclear", False),
        ("Can you show this? Valid Texas driver's license: yes", "Valid Ohio driver's license", "unclear", True),
        ("Can you show this? Authorized to work in the US: yes", "Must be eligible to work in the USA", "met", False),
        ("- Can you show this? Payroll duties\n  Ran it every week", "Payroll duties", "unclear", False),
        ("- Can you show this? Payroll duties\n  We ran it weekly", "Payroll experience", "unclear", False),
        ("Can you show this? Payroll duties\n\nCan you show this? Welding\n\nYes", "Payroll duties", "unclear", True),
    ],
)
def test_an_answer_holds_only_for_as_much_of_the_same_thing(screened, answers, wanted, status, is_asked):
    result = screened([wanted], answers=answers)

    assert (statuses(result), bool(asked(result))) == ([status], is_asked)


def test_a_model_sees_an_answer_only_with_its_question(tmp_path):
    write_files(tmp_path, {"cv.md": CV, "answers.md": ANSWERS})
    applicant = read_applicant(tmp_path, ApplicantFiles(path="cv.md", cv="cv.md", sources=("answers.md",)))

    assert numbered({"C1": applicant.sources[0]}) == [
        "C1 (Asked about “Experience using donor databases”) For six years I kept the records of our supporters."
    ]
    assert len(applicant.sources) == 1


def test_personal_qualities_are_neither_counted_nor_asked_about(screened):
    qualities = ["A can-do attitude", "Reliable, honest and eager to learn", "Thrives in a fast-paced environment"]
    plain, padded = screened(["Python", "Payroll duties"]), screened(["Python", "Payroll duties", *qualities])

    assert (requirement_counts(padded), asked(padded)) == ((1, 2), ["Do you meet this requirement: “Payroll duties”?"])
    assert padded.working[0].working == plain.working[0].working == "1 of 2 met, 1 unclear."


def test_questions_are_merged_and_those_that_change_most_come_first(screened):
    jobs = [
        ["Python", "SQL", "Two years of message queues", "Tax law"],
        ["Python", "SQL", "4+ years of experience with message queues"],
        ["Python", "SQL", "Valid driver's license"],
    ]
    pairs = [screened(wanted, name=f"{number}.md") for number, wanted in enumerate(jobs)]
    left_out = [screened(posting(["Wound care"], "Care Worker")), pairs[0].having(application_id="x", status="closed")]

    [questions] = open_questions([*pairs, *left_out]).values()

    assert [(question.text, len(question.application_ids), question.knockouts) for question in questions] == [
        ("Do you meet this requirement: “Valid driver's license”?", 1, 1),
        ("Do you meet this requirement: “4+ years of experience with message queues”?", 2, 0),
        ("Do you meet this requirement: “Tax law”?", 1, 0),
    ]
    assert open_questions(map(Summary.of, pairs)) == open_questions(pairs)


@pytest.mark.parametrize(
    "requirement", ["Travel: none to 20%", 'A "can-do" licence. Class B (or C).', "Driver's license"]
)
@pytest.mark.parametrize(
    "layout", ["{}\nYes", "{}\n\nAnswer: yes, since 2010.", "- {} yes", "- {}\n  Yes", "## {}\nYes"]
)
@pytest.mark.parametrize("marks", ["“”", '""'])
def test_the_reports_question_is_recognised_however_it_is_copied(tmp_path, requirement, layout, marks):
    question = as_question(requirement).translate(str.maketrans("“”", marks))
    write_files(tmp_path, {"answers.md": f"{layout.format(question)}\n\n{as_question('Welding')}\n"})

    evidence, (answer, unanswered) = without_questions(read_document(tmp_path, "answers.md").lines)

    assert answered(requirement, (answer,)).status == "met"
    assert (evidence, unanswered.reply.text) == ((), "")


@pytest.mark.parametrize(
    ("text", "is_asked"),
    [
        ("Strong candidates from other regulated industries may be considered.", False),
        ("Recent graduates are encouraged to apply", False),
        ("A degree in accounting; equivalent experience will be considered.", True),
        ("A forklift licence. Trainees may be considered.", True),
    ],
)
def test_a_remark_on_who_else_may_apply_is_no_question(text, is_asked):
    match = Match(text=text, priority="must", source=Quote(document="job", text=text), status="unclear", credit=0)

    assert [finding.source for finding in list_findings((match,), ())] == ["question"] * is_asked
