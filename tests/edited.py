"""One written application in a results folder, made with no run, and ways to edit it and look at it."""

from datetime import UTC, datetime

from bs4 import BeautifulSoup
from pypdf import PdfReader

from tests.samples import CV, POSTING, applicant_from, brief_from, write_files
from tests.written import documents
from vouched.schemas.results import Application, Run
from vouched.schemas.sheets import PageStyle
from vouched.tasks.publish.edits.origin import recorded_application
from vouched.tasks.publish.pages import application_page, publish_application
from vouched.tasks.store.record import Record, latest_applications
from vouched.tasks.store.results_folder import create_results_folder
from vouched.tasks.workspace.editing import Target

REWORDED = "Built the Python invoicing service, cutting failed runs by 40%."
ITS_LINE = "Built the invoicing service in Python and Postgres, cutting failed runs by 40%."
DROPPED = "Organised the office book club."
TRAINED, REPORTS = "I trained 20 staff.", "I wrote stock reports in SQL for 12 shops."
WRITTEN_CV = [
    "## Experience",
    "### {Tallow}",
    f"- {REWORDED} [{{invoicing}}]",
    "- {k8s}",
    "- {runbook}",
    "### {Birch}",
    "- {stock reports}",
    "- {kiosk}",
]
WRITTEN_LETTER = [
    f"I am applying for the role. [] {TRAINED} [{{20 staff}}] {REPORTS} [{{12 shops}}]",
    "Thank you for your time. []",
]


class Written:
    """`folder` is the user's, and `files` the application's."""

    def __init__(self, folder):
        self.folder, self.results = folder, folder / "results"
        self.files = self.results / "applications" / "a"

    def write(self, letter=WRITTEN_LETTER, run_id="first", **fields):
        """As a run would, with the model's answers given."""
        applicant = applicant_from(self.folder, CV)
        write_files(self.folder, {"jobs/harbor.md": POSTING})
        create_results_folder(self.results)
        application = Application(
            application_id="a",
            run_id=run_id,
            arrived_in="first",
            applicant="cv.md",
            brief="jobs/harbor.md",
            setting="job",
            status="tailored",
            applicant_name=applicant.name,
            title="Backend Engineer",
            drafts=documents(applicant, brief_from(self.folder.parent / "posting"), WRITTEN_CV, letter),
        ).having(**fields)
        record = Record(self.results)
        record.add_run(Run(run_id=run_id, started_at=datetime.now(UTC), version="0", folder=".."))
        record.add_applications([application])
        self.publish()
        return self

    def publish(self):
        (latest,) = latest_applications(self.results)
        return publish_application(latest, [], self.results, PageStyle())

    def target(self, name, revision=None):
        return Target(self.results, "a", name, revision)

    def read(self, name):
        file = self.files / name
        if file.suffix == ".pdf":
            return " ".join(" ".join(page.extract_text() for page in PdfReader(file).pages).split())
        return file.read_text(encoding="utf-8")

    def by_hand(self, name, old, new):
        assert old in self.read(name)
        (self.files / name).write_text(self.read(name).replace(old, new), encoding="utf-8")

    def report(self):
        return BeautifulSoup(self.read("report.html"), "html.parser")

    def live_report(self):
        return BeautifulSoup(application_page(recorded_application(self.results, "a"), "/"), "html.parser")
