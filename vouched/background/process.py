"""Start a run in a child process, and keep the latest news of it."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from vouched.background.messages import MESSAGE, RunEnd, RunProgress
from vouched.schemas.settings import Settings


class ChildRun:
    """One run, or dry run, that starts at once. `goes_on` tells the user what to do if it is cut short."""

    def __init__(self, folder: Path, settings: Settings, goes_on: str, *, is_dry: bool = False) -> None:
        self.message = "Starting"
        self.ending: RunEnd | None = None
        # The child imports what this process does, and nothing from the working folder.
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.child", folder, "estimate" if is_dry else "run"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self._watcher = threading.Thread(target=self._watch, args=(child, settings, goes_on), daemon=True)
        self._watcher.start()

    def wait(self) -> RunEnd:
        self._watcher.join()
        assert self.ending
        return self.ending

    def _watch(self, child: subprocess.Popen[bytes], settings: Settings, goes_on: str) -> None:
        assert child.stdin
        assert child.stdout
        ending = None
        with suppress(BrokenPipeError), child:
            child.stdin.write(f"{settings.model_dump_json(exclude_unset=True)}\n".encode())
            child.stdin.flush()
            for line in child.stdout:
                with suppress(ValueError):  # A library may print as it is imported.
                    if isinstance(message := MESSAGE.validate_json(line), RunProgress):
                        self.message = f"{message.stage}: {message.done} of {message.total}"
                    else:
                        ending = message
        self.ending = ending or RunEnd(error=f"The run was cut short (exit status {child.returncode}). {goes_on}")
