import pytest

from tests.samples import POSTING, write_files
from vouched.schemas.documents import DocumentWarning, Quote
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.findings import Advice, Concern
from vouched.schemas.folder import BriefFiles
from vouched.schemas.results import Application
from vouched.tasks.advise.coordinator import coordinator_question
from vouched.tasks.advise.privacy import UNREADABLE, for_applicant
from vouched.tasks.match.screen.findings import list_findings, with_finding
from vouched.tasks.understand.brief import read_brief


def application_for(brief, *documents):
    return Application(
        application_id="a",
        run_id="r",
        arrived_in="r",
        applicant="cv.md",
        brief=brief,
        setting="job",
        status="tailored",
        findings=list_findings((), [DocumentWarning(code="ocr", document=document) for document in documents]),
    )


@pytest.mark.parametrize(
    ("brief", "secret"),
    [
        ("jobs/harbor", "jobs/harbor/reviewer/secretmarker.pdf"),
        ("jobs/harbor (2)", "jobs/harbor (2)/Reviewer/panel/a secretmarker.pdf"),
        ("harbor.example", "harbor.example/reviewer/secretmarker.pdf"),
        ("job.md", "reviewer/secretmarker.pdf"),
    ],
)
def test_neither_the_applicant_nor_the_coordinator_learns_of_a_reviewers_file(brief, secret):
    application = application_for(brief, secret, "publicmarker.pdf")
    quoted = (Quote(document=secret, text="We favour secretmarker."),)
    application = application.having(findings=with_finding(application.findings, "gap", "low", "Missing", quoted))

    for text in (for_applicant(application).model_dump_json(), coordinator_question(application).prompt):
        assert "secretmarker" not in text
        assert "publicmarker" in text


def test_advice_that_was_given_about_a_reviewers_file_goes_with_it():
    kept = Concern(text="It is not scored.", findings=("WARN-002",))
    advice = Advice(
        assessment="Worth sending. The file secretmarker.pdf is a scan.",
        concerns=(Concern(text="The panel's list is a scan.", findings=("WARN-001",)), kept),
        next_steps=("Check secretmarker.pdf.", "Send it."),
    )
    application = application_for("jobs/harbor", "jobs/harbor/reviewer/secretmarker.pdf").having(advice=advice)

    assert for_applicant(application).advice == Advice(
        assessment="Worth sending.", concerns=(kept,), next_steps=("Send it.",)
    )


def test_an_error_does_not_name_a_reviewers_file(tmp_path):
    posting, secret = "jobs/harbor/job.md", "jobs/harbor/reviewer/secretmarker.md"
    write_files(tmp_path, {posting: POSTING, secret: ""})
    with pytest.raises(UnreadableDocument) as failure:
        read_brief(tmp_path, BriefFiles(path="jobs/harbor", public=(posting,), reviewer=(secret,)))

    assert for_applicant(application_for("jobs/harbor").having(error=failure.value.message)).error == UNREADABLE


def test_a_job_that_is_called_reviewer_is_no_secret():
    application = application_for("jobs/reviewer", "jobs/reviewer/job.pdf").having(error="jobs/reviewer/a.md: empty.")

    assert for_applicant(application) == application
