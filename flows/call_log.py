"""A run's calls on their way into the record."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable

from vouched.schemas.errors import CannotRun, cannot_write
from vouched.schemas.results import Call
from vouched.tasks.store import in_flight
from vouched.tasks.store.record import Record


class RecordedCalls:
    """The note has the cost at once, so an answer goes to the cache without waiting for its Parquet file."""

    def __init__(self, record: Record, earlier: Iterable[Call], stop: Callable[[CannotRun], None]) -> None:
        self.record, self.stop = record, stop
        self.by_application: defaultdict[str | None, list[Call]] = defaultdict(list)
        for call in earlier:
            self.by_application[call.application_id].append(call)
        self._writing: set[asyncio.Task[None]] = set()

    def announce(self, call: Call) -> None:
        try:
            in_flight.announce(self.record.results, call)
        except OSError as error:
            self.stop(cannot_write(error))
            raise cannot_write(error) from None

    def withdraw(self, call: Call) -> None:
        in_flight.withdraw(self.record.results, call)

    def enter(self, call: Call) -> None:
        self.by_application[call.application_id].append(call)
        try:
            in_flight.amend(self.record.results, call)
        except OSError as error:  # A file system that copies on write needs room even for this.
            self.stop(cannot_write(error))
        writing = asyncio.create_task(asyncio.to_thread(self._write, call))
        self._writing.add(writing)
        writing.add_done_callback(self._writing.discard)

    async def finish(self) -> None:
        await asyncio.gather(*self._writing)

    def _write(self, call: Call) -> None:
        try:
            self.record.add_call(call)
            self.withdraw(call)
        except OSError as error:
            self.stop(cannot_write(error))
