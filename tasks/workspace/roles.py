"""Show a workspace to one role. Nothing here reads the record, or any document that the role may not see."""

from pathlib import Path

from vouched.schemas.documents import Line, Lines
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.extracted import Extracted
from vouched.schemas.folder import ApplicantFiles
from vouched.schemas.replies import SeenContent, SeenDocument
from vouched.schemas.workspaces import Role
from vouched.tasks.ingest.scan.documents import scanned
from vouched.tasks.llm.views import DocumentView, may_see
from vouched.tasks.understand.cv.applicant import read_applicant
from vouched.tasks.workspace.descriptions import labels_of
from vouched.tasks.workspace.documents import WorkspaceDocument, files_of, no_document, session_of_document
from vouched.tasks.workspace.sessions import Session, find_session, no_session
from vouched.tasks.workspace.texts import MOST_CHARACTERS, as_text, read_held, summary_of

UNREADABLE = "This document cannot be read."


def list_for(role: Role, folder: Path, results: Path, session_id: str) -> list[SeenDocument]:
    session = find_session(folder, session_id)
    if _is_broken(session):
        raise no_session()
    return [_seen(document, _lines(document, results)) for document in _visible(role, session)]


def get_for(role: Role, folder: Path, results: Path, document_id: str) -> SeenContent:
    session = session_of_document(folder, document_id)
    visible = [] if _is_broken(session) else _visible(role, session)
    if not (document := next((document for document in visible if document.id == document_id), None)):
        raise no_document()
    content = as_text(lines := _lines(document, results))
    return SeenContent(
        **dict(_seen(document, lines)), content=content[:MOST_CHARACTERS], is_truncated=len(content) > MOST_CHARACTERS
    )


def _is_broken(session: Session) -> bool:
    """What is wrong with a manifest is not told, since it may name another role's file."""
    return session.place.is_workspace and not session.place.manifest


def _visible(role: Role, session: Session) -> list[WorkspaceDocument]:
    return [document for document in files_of(session) if may_see(role, document.entry.visibility)]


def _lines(document: WorkspaceDocument, results: Path) -> Lines:
    try:
        if document.entry.use == "cv":
            files = ApplicantFiles(path=document.path, cv=document.path)
            return DocumentView.of_cv(read_applicant(document.session.folder, files)).lines
        return DocumentView.of(read_held(document, results)).lines
    except UnreadableDocument:
        return (Line(text=UNREADABLE),)


def _seen(document: WorkspaceDocument, lines: Lines) -> SeenDocument:
    title = _unless_planted(document.title) or document.entry.document_type
    return labels_of(
        document, title, _unless_planted(document.entry.summary or "") or summary_of(lines), len(as_text(lines))
    )


def _unless_planted(label: str) -> str:
    return "" if scanned(Extracted([Line(text=label)], raw=label), "").warnings else label
