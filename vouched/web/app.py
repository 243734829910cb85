"""The server's routes, behind its guard."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from vouched.schemas.errors import VouchedError, message_of
from vouched.web.editing import Editing
from vouched.web.files import file_routes
from vouched.web.guard import Guard
from vouched.web.inputs import Inputs
from vouched.web.marks import Marks
from vouched.web.pages import Pages
from vouched.web.runs import Runs
from vouched.web.site import Site
from vouched.web.writing import Writing


def build_app(site: Site) -> Starlette:
    runs, marks = Runs(site), Marks(site)
    inputs = Inputs(site, runs)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        marks.show_in_files()

    routes: list[BaseRoute] = [
        Mount("/static", StaticFiles(packages=[(__package__, "static")])),
        *Pages(site, inputs.add_page).routes(),
        *marks.routes(),
        *inputs.routes(),
        *Writing(site, runs).routes(),
        *Editing(site).routes(),
        *file_routes(site),  # Last, since it takes any path.
    ]
    return Starlette(
        routes=[Mount(site.root.rstrip("/"), routes=routes)],
        middleware=[Middleware(Guard, site)],
        exception_handlers={VouchedError: _cannot_show, Exception: _cannot_show},
        lifespan=lifespan,
    )


def _cannot_show(_: Request, error: Exception) -> Response:
    return PlainTextResponse(message_of(error), 409 if isinstance(error, VouchedError) else 500)
