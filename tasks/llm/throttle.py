"""How fast requests go out. It owns the answer to a rate limit: the whole batch pauses, and goes on more slowly."""

import asyncio
import heapq
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count

# For rate limits in a row that name no time. Together they outlast a limit that is counted by the minute.
PAUSES = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0]


class Throttle:
    """Lets so many requests be in flight at once, and fewer after a rate limit."""

    def __init__(self, most: int) -> None:
        self.most, self.allowed = most, float(most)
        self._running = self._limits_in_a_row = 0
        self._not_before = self._slowed_at = 0.0
        self._waiting: list[tuple[int, int, asyncio.Future[None]]] = []
        self._arrivals = count()

    @asynccontextmanager
    async def slot(self, place: int) -> AsyncIterator[None]:
        """The lowest `place` goes first."""
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (place, next(self._arrivals), turn))
        self._let_in()
        try:
            await turn
            yield
        finally:
            self._running -= not turn.cancelled()
            self._let_in()

    def _let_in(self) -> None:
        if (pause := self._not_before - time.monotonic()) > 0:
            asyncio.get_running_loop().call_later(pause, self._let_in)
        while pause <= 0 and self._waiting and self._running < int(self.allowed):
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                self._running += 1
                turn.set_result(None)

    def pause(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    def slow_down(self, sent_at: float, retry_after: float | None) -> bool:
        """False once slowing down has stopped helping. Requests that were sent together count as one."""
        if sent_at >= self._slowed_at:
            self._slowed_at, self.allowed = time.monotonic(), max(1.0, self.allowed / 2)
            self._limits_in_a_row += 1
        if self._limits_in_a_row > len(PAUSES):
            return False
        self.pause(PAUSES[max(self._limits_in_a_row, 1) - 1] if retry_after is None else retry_after)
        return True

    def speed_up(self) -> None:
        self._limits_in_a_row, self.allowed = 0, min(self.most, self.allowed + 0.5)
