"""One run, in a process of its own. Its settings come as a line on stdin, and it lasts only while that stays open."""

import json
import os
import shutil
import signal
import sys
import threading
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from vouched.background.messages import RunEnd, RunProgress
from vouched.flows.launch import estimate_batch, run_batch
from vouched.flows.runtime import progress
from vouched.flows.runtime.stopping import until_stopped
from vouched.reports.estimates import cost_lines
from vouched.schemas.errors import message_of
from vouched.schemas.settings import Settings

STOPPED = "A run was stopped, since its server has ended."


def main(folder: Path, is_dry: bool) -> None:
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
    with TemporaryDirectory() as scratch:  # A dry run copies the results there, so a stop must remove it too.
        work = partial(carry_out, folder, settings, Path(scratch) if is_dry else None)
        tell(until_stopped(work, STOPPED, partial(shutil.rmtree, scratch, ignore_errors=True)))


def carry_out(folder: Path, settings: Settings, scratch: Path | None) -> RunEnd:
    """With an empty folder as `scratch`, it is a dry run."""
    try:
        if scratch:
            estimate = estimate_batch(folder, settings, scratch)
            lines = cost_lines(estimate) if estimate.planned else ["It would make no calls and cost nothing."]
            return RunEnd(error=None, remarks=tuple(lines))
        batch = run_batch(folder, settings)
    except Exception as error:
        return RunEnd(error=message_of(error))
    return RunEnd(error=None, run_id=batch.run.run_id, remarks=(*batch.errors, *batch.notices))


def _stop_with_the_server() -> None:
    """Nothing is spent for a server that has gone. The next run goes on from here."""
    while os.read(0, 1024):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] == "estimate")
