"""`vouched mcp`: serve a folder and its results to an assistant."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from vouched.cli.options import (
    ALL_FLAGS,
    settings_for_models,
    with_flags,
)
from vouched.cli.terminal import silence_parsers
from vouched.schemas.workspaces import Role


@with_flags(*ALL_FLAGS - {"top", "min_score", "only", "rewrite", "cluster"})
def mcp_command(
    folder: Annotated[Path, Argument(help="The folder to serve. It may be empty.", show_default=False)],
    role: Annotated[Role | None, Option(help="Serve only what this role may read, and change nothing.")] = None,
    http: Annotated[
        bool, Option("--http", help="Serve on 127.0.0.1, with the token in VOUCHED_MCP_TOKEN or a new one.")
    ] = False,
    port: Annotated[
        int | None, Option(min=0, max=65535, help="For --http. 0 takes a free one.", show_default="8765")
    ] = None,
    **flags: Any,
) -> None:
    from vouched.mcp.serving import serve  # FastMCP takes seconds to load, which `--help` need not wait for.

    silence_parsers()
    folder = folder.expanduser().absolute()
    serve(folder, settings_for_models(folder, flags), role, http=http, port=port)
