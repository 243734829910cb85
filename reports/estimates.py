"""A dry run's estimate in words, for the terminal and the local page."""

from vouched.schemas.estimates import Estimate, Workload


def cost_lines(estimate: Estimate) -> list[str]:
    usual, least, ample = estimate.usual, estimate.least, estimate.ample
    tokens = f"{round(usual.tokens_in, -2):,.0f} tokens in and {round(usual.tokens_out, -2):,.0f} out"
    lines = [f"Calls: about {usual.calls:,.0f} ({least.calls:,.0f} to {ample.calls:,.0f}), with {tokens}."]
    deferred = sum(not item.fits for item in estimate.planned)
    if estimate.token_cap:
        outcome = f"About {deferred:,} would be deferred." if deferred else "The cap covers this run."
        return [*lines, "Cost: unknown.", estimate.token_cap.notice, outcome]
    within = usd(sum((item.usual for item in estimate.planned if item.fits), Workload()))
    outcome = f"so about {deferred:,} would be deferred and {within} spent" if deferred else "which covers that"
    return [
        *lines,
        f"Cost: about {usd(usual)} ({usd(least)} to {usd(ample)}), by how many rounds are needed.",
        f"Budget: {estimate.limit_flag} leaves ${estimate.limit_usd:,.2f}, {outcome}.",
    ]


def usd(workload: Workload) -> str:
    return f"${workload.usd:,.{3 if workload.usd < 1 else 2}f}"
