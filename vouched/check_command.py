"""`vouched check`: fact-check any document against the applicant's own."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rich.console import Console
from rich.padding import Padding

from vouched.reports import wording
from vouched.schemas.documents import Caution
from vouched.schemas.drafts import CheckedClaim
from vouched.schemas.errors import CannotRun, OutOfBudget, VouchedError
from vouched.schemas.results import Call, Spend
from vouched.schemas.settings import Settings
from vouched.tasks.check.any_document import NO_FACT, NO_OBJECTION, DocumentCheck
from vouched.tasks.check.bids.placeholders import without_placeholders
from vouched.tasks.check.given_files import Given, read_given
from vouched.terminal import plain

if TYPE_CHECKING:
    from vouched.tasks.spend.budget import Budget

SHOWN_LINES = {"supported": 0, "unsupported": 3, "unchecked": 1}
MARKS = {"supported": ("✓", "green"), "unsupported": ("✗", "bold red"), "unchecked": ("?", "yellow")}


class Checked(NamedTuple):
    claims: list[CheckedClaim]
    given: Given
    calls: list[Call]


def check_command(draft: Path, against: list[Path], briefs: list[Path], settings: Settings, *, as_json: bool) -> int:
    """Returns the exit status."""
    claims, given, _ = checked = check_files(draft, against, briefs, settings)
    if not claims:
        raise CannotRun(f"{draft} makes no claim that could be checked.")
    if as_json:
        print(json.dumps(_as_data(claims, given.warnings, given.briefs), ensure_ascii=False, indent=2))
    else:
        show_claims(Console(), checked, settings)
    return 0 if all(claim.status == "supported" for claim in claims) else 1


def check_files(draft: Path, against: list[Path], briefs: list[Path], settings: Settings) -> Checked:
    try:
        return check_given(read_given(draft, against, briefs, date.today()), settings)
    except VouchedError as error:
        raise CannotRun(error.message) from None


def check_given(
    given: Given, settings: Settings, budget: "Budget | None" = None, on_call: Callable[[Call], None] = lambda _: None
) -> Checked:
    calls: list[Call] = []

    def enter(call: Call) -> None:
        calls.append(call)
        on_call(call)

    check = DocumentCheck(given.sources)
    check.add(without_placeholders(given.draft))
    claims = asyncio.run(_with_model(check, settings, budget, enter)) if settings.model else check.claims
    return Checked(claims, given, calls)


def show_claims(console: Console, checked: Checked, settings: Settings) -> None:
    claims, given, calls = checked
    _show(console, claims, [*(f"{name} is read as the posting." for name in given.briefs), *map(str, given.warnings)])
    if settings.model:
        console.print(plain(f"Cost: {wording.spent(Spend.of(calls))}"), soft_wrap=True)
    elif any(claim.status == "unchecked" for claim in claims):
        console.print("Code found no fault in the unchecked, but cannot prove them. Add --model.", soft_wrap=True)


async def _with_model(
    check: DocumentCheck, settings: Settings, budget: "Budget | None", enter: Callable[[Call], None]
) -> list[CheckedClaim]:
    from vouched.tasks.agents.caller import Caller
    from vouched.tasks.agents.models import connect
    from vouched.tasks.check.second_opinion import fact_checked

    caller = Caller(connect(settings), settings, enter, budget=budget)
    async with caller.connected():
        try:
            return await fact_checked(check, caller)
        except OutOfBudget as error:  # What code has found still stands.
            return [
                claim.having(reason=error.message) if index in check.waiting else claim
                for index, claim in enumerate(check.claims)
            ]


def _as_data(claims: list[CheckedClaim], warnings: tuple[Caution, ...], briefs: tuple[str, ...]) -> dict[str, object]:
    return {
        "claims": [
            claim.model_dump(exclude={"evidence"})
            | {
                "evidence": [quote.text for quote in claim.evidence],
                "sources": [q.model_dump() for q in claim.evidence],
            }
            for claim in claims
        ],
        "briefs": briefs,
        "warnings": list(dict.fromkeys(warning.code for warning in warnings)),
    }


def _show(console: Console, claims: list[CheckedClaim], notices: list[str]) -> None:
    for claim in claims:
        mark, style = MARKS[claim.status]
        console.print(plain(f"{mark} ", style) + plain(claim.text, "dim" if claim.status == "supported" else ""))
        if claim.status != "supported" and claim.reason not in (NO_OBJECTION, NO_FACT):
            console.print(Padding(plain(claim.reason, style), (0, 0, 0, 2), expand=False))
        for quote in claim.evidence[: SHOWN_LINES[claim.status]]:
            place = Path(quote.document).name + (f", page {quote.page}" if quote.page else "")
            console.print(Padding(plain(f"{place}: {quote.text}", "dim"), (0, 0, 0, 4), expand=False))
    console.print()
    for notice in notices:
        console.print(plain(notice, "yellow"), soft_wrap=True)
    counts: Counter[str] = Counter(claim.status for claim in claims)
    tally = ", ".join(f"{counts[status]} {status}" for status in MARKS if counts[status])
    console.print(plain(f"{wording.counted(len(claims), 'claim')}: {tally}", "bold"))
