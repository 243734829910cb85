"""A small file for each request that has been sent and is not yet in the record.

The file is written before its request, so nothing is sent that could not be recorded. The measured cost then overwrites
it in place, which takes no time and no room on the disk. What a killed run leaves is entered by the next.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from vouched.schemas.results import Call
from vouched.tasks.store.record import Record

ROOM_FOR_FIGURES = 200


def announce(results: Path, call: Call) -> None:
    file = _file_of(results, call)
    file.parent.mkdir(mode=0o700, exist_ok=True)
    file.write_bytes(call.model_dump_json().encode() + b" " * ROOM_FOR_FIGURES)


def amend(results: Path, call: Call) -> None:
    file = _file_of(results, call)
    with file.open("r+b") as stream:
        stream.write(call.model_dump_json().encode().ljust(file.stat().st_size))


def withdraw(results: Path, call: Call) -> None:
    _file_of(results, call).unlink(missing_ok=True)


def calls_in_flight(results: Path) -> dict[Path, Call | None]:
    """None for a file that is being written, or was torn as it was announced and so never sent."""
    calls: dict[Path, Call | None] = dict.fromkeys(sorted(results.glob("record/in-flight/*.json")))
    for file in calls:
        with suppress(FileNotFoundError, ValidationError):
            calls[file] = Call.model_validate_json(file.read_bytes())
    return calls


def recover_interrupted_calls(record: Record) -> None:
    """For the holder of the lock, while none of its requests is in flight."""
    if not (calls := calls_in_flight(record.results)):
        return
    entered = {_file_of(record.results, call) for call in record.calls()}
    for file, call in calls.items():
        if call and file not in entered:
            record.add_call(call)
        file.unlink()


def _file_of(results: Path, call: Call) -> Path:
    named = [call.run_id, call.role, call.application_id, call.applicant, call.brief, call.started_at.timestamp()]
    return results / "record" / "in-flight" / f"{hashlib.sha256(repr(named).encode()).hexdigest()[:24]}.json"
