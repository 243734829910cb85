"""How much a run may spend, and in which order applications get their turn."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from vouched.schemas.results import Application, Call
from vouched.schemas.settings import USUAL_BUDGET, Settings


class SpendingLimit(NamedTuple):
    """The most that one command may spend."""

    usd: float
    flag: str
    """The setting that binds."""


def limit_of(settings: Settings, earlier: Iterable[Call], today: date) -> SpendingLimit:
    limit = SpendingLimit(USUAL_BUDGET if settings.budget is None else settings.budget, "--budget")
    if settings.monthly_budget is None:
        return limit
    first = today.replace(day=1)
    this_month = (call for call in earlier if call.started_at.astimezone().date() >= first)
    spent = sum((call.expected_usd if call.cost_usd is None else call.cost_usd) or 0 for call in this_month)
    return min(limit, SpendingLimit(max(0.0, settings.monthly_budget - spent), "--monthly-budget"))


def in_turn(chosen: Iterable[Application]) -> list[Application]:
    """Those that have waited longest first. Then every applicant's best, every applicant's second best, and so on."""
    had: Counter[tuple[str | None, str]] = Counter()
    turns = []
    for item in sorted(chosen, key=lambda item: (-(item.screen_score or 0), item.application_id)):
        had[item.deferred_in, item.applicant] += 1
        # `position` remembers the turns that an applicant has had in earlier runs.
        turn = had[item.deferred_in, item.applicant], item.position or 0
        turns.append(((item.deferred_in is None, item.deferred_in or "", turn), item))
    return [item for _, item in sorted(turns, key=lambda pair: pair[0])]
