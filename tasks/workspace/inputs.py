"""A workspace's inputs as they are now, read as a run would read them but with nothing fetched."""

from datetime import date
from pathlib import Path

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Document, Page
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.folder import ApplicantFiles
from vouched.schemas.results import Application
from vouched.tasks.draft.common.citable_notes import citable_notes
from vouched.tasks.ingest.fetch.kept import kept_page
from vouched.tasks.llm.views import PublicView
from vouched.tasks.match.identify.one_pair import read_pair
from vouched.tasks.understand.brief import read_brief
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.given_files import LONGEST_CLAIM, MOST_CLAIMS, CheckInputs
from vouched.tasks.workspace.history import results_of
from vouched.tasks.workspace.sessions import Session


def has_changed(session: Session, results: Path, application: Application) -> bool:
    """The record learns of a change only in the next run."""
    if application.inputs is None:
        return application.stale
    files = next((one for one in session.place.pairs_with.applicants if one.path == application.applicant), None)
    if files is None:
        return True
    try:
        applicant, brief = _read(session, results, files)
    except UnreadableDocument:
        return True
    return brief is None or application.inputs != f"{applicant.fingerprint}-{brief.fingerprint}"


def given_for(session: Session, results: Path, draft: Document, applicant: ApplicantFiles) -> CheckInputs:
    """The manifest says what is evidence, so nothing is guessed as it is for `vouched check`."""
    if len(draft.lines) > MOST_CLAIMS or max(len(line.text) for line in draft.lines) > LONGEST_CLAIM:
        raise UnreadableDocument(
            f"The draft is past the limit of {MOST_CLAIMS:,} lines of {LONGEST_CLAIM:,} characters each."
        )
    read, brief = _read(session, results, applicant)
    view = PublicView.whole(brief) if brief else PublicView("", None, {})
    sources = Sources(read, view, date.today(), plans=citable_notes(brief) if brief else {})
    return CheckInputs(draft.lines, sources, (), (*draft.warnings, *read.warnings))


def _read(session: Session, results: Path, files: ApplicantFiles) -> tuple[Applicant, Brief | None]:
    pages: dict[str, Page | str] = {
        url: kept_page(results / "fetched", url) or "no run has fetched this link yet."
        for url in session.brief.links.values()
    }
    brief = None if session.place.lacks_posting else read_brief(session.folder, session.brief, pages)
    rows = [dated.application for dated in results_of(results, session.brief.path)]
    return read_pair(session.folder, results, files, brief, session.place.nearest.applicants, rows)
