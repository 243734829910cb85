"""The tools of a role's endpoint. A docstring here is the tool's description."""

from dataclasses import dataclass
from pathlib import Path

from vouched.mcp.parameters import DocumentId
from vouched.schemas.replies import SeenContent, SeenDocument
from vouched.schemas.workspaces import Role
from vouched.tasks.workspace.roles import get_for, list_for


@dataclass(frozen=True)
class RoleTools:
    """Read only the documents that one role may see."""

    role: Role
    folder: Path
    results: Path

    def document_list(self, session_id: str) -> list[SeenDocument]:
        """List the workspace's public documents and your role's own. No content."""
        return list_for(self.role, self.folder, self.results, session_id)

    def document_get(self, document_id: DocumentId) -> SeenContent:
        """Get a document's visible text."""
        return get_for(self.role, self.folder, self.results, document_id)
