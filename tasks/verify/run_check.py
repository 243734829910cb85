"""Check a document's claims in code and, if a model is named, with the fact-checker."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from vouched.schemas.drafts import CheckedClaim
from vouched.schemas.errors import OutOfBudget
from vouched.schemas.results import Call
from vouched.schemas.settings import Settings
from vouched.tasks.verify.any_document import DocumentCheck
from vouched.tasks.verify.bids.placeholders import without_placeholders
from vouched.tasks.verify.given_files import CheckInputs

if TYPE_CHECKING:
    from vouched.tasks.llm.spend.budget import Budget


class CheckResult(NamedTuple):
    claims: list[CheckedClaim]
    given: CheckInputs
    calls: list[Call]


def check_given(
    given: CheckInputs,
    settings: Settings,
    budget: "Budget | None" = None,
    on_call: Callable[[Call], None] = lambda _: None,
) -> CheckResult:
    calls: list[Call] = []

    def enter(call: Call) -> None:
        calls.append(call)
        on_call(call)

    check = DocumentCheck(given.sources)
    check.add(without_placeholders(given.draft))
    claims = asyncio.run(_with_model(check, settings, budget, enter)) if settings.model else check.claims
    return CheckResult(claims, given, calls)


async def _with_model(
    check: DocumentCheck, settings: Settings, budget: "Budget | None", enter: Callable[[Call], None]
) -> list[CheckedClaim]:
    from vouched.tasks.llm.caller import Caller
    from vouched.tasks.llm.models import connect
    from vouched.tasks.verify.second_opinion import fact_checked

    caller = Caller(connect(settings), settings, enter, budget=budget)
    async with caller.connected():
        try:
            return await fact_checked(check, caller)
        except OutOfBudget as error:  # What code has found still stands.
            return [
                claim.having(reason=error.message) if index in check.waiting else claim
                for index, claim in enumerate(check.claims)
            ]
