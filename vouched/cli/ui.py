"""`vouched ui`: Prefect's UI, over the database that runs with no server write to."""

import sys
import time

import typer

from vouched.cli.options import (
    UiPort,
)
from vouched.flows.runtime.server import Server
from vouched.flows.runtime.stopping import until_stopped

SECONDS_BETWEEN_CHECKS = 5


def ui_command(port: UiPort = None) -> None:
    until_stopped(lambda: _show(port), "Stopped.")


def _show(port: int | None) -> None:
    with Server(with_ui=True, port=port) as server, server.connected():
        from vouched.flows.runtime.abandoned import close_abandoned_runs

        close_abandoned_runs()
        typer.echo(where_the_ui_is(server))
        if sys.stdout.isatty():
            typer.launch(server.ui_address)
        while not server.is_users:
            time.sleep(SECONDS_BETWEEN_CHECKS)
            server.check_alive()
            close_abandoned_runs()


def where_the_ui_is(server: Server) -> str:
    return f"UI: {server.ui_address} ({'your own Prefect server' if server.is_users else 'until Ctrl-C'})"
