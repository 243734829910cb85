"""The Prefect server that a command talks to: the user's own, or one that lasts as long as the command."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from vouched.schemas.errors import RESUMES, CannotRun

PROGRAM = "vouched.flows.runtime.server_process"
LEAST_FREE_BYTES = 10_000_000


class Server:
    """Starts Prefect's server, unless the user has one. Entering does not wait, so both load at once."""

    def __init__(self, *, with_ui: bool = False, port: int | None = None) -> None:
        self._arguments = ["lasting" if with_ui else "temporary", str(port or 0)]
        self._process: subprocess.Popen[str] | None = None
        self.is_users = False

    def __enter__(self) -> Self:
        # A profile may name a server too, but to read it Prefect must load. The process then ends by itself.
        if not (_users_server() if "prefect" in sys.modules else os.environ.get("PREFECT_API_URL")):
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", PROGRAM, *self._arguments],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
                start_new_session=True,  # Ctrl-C must not reach it before it has heard that the run was stopped.
            )
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.communicate()

    @contextmanager
    def connected(self) -> Iterator[None]:
        """Within it, Prefect's clients talk to this server, and their failures become one message."""
        import httpx
        from prefect.settings import PREFECT_API_URL, PREFECT_UI_URL, temporary_settings

        try:
            if _users_server():
                self.is_users = True
                _check_users_server()
                yield
            else:
                address = self._address()
                with temporary_settings({PREFECT_API_URL: f"{address}/api", PREFECT_UI_URL: address}):
                    try:
                        yield
                    finally:
                        self._send_what_is_queued()
        except httpx.HTTPError as error:
            raise CannotRun(f"{self._trouble(_reason(error))} {RESUMES}") from None

    @property
    def ui_address(self) -> str:
        from prefect.settings import get_current_settings

        return _without_password(get_current_settings().ui_url or "")

    def check_alive(self) -> None:
        if not self.is_users and self._process and self._process.poll() is not None:
            raise CannotRun(self._trouble("its process ended"))

    def _address(self) -> str:
        assert self._process
        assert self._process.stdout
        answer: str = self._process.stdout.readline().strip()
        if not answer.startswith("http://"):
            raise CannotRun(_full_disk() or answer or "Prefect's server did not start. Try `prefect server start`.")
        return answer

    def _send_what_is_queued(self) -> None:
        """Prefect sends task runs and logs in the background, and would finish only at exit, with the server gone."""
        from prefect.events.worker import EventsWorker
        from prefect.logging.handlers import APILogWorker

        if self._process and self._process.poll() is None:
            EventsWorker.drain_all(timeout=120)
            APILogWorker.drain_all(timeout=10)

    def _trouble(self, reason: str) -> str:
        if self.is_users:
            return f"The Prefect server at {_without_password(_users_server())} failed: {reason}."
        return _full_disk() or f"Prefect's server, whose database is in {_home()}, failed: {reason}."


def _users_server() -> str:
    from prefect.settings import get_current_settings

    return get_current_settings().api.url or ""


def _home() -> Path:
    from prefect.settings import get_current_settings

    return get_current_settings().home.absolute()


def _check_users_server() -> None:
    from prefect import get_client
    from prefect.settings import PREFECT_CLIENT_MAX_RETRIES, temporary_settings

    try:
        with (
            temporary_settings({PREFECT_CLIENT_MAX_RETRIES: 0}),
            get_client(httpx_settings={"timeout": 20}, sync_client=True) as client,
        ):
            client.read_flows(limit=1)  # The health check would pass with a wrong key.
    except Exception as error:
        source = "PREFECT_API_URL" if os.environ.get("PREFECT_API_URL") else "Your Prefect profile or settings file"
        raise CannotRun(
            f"{source} names the Prefect server at {_without_password(_users_server())}, which cannot be used: "
            f"{_reason(error)}. Check the server, or remove that setting and Vouched starts its own."
        ) from None


def _reason(error: BaseException) -> str:
    import httpx

    if isinstance(error, httpx.HTTPStatusError):
        status = error.response.status_code
        return "it refused the key or password" if status in (401, 403) else f"it answered with status {status}"
    if isinstance(error, httpx.TransportError):
        return "it does not answer"
    return _reason(error.__cause__) if error.__cause__ else "it does not answer as this version of Prefect expects"


def _without_password(address: str) -> str:
    login, at, _ = urlsplit(address).netloc.rpartition("@")
    return address.replace(login + at, "", 1)


def _full_disk() -> str | None:
    home = _home()
    if shutil.disk_usage(next(filter(Path.exists, (home, *home.parents)))).free >= LEAST_FREE_BYTES:
        return None
    return f"The disk that holds Prefect's database, in {home}, is full. Free some space, or set PREFECT_HOME."


def set_prefect_console(level: str = "CRITICAL") -> None:
    """Before Prefect is imported. It would print three lines for each task run, and a traceback for each retry."""
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", level)
