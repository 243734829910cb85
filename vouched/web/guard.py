"""Admit only the user's own browser: by Host, Origin, cookie and token."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from vouched.web.site import LOOPBACK, Site

TOKEN_HEADER = "X-Vouched-Token"
HEADERS = {
    # A page's own policy, in base.html, says what it may load. These are the rules that only a header can give.
    "Content-Security-Policy": "frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
NO_TOKEN = "Open the whole address that `vouched open` printed. It is a new one each time that the command starts."


class Guard:
    """Middleware that refuses a request, or passes it on and adds the security headers to its response."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app, self.site = app, site
        self.cookie_name, self.is_ticket_used = f"vouched-{site.port}", False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":  # The server's own start and end.
            return await self.app(scope, receive, send)
        request = Request(scope)
        refusal, app = self._refusal(request), self.app
        if refusal == NO_TOKEN and self._takes_ticket(request):
            app = RedirectResponse(self.site.address, 303)
        elif refusal:
            app = _refused(request, refusal)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update({name: value for name, value in HEADERS.items() if name not in headers})
                if not refusal and _is_same(request.query_params.get("token"), self.site.token):
                    cookie = f"{self.cookie_name}={self.site.cookie}; Path={self.site.root}; HttpOnly; SameSite=Strict"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        return await app(scope, receive, send_with_headers)

    def _takes_ticket(self, request: Request) -> bool:
        is_good = not self.is_ticket_used and _is_same(request.query_params.get("ticket"), self.site.ticket)
        self.is_ticket_used |= is_good
        return is_good

    def _refusal(self, request: Request) -> str | None:
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        # A browser leaves out port 80. Any other name may be a stranger's, made to point at this machine.
        if host not in {f"{name}:{self.site.port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}:
            return f"This server answers only at {LOOPBACK}:{self.site.port}."
        if origin not in (None, f"http://{host}"):
            return "This server answers only its own pages."
        if request.method not in ("GET", "HEAD"):
            return None if _is_same(request.headers.get(TOKEN_HEADER), self.site.token) else NO_TOKEN
        has_token = _is_same(request.query_params.get("token"), self.site.token)
        return None if has_token or _is_same(request.cookies.get(self.cookie_name), self.site.cookie) else NO_TOKEN


def _is_same(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), secret.encode())


def _refused(request: Request, why: str) -> Response:
    return PlainTextResponse(why, 403) if request.method == "GET" else JSONResponse({"error": why}, 403)
