"""What a person sees of a dry run."""

from rich import box
from rich.console import Console
from rich.table import Table

from vouched.cli.terminal import plain, say
from vouched.reports.wording import counted
from vouched.schemas.estimates import Estimate, Workload

MOST_SHOWN = 30


def show_estimate(estimate: Estimate, model: str | None) -> None:
    if estimate.planned:
        say("")
        Console().print(_table(estimate, has_model=bool(model)))
        if more := len(estimate.planned[MOST_SHOWN:]):
            say(f"and {more:,} more")
    unreadable = f", of which {estimate.unreadable:,} cannot be read" if estimate.unreadable else ""
    written = len({item.application.application_id for item in estimate.planned})
    lines = [f"{counted(estimate.pairs, 'pair')}{unreadable}. A run would write for {written:,}."]
    if not model:
        lines.append("No model is named, so it would make no calls and cost nothing.")
    elif not estimate.planned:
        lines.append("It would make no calls and cost nothing.")
    else:
        lines += _cost_lines(estimate)
    say("", *lines, "This was a dry run: no model was called, and no result was written.")


def _table(estimate: Estimate, *, has_model: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, header_style="dim", pad_edge=False)
    for name in ("Fit", "Applicant", "Posting", *(("Calls", "Cost", "") if has_model else ())):
        table.add_column(name, justify="left" if name in ("Applicant", "Posting") else "right")
    for item in estimate.planned[:MOST_SHOWN]:
        pair, cost = item.application, "?" if estimate.token_cap else _usd(item.usual)
        spending = (f"{item.usual.calls:.0f}", cost, "" if item.fits else "deferred") if has_model else ()
        fit = "" if pair.score is None else str(int(pair.score))
        posting = plain(pair.title or pair.brief) + plain(f" · {pair.organisation or pair.brief}", "dim")
        posting += plain(f": {item.follow_up}" if item.follow_up else "")
        table.add_row(fit, plain(pair.applicant_name or pair.applicant), posting, *spending)
    return table


def _cost_lines(estimate: Estimate) -> list[str]:
    usual, least, ample = estimate.usual, estimate.least, estimate.ample
    tokens = f"{round(usual.tokens_in, -2):,.0f} tokens in and {round(usual.tokens_out, -2):,.0f} out"
    lines = [f"Calls: about {usual.calls:,.0f} ({least.calls:,.0f} to {ample.calls:,.0f}), with {tokens}."]
    deferred = sum(not item.fits for item in estimate.planned)
    if estimate.token_cap:
        outcome = f"About {deferred:,} would be deferred." if deferred else "The cap covers this run."
        return [*lines, "Cost: unknown.", estimate.token_cap.notice, outcome]
    within = _usd(sum((item.usual for item in estimate.planned if item.fits), Workload()))
    outcome = f"so about {deferred:,} would be deferred and {within} spent" if deferred else "which covers that"
    return [
        *lines,
        f"Cost: about {_usd(usual)} ({_usd(least)} to {_usd(ample)}), by how many rounds are needed.",
        f"Budget: {estimate.limit_flag} leaves ${estimate.limit_usd:,.2f}, {outcome}.",
    ]


def _usd(workload: Workload) -> str:
    return f"${workload.usd:,.{3 if workload.usd < 1 else 2}f}"
