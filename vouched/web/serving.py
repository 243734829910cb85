"""Listen on loopback, and serve one folder there."""

import os
import socket

import uvicorn

from vouched.schemas.errors import CannotRun
from vouched.web.app import build_app
from vouched.web.site import LOOPBACK, Site


def listening(port: int) -> socket.socket:
    """0 takes a free port. A browser that comes before the server has started waits for it."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise CannotRun(
            f"Port {port} cannot be used ({os.strerror(error.errno or 0)}). Name another with --port."
        ) from None


def server_for(site: Site) -> uvicorn.Server:
    """It logs no requests, since an address may hold the token or a name."""
    config = uvicorn.Config(
        build_app(site), log_config=None, access_log=False, lifespan="on", ws="none", proxy_headers=False
    )
    return uvicorn.Server(config)
