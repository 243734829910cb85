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
ALLOWED = re.compile(rf"deadlines\.ics|applications/{NAME}/(?:report\.html|analysis\.html|{DOCUMENT})")
# The folder may have come from someone else, so a page in it may run no script.
STORED_PAGE = "sandbox allow-downloads allow-same-origin; default-src 'none'; style-src 'unsafe-inline'"


def file_routes(site: Site) -> list[Route]:
    def send(request: Request) -> Response:
        file = allowed_file(site.results, request.path_params["path"])
        if file.suffix == ".html":
            return FileResponse(file, headers={"Content-Security-Policy": f"{STORED_PAGE}; frame-ancestors 'none'"})
        return FileResponse(file, filename=file.name, content_disposition_type="inline")

    return [Route("/{path:path}", send)]


def allowed_file(results: Path, path: str) -> Path:
    """No part of the path may be a link, since one could lead to the record or out of the folder."""
    file = results.resolve() / path
    try:
        if ALLOWED.fullmatch(path) and file.resolve() == file and file.is_file():
            return file
    except (OSError, RuntimeError):  # A name that is too long, or a loop of links.
        pass
    raise HTTPException(404, "These results have no such page or document.")
