"""Keeps web pages, and on Linux other accounts, away from a server on loopback.

Prefect's server has no login and allows every origin, and whoever can create a deployment can have a worker
run any command. Its CORS settings would not be enough: they cover neither WebSockets, nor requests that need
no preflight, nor a site that points its own name at 127.0.0.1.
"""

import os
import re
import time
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")  # Any port, for an SSH tunnel.
SOCKETS = Path("/proc/net/tcp")


@dataclass(frozen=True)
class OwnPagesOnly:
    """Wraps the server, and refuses requests from other web pages and other accounts."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or (_is_own(Headers(scope=scope)) and _is_from_this_account(scope)):
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse("This server answers only its own account and pages, on loopback.", 403)(
                scope, receive, send
            )


def _is_own(headers: Headers) -> bool:
    host = headers.get("host", "")
    return bool(LOOPBACK.fullmatch(host)) and headers.get("origin") in (None, f"http://{host}")


def _is_from_this_account(scope: Scope) -> bool:
    if not (SOCKETS.exists() and scope.get("client") and scope.get("server")):
        return True
    return _owns_socket(f":{scope['client'][1]:04X}", f":{scope['server'][1]:04X}", int(time.monotonic()))


@lru_cache(maxsize=256)
def _owns_socket(client: str, server: str, _second: int) -> bool:
    """Linux lists each socket's owner, which takes milliseconds. A system that lists none of these cannot tell."""
    tables = (file for file in (SOCKETS, SOCKETS.with_name("tcp6")) if file.exists())
    rows = [row.split() for file in tables for row in file.read_text().splitlines() if server in row]
    owners = {int(row[7]) for row in rows if row[1].endswith(client) and row[2].endswith(server)}
    return not rows or owners == {os.geteuid()}
