import asyncio
import time

from vouched.tasks.llm.throttle import Throttle


def test_rate_limits_of_requests_sent_together_count_once_whatever_comes_between(monkeypatch):
    monkeypatch.setattr("vouched.tasks.llm.throttle.PAUSES", [0.01, 3600])
    throttle, sent_at = Throttle(8), time.monotonic()

    throttle.slow_down(sent_at, None)
    throttle.speed_up()
    throttle.slow_down(sent_at, None)

    async def next_request():
        async with asyncio.timeout(60), throttle.slot(0):
            return throttle.allowed

    assert asyncio.run(next_request()) == 4.5
