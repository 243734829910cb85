"""The gate that every claim of the writer goes through: code's vetoes first, and then the fact-checker's verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from vouched.schemas.drafts import Claim, ClaimStatus
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.fact_checker import NO_VERDICT, Verdicts, objections
from vouched.tasks.verify.forgotten_lines import with_forgotten_lines
from vouched.tasks.verify.no_claim import settled_by_code
from vouched.tasks.verify.rules import veto_for_the_writer


@dataclass(frozen=True)
class ClaimChecker:
    """One for each application. It keeps every verdict, so that an unchanged claim is not checked again."""

    sources: Sources
    settled: dict[Proposal, Claim] = field(default_factory=dict)

    def in_code(self, proposals: Iterable[Proposal]) -> list[Proposal]:
        """Settles what code can, and returns what is left for the fact-checker."""
        waiting = []
        for proposal in dict.fromkeys(proposal for proposal in proposals if proposal not in self.settled):
            if claim := settled_by_code(proposal, self.sources):
                self.settled[proposal] = claim
            elif objection := veto_for_the_writer(with_forgotten_lines(proposal, self.sources), self.sources):
                self.settled[proposal] = self._claim(proposal, "rejected", objection)
            else:
                waiting.append(proposal)
        return waiting

    def settle(self, waiting: Sequence[Proposal], *answers: Verdicts) -> None:
        """A no in any answer stands, so asking again cannot talk the fact-checker round."""
        for proposal, *found in zip(waiting, *map(objections, answers), strict=True):
            objection = next(filter(None, reversed(found)), None)
            status: ClaimStatus = "rejected" if objection else "checked"
            self.settled[proposal] = self._claim(proposal, status, objection or "")

    def claims(self, proposals: Iterable[Proposal]) -> dict[Proposal, Claim]:
        """Whatever has no verdict is rejected."""
        return {item: self.settled.get(item) or self._claim(item, "rejected", NO_VERDICT) for item in proposals}

    def _claim(self, proposal: Proposal, status: ClaimStatus, reason: str) -> Claim:
        return self.sources.claim(with_forgotten_lines(proposal, self.sources), status, reason)
