"""A command's budget. A run reserves money twice: for a whole application before it starts, and for each request.

An application starts only while there is room for all of it beside those that are running. If answers then cost more
than expected, the later applications wait for the earlier ones, so that the money finishes some and not none.

The same budget keeps the token cap of a model with no known price: see `STAND_IN` in rates.py.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from vouched.schemas.errors import OutOfBudget
from vouched.schemas.settings import Tier
from vouched.tasks.llm.spend.prices import MILLION
from vouched.tasks.llm.spend.rates import ExpectedCosts, Tokens
from vouched.tasks.llm.spend.steps import Step

# An estimate may be wrong by this factor, either way. Until a model has written something, applications start with that
# much to spare. A run's first is tried on that much less: its answers are kept, so it gets done over several runs.
DOUBT = 3
# The same factor, before the run's models have answered anything.
FIRST_DOUBT = 10
# For a single request whose tokens may be miscounted.
SPARE = 1.5
# Providers refuse a lower limit on an answer's tokens.
SHORTEST_ANSWER = 16


@dataclass(eq=False)
class Account:
    """One application that the budget has admitted: the requests it will take, and how many are answered."""

    steps: tuple[Step, ...]
    number: int
    """Counts from 1, in the order of admission."""
    answered: Counter[str] = field(default_factory=Counter)


@dataclass
class Reservation:
    """The money for one request. Whoever sends it sets what came of it."""

    expected_usd: float | None = None
    """None if the model has no known price."""
    most_tokens: int | None = None
    """Where the provider must stop the answer."""
    takes_all_left: bool = False
    """True if `most_tokens` is where the budget ends."""
    used: Tokens | None = None
    """None unless it was answered."""
    cost: float | None = 0.0
    """None if it may have been charged for, and the amount is not known."""


current_account: ContextVar[Account | None] = ContextVar("current_account", default=None)


class Budget:
    """Decides which applications start and which requests are sent, and keeps count of what is left."""

    def __init__(self, usd: float, rates: ExpectedCosts, *, may_send: bool = True) -> None:
        self.usd, self.left, self.rates, self.may_send = usd, usd, rates, may_send
        self.has_refused_a_request = False
        self.plan_for(1, 1, most_running=1)
        self._running: list[Account] = []
        self._passes_taken: list[float] = []
        self._shared: Counter[tuple[str, str]] = Counter()
        self._refused: list[float] = []
        self._reserved: list[float] = []
        self._admitted, self._is_closed = 0, False
        self._changed, self._queue = asyncio.Event(), asyncio.Lock()

    def plan_for(self, usual_passes: float, ample_passes: float, most_running: int) -> None:
        """Before a run admits applications: how often each passes through the writing loop, and how many at once."""
        self._usual, self._ample, self._most_running = usual_passes, ample_passes, most_running

    async def admit(self, steps: tuple[Step, ...]) -> Account | None:
        """Waits for running applications to give back what they did not need. None means that it is deferred."""
        account = Account(steps, self._admitted + 1)
        if not self._admitted:
            self._refused.append(self._needed([account], self._usual))
        if not self.may_send or any(self._expected(step) * SPARE > self.usd for step in steps):
            return None  # No run could pay for that one answer, and every run would pay to have it cut off.
        while self._running and not self._is_closed and not self._has_room_for(account):
            await self._changed.wait()
        if not self._is_closed and not self._running and not self._can_finish(account, self._likely_passes()):
            # One that is too large for any run must not hold up the others. Any other keeps its place in the line.
            self._is_closed = self._needed([account], self._likely_passes()) <= self.usd
            return None
        if self._is_closed:
            return None
        self._admitted += 1
        self._running.append(account)
        return account

    @property
    def shortfall(self) -> float | None:
        """What the cheapest application needs, if none could start."""
        return None if self._admitted else min(self._refused, default=None)

    def release(self, account: Account, *, is_finished: bool) -> None:
        self._running.remove(account)
        if is_finished:
            sections = max((step.calls for step in account.steps if step.role == "writer"), default=1)
            self._passes_taken.append(account.answered["writer"] / sections)
        self._wake_waiters()

    async def wait_for_turn(self, account: Account) -> None:
        """Before each question. It is not done for a request, since an earlier application may be waiting for that."""
        while account in self._running[1:]:
            if self._needed(self._running[: self._running.index(account) + 1], self._likely_passes()) <= self.left:
                return
            await self._changed.wait()
        if account not in self._running:  # Another of its questions has ended it.
            raise OutOfBudget
        if not self._can_finish(account, 1):
            self._is_closed = True
            raise OutOfBudget

    def count_answer(self, account: Account, role: str) -> None:
        account.answered[role] += 1
        for step in account.steps:
            if step.role == role and step.shared_by:
                key = role, step.shared_by
                self._shared[key] = max(self._shared[key], account.answered[role])
        self._wake_waiters()

    @asynccontextmanager
    async def reserve(self, role: str, tier: Tier, tokens_in: int, uncounted: int = 0) -> AsyncIterator[Reservation]:
        """Set aside the most that one request can cost, so that those in flight cannot together pass the budget.
        When the request ends, what it really cost is charged, and the rest is freed.

        `uncounted` is how many tokens the prompt may have beyond the estimate `tokens_in`.
        """
        price = self.rates.counted_at(tier)
        for_prompt = price.of(tokens_in * SPARE + uncounted, 0)
        async with self._queue:  # First come, first served, so that no application is overtaken again and again.
            while True:
                limit = self.rates.answer_limit(role, tier)
                most_usd = for_prompt + price.of(0, limit)
                if not self._reserved or sum(self._reserved) + most_usd <= self.left:
                    break
                await self._changed.wait()
        expected = self.rates.expected(role, tier, tokens_in)
        if (least := max(expected, for_prompt + price.of(0, SHORTEST_ANSWER))) > self.left or not self.may_send:
            self.has_refused_a_request = True
            self._is_closed |= least <= self.usd
            raise OutOfBudget
        reservation = Reservation(expected if self.rates.prices[tier] else None)
        if price.output:
            affordable = int((self.left - for_prompt) / price.output * MILLION)
            reservation.most_tokens, reservation.takes_all_left = min(limit, affordable), affordable < limit
        self._reserved.append(most_usd)
        try:
            yield reservation
        finally:
            self._reserved.remove(most_usd)
            if reservation.used:
                charged = self.rates.charge(role, tier, tokens_in, reservation.used, reservation.cost)
            else:
                charged = expected if reservation.cost is None else reservation.cost
            self.left = max(0.0, self.left - charged)
            self._wake_waiters()

    def _has_room_for(self, account: Account) -> bool:
        passes = min(self._ample, self._likely_passes() + 1) if self._passes_taken else self._ample
        doubt = DOUBT if self.rates.is_measured("fast") else FIRST_DOUBT
        room = self.left if self.rates.is_measured("strong", "writer") else self.left / doubt
        return len(self._running) < self._most_running and self._needed([*self._running, account], passes) <= room

    def _can_finish(self, account: Account, passes: float) -> bool:
        needed = self._needed([account], 1) / DOUBT if account.number == 1 else self._needed([account], passes)
        return needed <= self.left

    def _likely_passes(self) -> float:
        return sum(self._passes_taken) / len(self._passes_taken) if self._passes_taken else self._usual

    def _needed(self, accounts: Iterable[Account], passes: float) -> float:
        """For what is still to be asked."""
        total, counted = 0.0, set()
        for account in accounts:
            for step in account.steps:
                if step.shared_by is None:
                    to_come = step.calls * (passes if step.is_repeated else 1) - account.answered[step.role]
                elif (key := (step.role, step.shared_by)) not in counted:
                    counted.add(key)
                    to_come = step.calls - self._shared[key]
                else:
                    continue
                if to_come > 0:
                    total += to_come * self._expected(step)
        return total

    def _expected(self, step: Step) -> float:
        return self.rates.expected(step.role, step.tier, step.tokens_in, step.tokens_out)

    def _wake_waiters(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
