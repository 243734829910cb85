"""A session's documents: its files, and the drafts and feedback that are in the record."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path, PurePosixPath

from vouched.reports.markdown import render_markdown
from vouched.reports.wording import document_name
from vouched.schemas.drafts import DocumentKind, Draft
from vouched.schemas.results import Application
from vouched.schemas.workspaces import STORED, DocumentType, Entry, Refused, Visibility
from vouched.tasks.understand.folder.workspaces import posting_type
from vouched.tasks.workspace.history import DatedResult, results_of
from vouched.tasks.workspace.sessions import Session, find_session, short_hash

STORED_FILE = re.compile(rf"{STORED}/([0-9a-f]{{12}})\.\w+")
TYPE_OF_DRAFT: dict[DocumentKind, DocumentType] = {
    "cv": "cv",
    "letter": "cover_letter",
    "executive_summary": "executive_summary",
    "case_for_support": "case_for_support",
}


@dataclass(frozen=True)
class WorkspaceDocument:
    """One file, draft or piece of feedback in a workspace."""

    session: Session
    entry: Entry
    text: str | None = None
    """Of a draft or feedback in the record. Its entry names the file that a copy of it would have."""

    @property
    def id(self) -> str:
        stored = STORED_FILE.fullmatch(self.entry.file)
        return f"{self.session.id}.{stored[1] if stored else short_hash(self.entry.file)}"

    @property
    def path(self) -> str:
        """Relative to the folder."""
        return f"{self.session.brief.path}/{self.entry.file}" if self.session.place.is_workspace else self.entry.file

    @property
    def title(self) -> str:
        return self.entry.title or self.session.brief.links.get(self.path) or PurePosixPath(self.path).name


def files_of(session: Session) -> list[WorkspaceDocument]:
    if session.place.is_workspace:
        session.manifest_to_change()  # Refuses a broken one, which must not look like an empty one.
        return [WorkspaceDocument(session, entry) for entry in session.place.entries]
    return [WorkspaceDocument(session, entry) for entry in _plain_entries(session)]


def documents_of(session: Session, results: Path, *, earlier_too: bool = False) -> list[WorkspaceDocument]:
    """A run's document that was copied into the workspace is listed once, as the copy."""
    documents = {document.id: document for document in files_of(session)}
    for dated in results_of(results, session.brief.path, earlier_too=earlier_too):
        for document in _made_by_run(session, dated):
            documents.setdefault(document.id, document)
    return list(documents.values())


def find_document(folder: Path, results: Path, document_id: str) -> WorkspaceDocument:
    """A draft keeps its id when a later run replaces it."""
    session = session_of_document(folder, document_id)

    def among(documents: list[WorkspaceDocument]) -> WorkspaceDocument | None:
        return next((document for document in documents if document.id == document_id), None)

    if found := among(files_of(session)) or among(documents_of(session, results, earlier_too=True)):
        return found
    raise no_document()


def session_of_document(folder: Path, document_id: str) -> Session:
    try:
        return find_session(folder, document_id.partition(".")[0])
    except Refused:
        raise no_document() from None


def no_document() -> Refused:
    return Refused("There is no document with that id.")


def draft_as_document(session: Session, dated: DatedResult, draft: Draft) -> WorkspaceDocument:
    title = f"{document_name(draft)}, round {draft.round}{' (best)' * draft.shipped}"
    kind = TYPE_OF_DRAFT.get(draft.document, "other")
    return _of_run(session, dated, "draft", kind, title, draft.round, render_markdown(draft))


def _made_by_run(session: Session, dated: DatedResult) -> Iterator[WorkspaceDocument]:
    for number, of_round in groupby(dated.application.drafts, lambda draft: draft.round):
        drafts = list(of_round)
        yield from (draft_as_document(session, dated, draft) for draft in drafts)
        if text := _feedback(drafts):
            yield _of_run(session, dated, "feedback", "criticism", f"Feedback on round {number}", number, text)


def _feedback(drafts: list[Draft]) -> str:
    score, rejected = drafts[0].review_score, [claim for draft in drafts for claim in draft.rejected]
    parts = [
        f"The reviewer's score is {score} of 100." if score is not None else "",
        "\n".join(f"- {point}" for point in drafts[0].criticism),
        "These claims were rejected, and are not in the draft:" if rejected else "",
        "\n".join(f"- “{claim.text}” {claim.reason}" for claim in rejected),
    ]
    return "\n\n".join(filter(None, parts))


def _of_run(
    session: Session, dated: DatedResult, visibility: Visibility, kind: DocumentType, title: str, number: int, text: str
) -> WorkspaceDocument:
    entry = Entry(
        file=f"{STORED}/{short_hash(dated.application.application_id, visibility, number, text)}.md",
        visibility=visibility,
        document_type=kind,
        content_source="llm",
        title=title + _for_whom(session, dated.application),
        created_at=dated.made_at,
    )
    return WorkspaceDocument(session, entry, text)


def _for_whom(session: Session, application: Application) -> str:
    is_one_of_many = len(session.place.nearest.applicants) > 1
    return f", for {application.applicant_name or application.applicant}" if is_one_of_many else ""


def _plain_entries(session: Session) -> Iterator[Entry]:
    """Of a brief with no manifest. A CV above it is not its own, and is left out."""
    brief = session.brief
    for path in brief.public:
        kind = posting_type(brief.setting) if path == brief.public[0] else "other"
        url = brief.links.get(path)
        yield Entry(
            file=path, visibility="public", document_type=kind, content_source="url" if url else "user", url=url
        )
    yield from (Entry(file=path, visibility="reviewer", document_type="guidance") for path in brief.reviewer)
    yield from (Entry(file=path, visibility="applicant", document_type="instructions") for path in brief.notes)
    for applicant in session.place.nearest.applicants:
        if applicant.cv.rpartition("/")[0] == brief.path:
            yield Entry(file=applicant.cv, visibility="applicant", document_type="cv")
            yield from (Entry(file=path, visibility="applicant", document_type="report") for path in applicant.sources)
