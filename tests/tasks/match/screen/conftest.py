import pytest

from tests.samples import CV, TODAY, write_files
from tests.tasks.match.screen.documents import posting
from vouched.schemas.folder import ApplicantFiles, BriefFiles, Pair
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.match.screen.meaning import load_embedder
from vouched.tasks.match.screen.pairs import screen
from vouched.tasks.understand.inputs import read_input


@pytest.fixture
def screened(tmp_path):
    """Screens a CV against a posting, which may be given as a list of requirements."""

    def run(job, cv=CV, answers=None, name="job.md"):
        files = {"cv.md": cv, name: job if isinstance(job, str) else posting(job), "answers.md": answers or "-"}
        applicant = ApplicantFiles(path="cv.md", cv="cv.md", sources=("answers.md",) if answers else ())
        pair = Pair(application_id=name, applicant=applicant, brief=BriefFiles(path=name, public=(name,)))
        readings = [read_input(write_files(tmp_path, files), item, {}, None) for item in (pair.applicant, pair.brief)]
        result = screen(pair, DocumentLibrary.of(readings, load_embedder(None), TODAY), "run", TODAY)
        assert result.error is None
        return result

    return run
