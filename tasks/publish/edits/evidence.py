"""Read what one application's edits are checked against: its CV, sources, notes and posting as they are now."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Line, Page
from vouched.schemas.errors import CannotRun, UnreadableDocument
from vouched.schemas.folder import BriefFiles
from vouched.schemas.results import Application
from vouched.tasks.draft.common.citable_notes import citable_notes
from vouched.tasks.draft.interview.recorded import recorded_posting
from vouched.tasks.ingest.fetch.kept import kept_page
from vouched.tasks.llm.views import PublicView
from vouched.tasks.match.identify.one_pair import read_pair
from vouched.tasks.match.identify.people import People, applicant_id_of
from vouched.tasks.match.identify.signatures import CvSignature
from vouched.tasks.store.posting_texts import read_posting_text
from vouched.tasks.text.sentences import split_paragraphs
from vouched.tasks.understand.brief import read_brief
from vouched.tasks.understand.folder.places import NearestApplicants
from vouched.tasks.understand.folder.walk import FolderWalk
from vouched.tasks.verify.claims.sources import Sources


def evidence_for(application: Application, inputs: Path, results: Path) -> Sources | None:
    """None if the CV has gone, cannot be read, or is now another person's.

    Only the folders on the way to the CV and the posting are walked, and nothing is fetched.
    """
    paths = [inputs / path for path in (application.applicant, application.brief, application.brief.split("#")[0])]
    wanted = {*paths, *(parent for path in paths for parent in path.parents)}
    with suppress(CannotRun, UnreadableDocument, OSError):
        walk = FolderWalk(inputs, results, wanted.__contains__)
        walk.visit(inputs, NearestApplicants())
        found = next((found for found in walk.briefs if found.brief.path == application.brief), None)
        people = (*walk.applicants, *(found.nearest.applicants if found else ()))
        if not (files := next((one for one in people if one.path == application.applicant), None)):
            return None
        brief = (found and _read_brief(inputs, results, found.brief)) or _kept_brief(application, results)
        if files.is_in_a_group:  # Whose those notes are takes everybody's CV to tell.
            brief = brief.having(note_files=())
        applicant, noted = read_pair(inputs, results, files, brief, [files], [application])
        if People([application]).recognise(files.path, CvSignature.of(applicant)) == applicant_id_of(application):
            return Sources(applicant, PublicView.whole(brief), date.today(), plans=citable_notes(noted or brief))
    return None


def _read_brief(inputs: Path, results: Path, files: BriefFiles) -> Brief | None:
    pages: dict[str, Page | str] = {
        url: kept_page(results / "fetched", url) or "no run has fetched this link." for url in files.links.values()
    }
    with suppress(UnreadableDocument):
        return read_brief(inputs, files, pages)
    return None


def _kept_brief(application: Application, results: Path) -> Brief:
    """For a posting that has gone or came from a watched board: its kept text, or at least its requirements."""
    kept = read_posting_text(results, application.brief_id).paragraphs
    lines = split_paragraphs([Line(**dict(paragraph), document=application.brief) for paragraph in kept])
    return Brief(
        path=application.brief,
        setting=application.setting,
        title=application.title or "",
        organisation=application.organisation,
        lines=tuple(lines or recorded_posting(application).lines.values()),
        about_the_work=(),
        requirements=(),
        key_terms=(),
        fingerprint="",
        wording="",
    )
