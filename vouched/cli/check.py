"""`vouched check`: fact-check any document against the applicant's own."""

import json
from collections import Counter
from datetime import date
from pathlib import Path

from rich.console import Console
from rich.padding import Padding

from vouched.cli.terminal import plain
from vouched.reports import wording
from vouched.schemas.documents import DocumentWarning
from vouched.schemas.drafts import CheckedClaim
from vouched.schemas.errors import CannotRun, VouchedError
from vouched.schemas.results import Spend
from vouched.schemas.settings import Settings
from vouched.tasks.verify.any_document import DOUBTED, NO_FACT, NO_OBJECTION
from vouched.tasks.verify.given_files import read_given
from vouched.tasks.verify.run_check import CheckResult, check_given

SHOWN_LINES = {"supported": 0, "unsupported": 3, "unchecked": 1}
MARKS = {"supported": ("✓", "green"), "unsupported": ("✗", "bold red"), "unchecked": ("?", "yellow")}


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


def check_files(draft: Path, against: list[Path], briefs: list[Path], settings: Settings) -> CheckResult:
    try:
        return check_given(read_given(draft, against, briefs, date.today()), settings)
    except VouchedError as error:
        raise CannotRun(error.message) from None


def show_claims(console: Console, checked: CheckResult, settings: Settings) -> None:
    claims, given, calls = checked
    _show(console, claims, [*(f"{name} is read as the posting." for name in given.briefs), *map(str, given.warnings)])
    if settings.model:
        console.print(plain(f"Cost: {wording.spent(Spend.of(calls))}"), soft_wrap=True)
    elif any(claim.status == "unchecked" for claim in claims):
        console.print("Code can neither prove nor refute the unchecked. Add --model.", soft_wrap=True)


def _as_data(
    claims: list[CheckedClaim], warnings: tuple[DocumentWarning, ...], briefs: tuple[str, ...]
) -> dict[str, object]:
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


def _is_doubted(claim: CheckedClaim) -> bool:
    """A verdict of the fact-checker settles a doubt."""
    return claim.status == "unchecked" and claim.doubt is not None


def _show(console: Console, claims: list[CheckedClaim], notices: list[str]) -> None:
    for claim in claims:
        mark, style = MARKS[claim.status]
        console.print(plain(f"{mark} ", style) + plain(claim.text, "dim" if claim.status == "supported" else ""))
        if claim.status != "supported" and claim.reason not in (NO_OBJECTION, NO_FACT, DOUBTED):
            console.print(Padding(plain(claim.reason, style), (0, 0, 0, 2), expand=False))
        if _is_doubted(claim):
            console.print(Padding(plain(f"Doubt: {claim.doubt}", "bold yellow"), (0, 0, 0, 2), expand=False))
        for quote in claim.evidence[: SHOWN_LINES["unsupported" if _is_doubted(claim) else claim.status]]:
            place = Path(quote.document).name + (f", page {quote.page}" if quote.page else "")
            console.print(Padding(plain(f"{place}: {quote.text}", "dim"), (0, 0, 0, 4), expand=False))
    console.print()
    for notice in notices:
        console.print(plain(notice, "yellow"), soft_wrap=True)
    counts: Counter[str] = Counter(claim.status for claim in claims)
    tally = ", ".join(f"{counts[status]} {status}" for status in MARKS if counts[status])
    if doubted := sum(map(_is_doubted, claims)):
        tally += f" ({doubted} with a doubt)"
    console.print(plain(f"{wording.counted(len(claims), 'claim')}: {tally}", "bold"))
