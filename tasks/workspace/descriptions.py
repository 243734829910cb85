"""A document as the folder's owner sees it."""

from pathlib import Path

from vouched.schemas.documents import MEANINGS
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.replies import DocumentContent, DocumentInfo, SeenDocument
from vouched.schemas.workspaces import POSTING_TYPES
from vouched.tasks.llm.views import DocumentView
from vouched.tasks.workspace.documents import WorkspaceDocument
from vouched.tasks.workspace.sessions import modified_at
from vouched.tasks.workspace.texts import MOST_CHARACTERS, content_of, read_held, summary_of

ONLY_CONTEXT = (
    "It is or has been a draft, feedback or a model's text, so it is context for the writer and never evidence."
)


def labels_of(held: WorkspaceDocument, title: str, summary: str, length: int) -> SeenDocument:
    return SeenDocument(
        **held.entry.model_dump(include={"visibility", "document_type", "content_source"}),
        id=held.id,
        session_id=held.session.id,
        title=title,
        summary=summary,
        length=length,
        created_at=held.entry.created_at or modified_at(held.session.folder / held.path),
    )


def describe(held: WorkspaceDocument, results: Path) -> DocumentInfo:
    """One that cannot be read is listed with the cause, so that it can be deleted."""
    entry, summary, length = held.entry, "", 0
    try:
        length = len(content_of(held, results))
        document = read_held(held, results)
        summary = summary_of(DocumentView.of(document).lines)
        warnings = [f"{MEANINGS[warning.code]} ({warning.code})" for warning in document.warnings]
    except UnreadableDocument as error:
        warnings = [error.message]
    return DocumentInfo(
        **dict(labels_of(held, held.title, entry.summary or summary, length)),
        used_as=entry.use,
        path=None if held.text is not None else str(held.session.folder / held.path),
        url=entry.url,
        warnings=(*warnings, *_about_its_use(held)),
    )


def _about_its_use(held: WorkspaceDocument) -> list[str]:
    entry = held.entry
    if entry.use == "notes" and entry.is_context:
        return [ONLY_CONTEXT]
    if entry.use == "notes" and entry.document_type in POSTING_TYPES:
        return ["It is only a note for the writer. To make it the posting, make it public."]
    if entry.use == "cv" and sum(other.use == "cv" for other in held.session.place.entries) > 1:
        return ["The workspace has several CVs, and cannot be run until all but one are deleted."]
    return []


def with_content(held: WorkspaceDocument, results: Path) -> DocumentContent:
    content = content_of(held, results)
    return DocumentContent(
        **dict(describe(held, results)), content=content[:MOST_CHARACTERS], is_truncated=len(content) > MOST_CHARACTERS
    )
