"""One answer of the writer's with its claims checked, and the choice between several."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from vouched.schemas.drafts import Claim, Draft
from vouched.tasks.verify.claims.proposals import IN_A_BID, Proposal
from vouched.tasks.verify.fact_checker import NO_VERDICT

FEWEST_SENTENCES = 3

W = TypeVar("W")


@dataclass(frozen=True)
class Attempt(Generic[W]):
    """What the writer wrote, and the verdict on each claim in it."""

    writing: W
    claims: dict[Proposal, Claim]

    @property
    def rejected(self) -> list[Claim]:
        return [claim for claim in self.claims.values() if claim.status == "rejected"]

    @property
    def faulted(self) -> list[Claim]:
        return list(filter(is_faulted, self.claims.values()))

    @property
    def has_prose(self) -> bool:
        """Whether enough passed to make a letter or a bid, and not an outline."""
        prose = self.placed("letter", *IN_A_BID).values()
        kinds = [claim.kind for claim in prose if claim.status != "rejected" and claim.kind != "placeholder"]
        return len(kinds) >= FEWEST_SENTENCES and ("fact" in kinds or "commitment" in kinds)

    def placed(self, *places: str) -> dict[Proposal, Claim]:
        return {proposal: claim for proposal, claim in self.claims.items() if proposal.place in places}


def is_faulted(claim: Claim) -> bool:
    """Whether it is rejected for something that was found wrong with it, which the writer could mend."""
    return claim.status == "rejected" and claim.reason != NO_VERDICT


def best_attempt(attempts: Sequence[Attempt[W]]) -> Attempt[W]:
    """The one with prose and the fewest holes. Of equals, the later."""
    return max(reversed(attempts), key=lambda attempt: (attempt.has_prose, -len(attempt.rejected)))


def with_rejected(draft: Draft, attempts: Sequence[Attempt[W]], *places: str) -> Draft:
    shown = {claim.text for block in draft.blocks for claim in block.claims}
    best = best_attempt(attempts)
    placed = ((attempt, claim) for attempt in attempts for claim in attempt.placed(*places).values())
    claims = (claim for attempt, claim in placed if attempt is best or claim.reason != NO_VERDICT)
    rejected = {claim.text: claim for claim in claims if claim.status == "rejected" and claim.text not in shown}
    return draft.having(rejected=tuple(rejected.values()))
