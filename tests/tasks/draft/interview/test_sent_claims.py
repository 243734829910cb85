import pytest
from docx import Document

from tests.samples import applicant_from, brief_from
from tests.written import documents
from vouched.schemas.results import Application
from vouched.schemas.sheets import PageStyle
from vouched.tasks.draft.interview.recorded import recorded_applicant
from vouched.tasks.draft.interview.sent_claims import sent_documents
from vouched.tasks.publish.files import DocumentFiles
from vouched.tasks.store.sent import keep_as_sent

TRAINED, EDIT = "Trained 20 staff on the runbook.", "Trained 20 staff and their managers."


@pytest.fixture
def application(tmp_path):
    names = dict.fromkeys(["application_id", "run_id", "applicant", "brief", "arrived_in"], "one")
    drafts = documents(applicant_from(tmp_path), brief_from(tmp_path))
    return Application(**names, setting="job", status="tailored", drafts=drafts)


def test_an_edit_in_word_is_the_users_and_replaces_the_claim(tmp_path, application):
    folder = tmp_path / "results" / "applications" / "one"
    DocumentFiles(application, folder, PageStyle()).write_all()
    cv = Document(folder / "cv.docx")
    next(item for item in cv.paragraphs if item.text == TRAINED).text = EDIT
    cv.save(folder / "cv.docx")

    cv, letter = sent_documents(folder, keep_as_sent(folder, application))

    assert cv.edits == (EDIT,)
    assert "Contributed to the migration of 17 services to k8s." in [claim.text for claim in cv.claims]
    assert TRAINED not in [claim.text for claim in cv.claims]
    assert ([claim.text for claim in letter.claims], letter.edits) == (["I trained 20 staff."], ())


def test_the_recorded_cv_keeps_its_roles_and_shows_no_contact_details(tmp_path, application):
    recorded, read = recorded_applicant(application), applicant_from(tmp_path)

    def shown(applicant):
        return [(key, line.text, applicant.entry_heading(key)) for key, line in applicant.evidence.items()]

    assert shown(recorded) == shown(read)
