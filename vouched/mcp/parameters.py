"""The parameters that several tools share, with their limits and what an assistant reads about them."""

import re
from typing import Annotated

from pydantic import Field, StringConstraints

from vouched.schemas import workspaces
from vouched.schemas.workspaces import Refused
from vouched.tasks.workspace.texts import MOST_CHARACTERS

NOT_TEXT = re.compile(
    r"[a-z]+://\S+|(?:[~.]{0,2}/|[A-Z]:\\)[^\n]{1,300}|[^\n]{1,200}\.(?:pdf|docx)|%PDF-.*"
    r"|(?:data:[\w/.;+-]+,)?[A-Za-z0-9+/]{60}[A-Za-z0-9+/=\r\n]+",
    re.DOTALL,
)

Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Summary = Annotated[str, Field(max_length=2000, description="Empty brings back the document's opening words.")]
User = Annotated[Label, Field(description="Whose workspace it is. Use the same name each time.")]
SessionId = Annotated[str, Field(description="From session_create or session_list.")]
DocumentId = Annotated[str, Field(description="From the tool that created or listed the document.")]
Applicant = Annotated[
    str | None, Field(description="One of the session's applicants. It is needed only if there are several.")
]
Content = Annotated[
    str, Field(description=f"Markdown, plain text, HTML or JSON Resume, of at most {MOST_CHARACTERS:,} characters.")
]
Visibility = Annotated[
    workspaces.Visibility,
    Field(
        description="public: the writer and the reviewer see it. applicant: the writer does. reviewer: the reviewer "
        "does. draft, feedback: no agent does, and it can never become evidence afterwards."
    ),
]
DocumentType = Annotated[
    workspaces.DocumentType,
    Field(
        description="Public job_description, call_for_proposals (a tender too), organisation_info, "
        "evaluation_criteria, guidance, report and other are the brief. cv (or a capability statement), biography, "
        "skill_summary, publication and an applicant's report are evidence about the applicant. The rest are notes."
    ),
]
ContentSource = Annotated[
    workspaces.ContentSource,
    Field(
        description="user: a person's own words, unchanged. url: copied from a page, unchanged. llm: written or "
        "reworded by a model, you included. It is then only ever a note, whatever it is labelled later."
    ),
]


def encoded(content: str) -> bytes:
    """The limit is checked here because a schema's refusal would quote the text."""
    if len(content) > MOST_CHARACTERS:
        raise Refused(
            f"The content has {len(content):,} characters, and the limit is {MOST_CHARACTERS:,}. Split it, or put the "
            "file into the workspace's folder."
        )
    if not content.strip():
        raise Refused("The content is empty.")
    if NOT_TEXT.fullmatch(content.strip()):
        raise Refused(
            "The content is a path, an address or an encoded file, and must be the document's text. For an address use "
            "document_create_from_url. A PDF or a DOCX can be put into the workspace's folder."
        )
    return content.encode(errors="replace")
