"""Prefect's server as a child process, which ends when its standard input closes, however its parent ended.

It prints one line: its address, or why it cannot start. `server.py` is the other end.
"""

import asyncio
import gc
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    import uvicorn

USUAL_PORT = 4200
SECONDS_TO_CATCH_UP = 120
SECONDS_TO_STOP = 15

serving, released = threading.Event(), threading.Event()


def main(is_lasting: bool, port: int) -> NoReturn:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.disable()  # Collections during the imports find nothing, and take a fifth of their time.
    os.environ.setdefault("PREFECT_SERVER_UI_API_URL", "/api")
    if not is_lasting:
        os.environ.setdefault("PREFECT_SERVER_REGISTER_BLOCKS_ON_START", "false")
    from prefect.settings import PREFECT_UI_STATIC_DIRECTORY, get_current_settings, temporary_settings

    settings = get_current_settings()
    if settings.api.url:
        os._exit(0)
    try:
        # Prefect would copy the UI into its own package, which may be read-only.
        with temporary_settings(set_defaults={PREFECT_UI_STATIC_DIRECTORY: str(settings.home / "vouched-ui")}):
            asyncio.run(_serve(_listener(is_lasting, port), is_lasting))
    except Exception as error:
        cause = (str(error) or type(error).__name__).splitlines()[0]
        _answer(f"Prefect's server cannot start in {settings.home}: {cause}. PREFECT_HOME names another folder.")
    os._exit(0)


def _end_with_parent() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    released.set()
    if serving.is_set():
        time.sleep(SECONDS_TO_CATCH_UP + SECONDS_TO_STOP)
    os._exit(0)


def _answer(line: str) -> None:
    with suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), f"{line}\n".encode(errors="replace"))


def _listener(is_lasting: bool, port: int) -> socket.socket:
    for candidate in [port] if port or not is_lasting else [USUAL_PORT, 0]:
        try:
            listener = socket.create_server(("127.0.0.1", candidate))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    _answer(f"Port {port} cannot be used ({cause}). Name another with --port.")
    os._exit(0)


async def _serve(listener: socket.socket, is_lasting: bool) -> None:
    import uvicorn
    from filelock import FileLock
    from prefect.server.api.server import create_app
    from prefect.server.database import provide_database_interface
    from prefect.settings import PREFECT_API_DATABASE_MIGRATE_ON_START, get_current_settings, temporary_settings

    from vouched.flows.runtime.own_pages import OwnPagesOnly

    settings = get_current_settings()
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with temporary_settings({PREFECT_API_DATABASE_MIGRATE_ON_START: False}):
        app = OwnPagesOnly(create_app(ephemeral=not is_lasting))
        server = uvicorn.Server(uvicorn.Config(app, lifespan="on", log_config=None, timeout_graceful_shutdown=1))
        with FileLock(settings.home / "vouched-start.lock"):  # Two first runs would both create the tables.
            if settings.server.database.migrate_on_start:
                await provide_database_interface().create_db()
            gc.freeze()
            gc.enable()
            running = asyncio.create_task(server.serve([listener]))
            await _until(lambda: server.started or running.done())
    if not server.started:
        raise RuntimeError("its services failed")
    serving.set()
    _answer(f"http://127.0.0.1:{listener.getsockname()[1]}")
    await _until(lambda: released.is_set() or running.done(), every=0.1)

    with suppress(TimeoutError):
        await asyncio.wait_for(_catch_up(server, is_lasting), SECONDS_TO_CATCH_UP)
    server.should_exit = True
    await asyncio.wait([running], timeout=SECONDS_TO_STOP)
    os._exit(0)


async def _catch_up(server: "uvicorn.Server", is_lasting: bool) -> None:
    """Prefect's services drop what they have not yet read when they stop, and task runs wait there."""
    from prefect.server.utilities.messaging.memory import Topic

    if not is_lasting:  # An open page of the UI would never let go.
        await _until(lambda: not server.server_state.tasks)
    await _until(lambda: all(reader._queue.empty() for reader in Topic.by_name("events")._subscriptions))
    await _until(lambda: not _is_writing())


def _is_writing() -> bool:
    """A service that is stopped within a write rolls it back."""
    from prefect.server.database.configurations import ENGINES

    return any(getattr(engine.pool, "checkedout", int)() for engine in ENGINES.values())


async def _until(condition: Callable[[], bool], every: float = 0.02) -> None:
    while not condition():
        await asyncio.sleep(every)


if __name__ == "__main__":
    main(is_lasting=sys.argv[1] == "lasting", port=int(sys.argv[2]))
