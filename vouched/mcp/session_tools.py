"""The tools for workspaces. A docstring here is the tool's description."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from vouched.mcp.parameters import Label, SessionId, User
from vouched.schemas.folder import Setting
from vouched.schemas.replies import Deleted, SessionInfo
from vouched.tasks.workspace.changes import create_session, delete_session, rename_session
from vouched.tasks.workspace.sessions import find_session, sessions_of


@dataclass(frozen=True)
class SessionTools:
    """Create, list, rename and delete workspaces."""

    folder: Path

    def session_create(self, user: User, name: Label, setting: Setting | None = "job") -> SessionInfo:
        """Start a workspace for one application. A job gets a CV and a cover letter, a grant a summary and a case for
        support, and a procurement a tender response. Scheduled runs pick it up once it has a posting and a CV."""
        return create_session(self.folder, user, name, setting or "job").info()

    def session_list(self, user: User, limit: Annotated[int, Field(ge=1, le=1000)] = 20) -> list[SessionInfo]:
        """List the user's workspaces, the last changed first, and then the briefs in the folder that have no user."""
        return [session.info() for session in sessions_of(self.folder, user)[:limit]]

    def session_get(self, session_id: SessionId) -> SessionInfo:
        """Get a workspace, with whom it pairs and what it still needs before it can be run."""
        return find_session(self.folder, session_id).info()

    def session_rename(self, session_id: SessionId, name: Label) -> SessionInfo:
        """Rename a workspace. Its ids, files and results stay as they are."""
        return rename_session(self.folder, session_id, name).info()

    def session_delete(self, session_id: SessionId, user: User) -> Deleted:
        """Move the user's workspace to the trash folder. The next run takes it out of the current results."""
        return delete_session(self.folder, session_id, user)
