"""Assemble the documents from the claims that passed. This is where the pipeline fails closed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Claim, Draft
from vouched.schemas.matches import Match
from vouched.tasks.agents.views import PublicView
from vouched.tasks.check.proposals import IN_A_BID, Proposal
from vouched.tasks.write.layout import Edits, assemble_cv
from vouched.tasks.write.letter import as_letter, letter_body
from vouched.tasks.write.relevance import dispensable, relevance, worth
from vouched.tasks.write.without_model import outline_letter
from vouched.tasks.write.writer import Writing

FEWEST_SENTENCES = 3
W = TypeVar("W", bound=BaseModel)


@dataclass(frozen=True)
class Attempt(Generic[W]):
    """One answer of the writer's, checked."""

    writing: W
    claims: dict[Proposal, Claim]

    @property
    def rejected(self) -> list[Claim]:
        return [claim for claim in self.claims.values() if claim.status == "rejected"]

    @property
    def has_prose(self) -> bool:
        """Whether enough passed to make a letter or a bid, and not an outline."""
        prose = self.placed("letter", *IN_A_BID).values()
        kinds = [claim.kind for claim in prose if claim.status != "rejected" and claim.kind != "placeholder"]
        return len(kinds) >= FEWEST_SENTENCES and ("fact" in kinds or "commitment" in kinds)

    def placed(self, *places: str) -> dict[Proposal, Claim]:
        return {proposal: claim for proposal, claim in self.claims.items() if proposal.place in places}


def best_attempt(attempts: Sequence[Attempt[W]]) -> Attempt[W]:
    """The one with prose and the fewest holes. Of equals, the later."""
    return max(reversed(attempts), key=lambda attempt: (attempt.has_prose, -len(attempt.rejected)))


def assemble(
    applicant: Applicant, brief: Brief, matches: tuple[Match, ...], attempts: Sequence[Attempt[Writing]]
) -> tuple[Draft, Draft]:
    """The CV and the letter of the best attempt, each with what was rejected in any attempt."""
    best = best_attempt(attempts)
    summary = list(best.placed("summary").values())
    # A summary that has lost its opening no longer says who the applicant is, so their own stays.
    has_opening = bool(summary) and summary[0].status != "rejected"
    points = relevance(applicant, brief, matches)
    edits = Edits(
        relevance=worth(applicant, points),
        order=tuple(best.writing.order),
        leave_out=dispensable(applicant, points) & set(best.writing.leave_out),
        reworded={item.cites[0]: claim for item, claim in best.placed("bullet").items() if claim.status != "rejected"},
        summary=tuple(claim for claim in summary if has_opening and claim.status != "rejected"),
    )
    if best.has_prose:
        body = letter_body(applicant, PublicView.of(brief), best.placed("letter"))
        letter = Draft(document="letter", blocks=as_letter(applicant, body))
    else:
        letter = outline_letter(applicant, brief, matches)
    return (
        with_rejected(assemble_cv(applicant, edits), attempts, "bullet", "summary"),
        with_rejected(letter, attempts, "letter"),
    )


def with_rejected(draft: Draft, attempts: Sequence[Attempt[W]], *places: str) -> Draft:
    shown = {claim.text for block in draft.blocks for claim in block.claims}
    claims = (claim for attempt in attempts for claim in attempt.placed(*places).values())
    rejected = {claim.text: claim for claim in claims if claim.status == "rejected" and claim.text not in shown}
    return draft.having(rejected=tuple(rejected.values()))
