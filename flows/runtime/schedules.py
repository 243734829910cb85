"""What `vouched schedule` was told. It stays in a private file, and Prefect gets only an id."""

import json
import secrets
from pathlib import Path
from typing import Any

from filelock import FileLock

from vouched.flows.runtime.abandoned import own_folder
from vouched.schemas.base import FrozenModel
from vouched.schemas.errors import CannotRun
from vouched.tasks.store.results_folder import write_whole


class Schedule(FrozenModel):
    """The folder and the flags that a scheduled run uses."""

    folder: Path
    started_in: Path
    """What relative paths, in flags and variables, are relative to."""
    flags: dict[str, Any]


def save_schedule(schedule: Schedule) -> str:
    """Returns its id, which a folder keeps. It is random, since a hash of a path could be guessed."""
    kept_in = own_folder("schedules")
    with FileLock(kept_in / ".lock"):
        same = (file.stem for file in kept_in.glob("*.json") if _is_of(file, schedule.folder))
        schedule_id = next(same, secrets.token_hex(4))
        write_whole(kept_in / f"{schedule_id}.json", schedule.model_dump_json(indent=2).encode())
    return schedule_id


def load_schedule(schedule_id: str) -> Schedule:
    kept_in = own_folder("schedules")
    try:
        (file,) = (file for file in kept_in.glob("*.json") if file.stem == schedule_id)
        return Schedule.model_validate_json(file.read_bytes())
    except ValueError:
        raise CannotRun(f"There is no schedule {schedule_id!r} in {kept_in}. Run `vouched schedule` again.") from None


def _is_of(file: Path, folder: Path) -> bool:
    try:
        return bool(json.loads(file.read_bytes())["folder"] == str(folder))
    except (ValueError, LookupError, TypeError):
        return False


WORKER_LOCK = "VOUCHED_WORKER_LOCK"
