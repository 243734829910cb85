import pytest

from tests.samples import CV, POSTING, TODAY, brief_from, id_of, write_files
from tests.written import documents
from vouched.schemas.folder import ApplicantFiles
from vouched.schemas.results import Application
from vouched.tasks.draft.job.suggested_terms import with_suggested_terms
from vouched.tasks.llm.views import PublicView
from vouched.tasks.understand.cv.applicant import read_applicant
from vouched.tasks.verify.claims.sources import Sources

QUESTION = "Does “CI/CD” describe your “Built the pipeline that tests and ships …”?"
USING_IT = ["## Experience", "### {Birch}", "- Built the CI/CD pipeline. [{pipeline that tests and ships each}]"]


@pytest.fixture
def brief(tmp_path):
    return brief_from(tmp_path, POSTING.replace("- Terraform", "- CI/CD"))


def applicant_with(tmp_path, answers=None):
    cv = CV.replace("Hired an agency to build the kiosk", "Built the pipeline that tests and ships each release")
    sources = {"sources/answers.md": answers} if answers else {}
    files = ApplicantFiles(path="cv.md", cv="cv.md", sources=tuple(sources))
    return read_applicant(write_files(tmp_path, {"cv.md": cv, **sources}), files)


def offered(applicant, brief, *terms):
    names = dict.fromkeys(["application_id", "run_id", "applicant", "brief", "arrived_in"], "one")
    line_id, sources = id_of(applicant.evidence, "pipeline"), Sources(applicant, PublicView.of(brief), TODAY)
    application = Application(**names, setting="job", status="tailored")
    findings = with_suggested_terms(application, [(term, line_id) for term in terms], sources).findings
    return [finding.summary for finding in findings]


def test_only_a_term_that_the_posting_has_and_the_cv_lacks_is_offered_and_it_does_not_ship(tmp_path, brief):
    applicant = applicant_with(tmp_path)
    assert offered(applicant, brief, "CI/CD", "ci/cd", "Python", "DevOps", "") == [QUESTION]
    assert "CI/CD" not in documents(applicant, brief, USING_IT)[0].text


@pytest.mark.parametrize(
    "answers",
    [
        f"{QUESTION}\n\nYes\n",
        f"{QUESTION} Yes.\n",
        f"- {QUESTION} ASK-002\n  yes\n",
        QUESTION.translate({8220: 34, 8221: 34}) + "\nYes",
    ],
)
def test_once_it_is_confirmed_it_is_evidence(tmp_path, brief, answers):
    applicant = applicant_with(tmp_path, answers)
    citing = [*USING_IT[:2], USING_IT[2].replace("}]", "} {describes my}]")]
    assert "Built the CI/CD pipeline." in documents(applicant, brief, citing)[0].text
    assert offered(applicant, brief, "CI/CD") == []


@pytest.mark.parametrize(("reply", "is_asked_again"), [("No", False), ("no, it is manual", False), ("", True)])
def test_without_a_yes_the_question_is_no_evidence(tmp_path, brief, reply, is_asked_again):
    applicant = applicant_with(tmp_path, f"{QUESTION}\n\n{reply}\n")
    assert not any("CI/CD" in line.text for line in applicant.sources)
    assert offered(applicant, brief, "CI/CD") == [QUESTION] * is_asked_again
