"""`vouched check`: fact-check any document against the applicant's own."""

from collections import Counter
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from rich.console import Console
from rich.padding import Padding
from typer import Argument, Option

from vouched.cli.options import (
    ONE_MODEL,
    AsJson,
    settings_for_models,
    with_flags,
)
from vouched.cli.terminal import evidence_as_data, plain, print_json, say, silence_parsers
from vouched.reports import wording
from vouched.schemas.drafts import CheckedClaim
from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Spend
from vouched.schemas.settings import Settings
from vouched.tasks.verify.any_document import DOUBTED, NO_FACT, NO_OBJECTION
from vouched.tasks.verify.given_files import read_given
from vouched.tasks.verify.run_check import CheckResult, check_given

SHOWN_LINES = {"supported": 0, "unsupported": 3, "unchecked": 1}
MARKS = {"supported": ("✓", "green"), "unsupported": ("✗", "bold red"), "unchecked": ("?", "yellow")}


@with_flags(*ONE_MODEL)
def check_command(
    draft: Annotated[Path, Argument(help="A CV, a letter or any other document.", show_default=False)],
    against: Annotated[
        list[Path], Option(metavar="FILE…", help="The applicant's CV and other evidence.", show_default=False)
    ],
    brief: Annotated[
        list[Path] | None, Option(metavar="FILE", help="The posting, for what the draft says of the employer.")
    ] = None,
    as_json: AsJson = False,
    **flags: Any,
) -> int:
    silence_parsers()
    settings = settings_for_models(None, flags)
    checked = check_given(read_given(draft, against, brief or [], date.today()), settings)
    if not checked.claims:
        raise CannotRun(f"{draft} makes no claim that could be checked.")
    if as_json:
        print_json(_as_data(checked))
    else:
        show_claims(checked, settings)
    return 0 if all(claim.status == "supported" for claim in checked.claims) else 1


def show_claims(checked: CheckResult, settings: Settings) -> None:
    claims, given, calls = checked
    console = Console()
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
    say("", *(f"{name} is read as the posting." for name in given.briefs), *map(str, given.warnings), style="yellow")
    counts: Counter[str] = Counter(claim.status for claim in claims)
    tally = ", ".join(f"{counts[status]} {status}" for status in MARKS if counts[status])
    if doubted := sum(map(_is_doubted, claims)):
        tally += f" ({doubted} with a doubt)"
    say(f"{wording.counted(len(claims), 'claim')}: {tally}", style="bold")
    if settings.model:
        say(f"Cost: {wording.spent(Spend.of(calls))}")
    elif counts["unchecked"]:
        say("Code can neither prove nor refute the unchecked. Add --model.")


def _as_data(checked: CheckResult) -> dict[str, object]:
    claims, given, _ = checked
    return {
        "claims": [claim.model_dump(exclude={"evidence"}) | evidence_as_data(claim.evidence) for claim in claims],
        "briefs": given.briefs,
        "warnings": list(dict.fromkeys(warning.code for warning in given.warnings)),
    }


def _is_doubted(claim: CheckedClaim) -> bool:
    """A verdict of the fact-checker settles a doubt."""
    return claim.status == "unchecked" and claim.doubt is not None
