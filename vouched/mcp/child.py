"""One run, in a process of its own. Its settings come as a line on stdin, and it lasts only while that stays open."""

import json
import os
import signal
import sys
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path

from vouched.flows.launch import run_batch
from vouched.flows.runtime import progress
from vouched.flows.runtime.stopping import until_stopped
from vouched.mcp.messages import RunEnd, RunProgress
from vouched.schemas.errors import message_of
from vouched.schemas.settings import Settings


def main(folder: Path) -> None:
    settings = Settings(**json.loads(sys.stdin.readline()))
    # Whatever else is printed, here or by Prefect's own processes, goes to the server's log.
    pipe, lock = os.dup(1), threading.Lock()
    os.dup2(2, 1)
    done: Counter[str] = Counter()

    def tell(message: RunProgress | RunEnd) -> None:
        with lock, suppress(BrokenPipeError), os.fdopen(pipe, "wb", closefd=False) as server:
            server.write(f"{message.model_dump_json()}\n".encode())

    def advance(stage: str, more: int, total: int) -> None:
        done[stage] += more
        tell(RunProgress(stage=stage, done=done[stage], total=total))

    threading.Thread(target=_stop_with_the_server, daemon=True).start()
    progress.listener.set(advance)
    try:
        batch = until_stopped(lambda: run_batch(folder, settings), "A run was stopped, since its server has ended.")
    except Exception as error:
        ending = RunEnd(error=message_of(error))
    else:
        ending = RunEnd(error=None, run_id=batch.run.run_id, remarks=(*batch.errors, *batch.notices))
    tell(ending)


def _stop_with_the_server() -> None:
    """Nothing is spent for a server that has gone. The next run goes on from here."""
    while os.read(0, 1024):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
