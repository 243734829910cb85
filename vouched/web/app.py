"""The server's routes, behind its guard."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from vouched.schemas.errors import VouchedError, message_of
from vouched.web.files import file_routes
from vouched.web.guard import Guard
from vouched.web.pages import Pages
from vouched.web.site import Site


def build_app(site: Site) -> Starlette:
    routes: list[BaseRoute] = [
        Mount("/static", StaticFiles(packages=[(__package__, "static")])),
        *Pages(site).routes(),
        *file_routes(site),  # Last, since it takes any path.
    ]
    return Starlette(
        routes=[Mount(site.root.rstrip("/"), routes=routes)],
        middleware=[Middleware(Guard, site)],
        exception_handlers={VouchedError: _cannot_show},
    )


def _cannot_show(_: Request, error: Exception) -> Response:
    return PlainTextResponse(message_of(error), 409)
