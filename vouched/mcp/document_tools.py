"""The tools for documents. A docstring here is the tool's description."""

import asyncio
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import Field

from vouched.mcp.parameters import (
    Content,
    ContentSource,
    DocumentId,
    DocumentType,
    Label,
    SessionId,
    Summary,
    Visibility,
    encoded,
)
from vouched.schemas import workspaces
from vouched.schemas.documents import Page
from vouched.schemas.replies import Deleted, DocumentContent, DocumentInfo
from vouched.schemas.settings import Settings
from vouched.schemas.workspaces import Refused
from vouched.tasks.ingest.fetch.fetcher import fetch_one
from vouched.tasks.ingest.read.files import PACKAGE_SUFFIXES
from vouched.tasks.workspace.changes import add_document, check_room, delete_document, update_document
from vouched.tasks.workspace.descriptions import describe, with_content
from vouched.tasks.workspace.documents import documents_of, find_document
from vouched.tasks.workspace.sessions import find_session
from vouched.tasks.workspace.texts import as_file, read_content, suffix_for, title_of

PlainText = Annotated[
    bool, Field(description="Whether document_get gives a web page's text or its HTML. A PDF is always given as text.")
]


class DocumentTools:
    """Add, read, relabel and delete a workspace's documents."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self.folder, self.settings, self.results = folder, settings, settings.results_folder(folder)

    def document_create(
        self,
        session_id: SessionId,
        visibility: Visibility,
        document_type: DocumentType,
        content_source: ContentSource,
        title: Label,
        content: Content,
    ) -> DocumentInfo:
        """Add a document to a workspace. `used_as` in the reply says what a run will take it for."""
        data, suffix = encoded(content), suffix_for(content)
        # What no run could read is refused now.
        read_content(data, suffix, is_posting=self._will_be_posting(session_id, visibility, document_type))
        labels = {"visibility": visibility, "document_type": document_type, "content_source": content_source}
        document = add_document(
            self.folder, session_id, data, suffix, **labels, title=title, plain_text=suffix != ".html"
        )
        return describe(document, self.results)

    async def document_create_from_url(
        self,
        session_id: SessionId,
        visibility: Visibility,
        document_type: DocumentType,
        url: Annotated[str, Field(max_length=4000, description="A public http or https address.")],
        plain_text: PlainText = True,
    ) -> DocumentInfo:
        """Fetch a web page, a PDF or a DOCX once, and add it to a workspace. A tender's public document may also be a
        zip or an XLSX. A login wall, a cookie wall or a list of jobs in place of a posting is refused: ask the user
        for the text then."""
        is_posting = await asyncio.to_thread(self._will_be_posting, session_id, visibility, document_type)

        def add(page: Page) -> DocumentInfo:
            data, suffix = as_file(page)
            is_for_a_bid = find_session(self.folder, session_id).brief.setting != "job"
            is_of_the_brief = visibility == "public" and document_type in workspaces.BRIEF_TYPES
            if suffix in PACKAGE_SUFFIXES and not (is_for_a_bid and is_of_the_brief):
                raise Refused("A zip or an XLSX is read only as a public document of a tender or a grant call.")
            title = title_of(read_content(data, suffix, is_posting=is_posting)) or urlsplit(url).hostname
            labels = {"visibility": visibility, "document_type": document_type, "content_source": "url", "url": url}
            document = add_document(self.folder, session_id, data, suffix, **labels, title=title, plain_text=plain_text)
            return describe(document, self.results)

        page = await fetch_one(url, self.settings, is_posting=document_type == "job_description")
        return await asyncio.to_thread(add, page)

    def document_get(self, document_id: DocumentId) -> DocumentContent:
        """Get a document with its content. It takes the id of a run's draft or feedback too."""
        return with_content(find_document(self.folder, self.results, document_id), self.results)

    def document_update(
        self,
        document_id: DocumentId,
        visibility: Visibility | None = None,
        document_type: DocumentType | None = None,
        content_source: ContentSource | None = None,
        title: Label | None = None,
        summary: Summary | None = None,
    ) -> DocumentInfo:
        """Change a document's labels. A draft moved to `applicant` is context for the next run's writer, and never
        evidence. To change the content, create a new document and delete this one."""
        labels = {"visibility": visibility, "document_type": document_type, "content_source": content_source}
        wanted = labels | {"title": title, "summary": summary}
        if not (given := {name: value for name, value in wanted.items() if value is not None}):
            raise Refused(f"Give at least one of {', '.join(wanted)}.")
        return describe(update_document(self.folder, self.results, document_id, **given), self.results)

    def document_delete(self, document_id: DocumentId) -> Deleted:
        """Move a document to the trash folder."""
        return delete_document(self.folder, self.results, document_id)

    def document_list(
        self,
        session_id: SessionId,
        doctype: workspaces.DocumentType | None = None,
        visibility: workspaces.Visibility | None = None,
    ) -> list[DocumentInfo]:
        """List a workspace's documents, with the drafts and feedback of its current result. No content."""
        return [
            describe(document, self.results)
            for document in documents_of(find_session(self.folder, session_id), self.results)
            if doctype in (None, document.entry.document_type) and visibility in (None, document.entry.visibility)
        ]

    def draft_document_list(self, session_id: SessionId) -> list[DocumentInfo]:
        """List the drafts that were added, and those of each round of the current result. No content."""
        return self.document_list(session_id, visibility="draft")

    def feedback_document_list(self, session_id: SessionId) -> list[DocumentInfo]:
        """List the feedback that was added, and each round's score, criticism and rejected claims. No content."""
        return self.document_list(session_id, visibility="feedback")

    def _will_be_posting(self, session_id: str, visibility: str, document_type: str) -> bool:
        """A job's posting has a reader of its own. This refuses a workspace that can take no document, too."""
        check_room(session := find_session(self.folder, session_id))
        is_first = session.place.lacks_posting and session.brief.setting == "job"
        return is_first and visibility == "public" and document_type in workspaces.POSTING_TYPES
