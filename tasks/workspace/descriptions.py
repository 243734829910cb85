"""Describe a workspace's documents for the MCP tools of the folder's owner."""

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


def labels_of(item: WorkspaceDocument, title: str, summary: str, length: int) -> SeenDocument:
    return SeenDocument(
        **item.entry.model_dump(include={"visibility", "document_type", "content_source"}),
        id=item.id,
        session_id=item.session.id,
        title=title,
        summary=summary,
        length=length,
        created_at=item.entry.created_at or modified_at(item.session.folder / item.path),
    )


def describe(item: WorkspaceDocument, results: Path) -> DocumentInfo:
    """One that cannot be read is listed with the cause, so that it can be deleted."""
    entry, summary, length = item.entry, "", 0
    try:
        length = len(content_of(item, results))
        document = read_held(item, results)
        summary = summary_of(DocumentView.of(document).lines)
        warnings = [f"{MEANINGS[warning.code]} ({warning.code})" for warning in document.warnings]
    except UnreadableDocument as error:
        warnings = [error.message]
    return DocumentInfo(
        **dict(labels_of(item, item.title, entry.summary or summary, length)),
        used_as=entry.use,
        path=None if item.text is not None else str(item.session.folder / item.path),
        url=entry.url,
        warnings=(*warnings, *_about_its_use(item)),
    )


def _about_its_use(item: WorkspaceDocument) -> list[str]:
    entry = item.entry
    if entry.use == "notes" and entry.is_context:
        return [ONLY_CONTEXT]
    if entry.use == "notes" and entry.document_type in POSTING_TYPES:
        return ["It is only a note for the writer. To make it the posting, make it public."]
    if entry.use == "cv" and sum(other.use == "cv" for other in item.session.place.entries) > 1:
        return ["The workspace has several CVs, and cannot be run until all but one are deleted."]
    return []


def with_content(item: WorkspaceDocument, results: Path) -> DocumentContent:
    content = content_of(item, results)
    return DocumentContent(
        **dict(describe(item, results)), content=content[:MOST_CHARACTERS], is_truncated=len(content) > MOST_CHARACTERS
    )
