"""A run's calls on their way into the record."""

import asyncio

from vouched.schemas.errors import cannot_write
from vouched.schemas.results import Call
from vouched.tasks.llm.call_log import CallLog
from vouched.tasks.store import in_flight
from vouched.tasks.store.record import Record


class RecordedCalls(CallLog):
    """Stores each call: at once in its in-flight file, and then, on a thread, in the record."""

    def __init__(self, record: Record, run_id: str) -> None:
        super().__init__(run_id)
        self.record = record
        self._writing: list[asyncio.Task[None]] = []

    def announce(self, call: Call) -> None:
        try:
            in_flight.announce(self.record.results, call)
        except OSError as error:
            raise self.stop(cannot_write(error)) from None

    def withdraw(self, call: Call) -> None:
        in_flight.withdraw(self.record.results, call)

    def add(self, call: Call) -> None:
        super().add(call)
        try:
            in_flight.amend(self.record.results, call)
        except OSError as error:  # A file system that copies on write needs room even for this.
            self.stop(cannot_write(error))
        self._writing.append(asyncio.create_task(asyncio.to_thread(self._write, call)))

    async def finish(self) -> None:
        await asyncio.gather(*self._writing)

    def _write(self, call: Call) -> None:
        try:
            self.record.add_call(call)
            self.withdraw(call)
        except OSError as error:
            self.stop(cannot_write(error))
