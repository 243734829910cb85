"""Keeps web pages away from a server on loopback.

Prefect's server has no login and allows every origin, and whoever can create a deployment can have a worker
run any command. Its CORS settings would not be enough: they cover neither WebSockets, nor requests that need
no preflight, nor a site that points its own name at 127.0.0.1.
"""

import re
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")  # Any port, for an SSH tunnel.


@dataclass(frozen=True)
class OwnPagesOnly:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_own(Headers(scope=scope)):
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse("This server answers only its own pages, on loopback.", 403)(scope, receive, send)


def _is_own(headers: Headers) -> bool:
    host = headers.get("host", "")
    return bool(LOOPBACK.fullmatch(host)) and headers.get("origin") in (None, f"http://{host}")
