"""Notes of the requests that have been sent and are not yet in the record.

A note is written before its request, so nothing is sent that could not be recorded. The measured cost then overwrites
it in place, which takes no time and no room on the disk. What a killed run leaves is entered by the next.
"""

import hashlib
from pathlib import Path

from pydantic import ValidationError

from vouched.schemas.results import Call
from vouched.tasks.record.store import Record

ROOM_FOR_FIGURES = 200


def announce(results: Path, call: Call) -> None:
    file = _note_of(results, call)
    file.parent.mkdir(mode=0o700, exist_ok=True)
    file.write_bytes(call.model_dump_json().encode() + b" " * ROOM_FOR_FIGURES)


def amend(results: Path, call: Call) -> None:
    file = _note_of(results, call)
    with file.open("r+b") as note:
        note.write(call.model_dump_json().encode().ljust(file.stat().st_size))


def withdraw(results: Path, call: Call) -> None:
    _note_of(results, call).unlink(missing_ok=True)


def adopt_notes(record: Record) -> None:
    """For the holder of the lock, while no request is in flight."""
    if not (notes := sorted((record.results / "record" / "in-flight").glob("*.json"))):
        return
    entered = {_note_of(record.results, call) for call in record.calls()}
    for file in notes:
        try:
            call = Call.model_validate_json(file.read_bytes())
        except ValidationError:
            pass  # Torn as it was announced, so its request was never sent.
        else:
            if file not in entered:
                record.add_call(call)
        file.unlink()


def _note_of(results: Path, call: Call) -> Path:
    named = [call.run_id, call.role, call.application_id, call.applicant, call.brief, call.started_at.timestamp()]
    return results / "record" / "in-flight" / f"{hashlib.sha256(repr(named).encode()).hexdigest()[:24]}.json"
