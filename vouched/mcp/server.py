"""Build the MCP server with its tools: all of them, or those of one role."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from importlib.metadata import version
from importlib.resources import files
from inspect import iscoroutinefunction
from logging import DEBUG
from pathlib import Path
from typing import Any

from fastmcp import FastMCP
from fastmcp.exceptions import ToolError
from mcp.types import ToolAnnotations

from vouched.mcp.document_tools import DocumentTools
from vouched.mcp.editing_tools import EditingTools
from vouched.mcp.result_tools import ResultTools
from vouched.mcp.role_tools import RoleTools
from vouched.mcp.session_tools import SessionTools
from vouched.mcp.tracking_tools import TrackingTools
from vouched.schemas.errors import VouchedError, message_of
from vouched.schemas.settings import Settings
from vouched.schemas.workspaces import Role

Tool = Callable[..., Any]

READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, idempotent_hint=False, open_world_hint=False)
REPLACES = ToolAnnotations(read_only_hint=False, destructive_hint=True, idempotent_hint=True, open_world_hint=False)
REACHES_OUT = ADDS.model_copy(update={"open_world_hint": True})


def build_server(folder: Path, settings: Settings, role: Role | None = None) -> FastMCP:
    results = settings.results_folder(folder)
    instructions = files(__package__).joinpath("role_instructions.txt" if role else "instructions.txt")
    server = FastMCP(
        f"vouched-{role}" if role else "vouched",
        instructions.read_text(encoding="utf-8").format(role=role),
        version=version("vouched"),
    )
    if role:
        own = RoleTools(role, folder, results)
        server.tool(_answering(own.document_list), name=f"{role}_document_list", annotations=READS)
        server.tool(_answering(own.document_get), annotations=READS)
        return server

    sessions, documents, runs = SessionTools(folder), DocumentTools(folder, settings), ResultTools(folder, settings)
    tracking = TrackingTools(results)
    tools: list[tuple[ToolAnnotations, list[Tool]]] = [
        (ADDS, [sessions.session_create, documents.document_create, tracking.mark]),
        (REACHES_OUT, [documents.document_create_from_url, runs.session_run, runs.draft_check]),
        (READS, [sessions.session_list, sessions.session_get, runs.session_result, runs.draft_best, runs.cost_summary]),
        (READS, [documents.document_get, documents.document_list, tracking.status]),
        (READS, [documents.draft_document_list, documents.feedback_document_list]),
        (REPLACES, [sessions.session_rename, sessions.session_delete]),
        (REPLACES, [documents.document_update, documents.document_delete, EditingTools(results).sentence_edit]),
    ]
    for annotations, group in tools:
        for tool in group:
            server.tool(_answering(tool), annotations=annotations)
    for side in (RoleTools("applicant", folder, results), RoleTools("reviewer", folder, results)):
        about = f"List the public documents and the {side.role}'s own, as that role's agents see them. No content."
        name = f"{side.role}_document_list"
        server.tool(_answering(side.document_list), name=name, description=about, annotations=READS)
    return server


def _answering(tool: Tool) -> Tool:
    """FastMCP gives a plain function a thread of its own, so the two kinds must stay apart."""

    @wraps(tool)
    def plain(*args: Any, **kwargs: Any) -> Any:
        with _as_tool_error():
            return tool(*args, **kwargs)

    @wraps(tool)
    async def awaited(*args: Any, **kwargs: Any) -> Any:
        with _as_tool_error():
            return await tool(*args, **kwargs)

    return awaited if iscoroutinefunction(tool) else plain


@contextmanager
def _as_tool_error() -> Iterator[None]:
    """A bug's own text is not passed on, since it may quote any document."""
    try:
        yield
    except VouchedError as error:
        raise ToolError(error.message, log_level=DEBUG) from None
    except Exception as error:
        raise ToolError(message_of(error)) from None
