"""When to stop revising, and which round to ship."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from vouched.schemas.drafts import Draft
from vouched.schemas.results import Application
from vouched.tasks.draft.common.attempts import Attempt
from vouched.tasks.match.screen.findings import with_finding
from vouched.tasks.verify.fact_checker import NO_VERDICT

NO_LETTER = "Too little of the model's letter passed the checks, so the letter is an outline."
NO_BID = "Too little of the model's draft passed the checks, so the draft is an outline."
UNCHECKED = f"{NO_VERDICT} Those claims are left out. A more capable model would do better."


@dataclass(frozen=True)
class Round:
    attempt: Attempt[Any]
    drafts: tuple[Draft, ...]
    """Reviewed, so each has the round's score and criticism."""

    @property
    def score(self) -> int:
        return self.drafts[0].review_score or 0

    @property
    def criticism(self) -> tuple[str, ...]:
        return self.drafts[0].criticism


def best_round(rounds: Sequence[Round]) -> Round:
    """Of equals, the earlier. No score puts an outline before a letter."""
    return max(rounds, key=lambda item: (item.attempt.has_prose, item.score))


def is_finished(rounds: Sequence[Round], threshold: int) -> bool:
    """Good enough, or no better than before."""
    last = rounds[-1]
    is_good = last.score >= threshold and last.attempt.has_prose
    return is_good or best_round(rounds) is not last


def with_rounds(application: Application, rounds: Sequence[Round]) -> Application:
    best, findings = best_round(rounds), application.findings
    if any(claim.reason == NO_VERDICT for claim in best.attempt.rejected):
        findings = with_finding(findings, "warning", "high", UNCHECKED)
    if not best.attempt.has_prose:
        findings = with_finding(findings, "warning", "high", NO_LETTER if application.setting == "job" else NO_BID)
    for point in best.criticism:
        findings = with_finding(findings, "reviewer", "medium", point)
    drafts = tuple(
        draft.having(round=number, shipped=item is best)
        for number, item in enumerate(rounds, start=1)
        for draft in item.drafts
    )
    return application.having(drafts=drafts, review_score=best.score, findings=findings)
