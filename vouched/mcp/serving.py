"""Serve MCP on stdio, or over HTTP on loopback with a token."""

import os
import re
import secrets
import socket
import sys
from pathlib import Path

from fastmcp.server.auth import AccessToken, TokenVerifier

from vouched.mcp.server import build_server
from vouched.schemas.errors import CannotRun
from vouched.schemas.settings import Settings
from vouched.schemas.workspaces import Role
from vouched.tasks.store.results_folder import is_results_folder

LOOPBACK, USUAL_PORT, PATH = "127.0.0.1", 8765, "/mcp"
TOKEN_VARIABLE = "VOUCHED_MCP_TOKEN"
SHORTEST_TOKEN = 16


class OneToken(TokenVerifier):
    """Admits only requests that bear the server's token."""

    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = token.encode()

    async def verify_token(self, token: str) -> AccessToken | None:
        is_right = secrets.compare_digest(token.encode(), self._token)
        return AccessToken(token=token, client_id="owner", scopes=[]) if is_right else None


def serve(folder: Path, settings: Settings, role: Role | None, *, http: bool, port: int | None) -> None:
    if not folder.is_dir() or is_results_folder(folder):
        raise CannotRun(f"{folder} is not a folder of CVs and postings. An empty one will do.")
    if port is not None and not http:
        raise CannotRun("--port needs --http.")
    server = build_server(folder, settings, role)
    if not http:
        server.run("stdio", show_banner=False, log_level="WARNING")
        return
    # Taken out of the environment, so that no run or browser inherits it.
    given = os.environ.pop(TOKEN_VARIABLE, "")
    if given and not re.fullmatch(rf"[!-~]{{{SHORTEST_TOKEN},}}", given):
        raise CannotRun(f"{TOKEN_VARIABLE} needs at least {SHORTEST_TOKEN} ASCII characters, and no space.")
    token = given or secrets.token_urlsafe(32)
    server.auth = OneToken(token)
    with _listening(USUAL_PORT if port is None else port) as listener:
        port = listener.getsockname()[1]
        shown = f"the token in {TOKEN_VARIABLE}" if given else f"this token: {token}"
        print(f"Serving http://{LOOPBACK}:{port}{PATH} with {shown}", file=sys.stderr, flush=True)
        server.run(
            "http",
            show_banner=False,
            log_level="WARNING",
            host=LOOPBACK,
            port=port,
            path=PATH,
            sockets=[listener],
            host_origin_protection=True,
            allowed_hosts=[],
            allowed_origins=[],
        )


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise CannotRun(
            f"Port {port} cannot be used ({os.strerror(error.errno or 0)}). Name another with --port."
        ) from None
