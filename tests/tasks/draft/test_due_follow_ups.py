"""When a form is answered again, and when an interview can get no sheet."""

from datetime import UTC, datetime

import pytest

from tests.samples import applicant_from, brief_from
from vouched.schemas.drafts import Draft
from vouched.schemas.questionnaires import FormQuestion, Questionnaire
from vouched.schemas.results import Application, Run
from vouched.schemas.settings import Settings
from vouched.schemas.tracking import Tracked
from vouched.tasks.draft.follow_ups import FollowUpFinder, keeping_follow_ups, with_follow_up
from vouched.tasks.match.screen.findings import with_finding
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.store.record import Record

WRITTEN = Application(
    **dict.fromkeys(["application_id", "arrived_in"], "one"),
    run_id="20270110-120000-aaaa",
    applicant="cv.md",
    brief="job.md",
    setting="job",
    status="tailored",
    model="openai-chat:small",
    drafts=(Draft(document="letter", blocks=()),),
)


@pytest.fixture
def finder(tmp_path):
    applicant, brief = applicant_from(tmp_path), brief_from(tmp_path)

    def make(question="Why us?", stage=None, saved_on=11):
        saved_at = datetime(2027, 1, saved_on, tzinfo=UTC)
        form = Questionnaire(path="form.md", questions=(FormQuestion(text=question),), saved_at=saved_at)
        library = DocumentLibrary({"cv.md": applicant}, briefs={"job.md": brief.having(questionnaire=form)})
        return FollowUpFinder(library, {"one": stage} if stage else {}, tmp_path, Settings())

    return make


@pytest.mark.parametrize(
    ("question", "stage", "is_rewritten", "is_due"),
    [
        ("Why us?", None, False, False),
        ("Why us?", None, True, True),
        ("Why now?", None, False, True),
        ("Why us?", "applied", True, False),
        ("Why now?", "applied", False, True),
        ("Why now?", "dismissed", False, False),
    ],
)
def test_answers_follow_the_questions_and_the_letter(finder, question, stage, is_rewritten, is_due):
    (first,) = finder().due([WRITTEN], [])
    answered = with_follow_up(WRITTEN, Draft(document="form_answers", blocks=(), made_from=first.made_from, model="m"))
    if is_rewritten:
        answered = keeping_follow_ups(WRITTEN.having(run_id="later"), answered)

    due = finder(question, stage).due([answered], [])

    assert bool(due) == is_due
    assert not any(item.needs_a_stand_in for item in due)


@pytest.mark.parametrize(("saved_on", "is_due"), [(9, False), (11, True)])
def test_an_upgrade_alone_does_not_answer_what_was_read_as_an_attachment(finder, saved_on, is_due):
    upgraded = WRITTEN.having(findings=with_finding((), "warning", "low", "Read differently.", details="version"))

    assert bool(finder(saved_on=saved_on).due([upgraded], [])) == is_due


@pytest.mark.parametrize(("version", "is_due"), [("0.3.0", False), ("0.4.0", True)])
def test_an_upgrade_alone_does_not_fill_in_a_tenders_word_form(finder, tmp_path, version, is_due):
    Record(tmp_path).add_run(Run(run_id=WRITTEN.run_id, started_at=datetime.now(UTC), version=version))

    assert bool(finder(saved_on=9).due([WRITTEN.having(setting="procurement")], [])) == is_due


@pytest.mark.parametrize(
    ("written", "is_sent", "cause"),
    [
        ([], False, "Vouched wrote no documents"),
        ([WRITTEN.having(setting="grant")], True, "only for jobs"),
        ([WRITTEN], False, "applications/one/sent is missing"),
        ([WRITTEN], True, None),
    ],
)
def test_an_interview_that_can_get_no_sheet_is_mentioned_once(finder, tmp_path, written, is_sent, cause):
    job = {"job_id": "one", "title": "Baker", "organisation": "Acme"}
    invited = [Tracked.model_construct(application_id=key, **job) for key in ("repost", "one")]
    if is_sent:
        (tmp_path / "applications/one/sent").mkdir(parents=True)

    notices = finder(stage="interview").sheets_that_cannot_be_written(invited, written)

    assert [notice.startswith("Baker · Acme") and cause in notice for notice in notices] == [True] * bool(cause)
