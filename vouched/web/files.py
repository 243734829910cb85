"""Give out the documents in the results folder, and nothing else that is in it."""

import re
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from vouched.web.site import Site

NAME = r"[^./\\\x00][^/\\\x00]*"
DOCUMENT = rf"(?:sent(?:-\d+)?/)?{NAME}\.(?:pdf|docx|xlsx|md|json)"
ALLOWED = re.compile(rf"deadlines\.ics|applications/{NAME}/(?:analysis\.html|{DOCUMENT})")
# The folder may have come from someone else, so a page in it may run no script.
STORED_PAGE = "sandbox allow-downloads allow-same-origin; default-src 'none'; style-src 'unsafe-inline'"
NOT_THERE = "These results have no such page or document. A run that is under way may still write it."


def file_routes(site: Site) -> list[Route]:
    def send(request: Request) -> Response:
        file = site.results / (path := request.path_params["path"])
        if not (ALLOWED.fullmatch(path) and is_reached_directly(site.results, path) and file.is_file()):
            raise HTTPException(404, NOT_THERE)
        if file.suffix == ".html":
            return FileResponse(file, headers={"Content-Security-Policy": f"{STORED_PAGE}; frame-ancestors 'none'"})
        return FileResponse(file, filename=file.name, content_disposition_type="inline")

    return [Route("/{path:path}", send)]


def is_reached_directly(results: Path, path: str) -> bool:
    """Whether it exists, with no link or `..` on the way, since one could lead to the record or out of the folder."""
    target = results.resolve() / path
    try:
        return target.resolve(strict=True) == target
    except (OSError, RuntimeError, ValueError):  # Also a name that cannot be, or a loop of links.
        return False
