"""A claim that a model has proposed, and the lines that it may rest on."""

from dataclasses import dataclass
from typing import Literal

from vouched.schemas.applicants import Applicant
from vouched.schemas.documents import Line, Lines
from vouched.schemas.drafts import Claim, ClaimKind, ClaimStatus
from vouched.tasks.agents.views import PublicView


@dataclass(frozen=True)
class Proposal:
    place: Literal["bullet", "summary", "letter"]
    kind: ClaimKind
    text: str
    cites: tuple[str, ...]
    paragraph: int = 0


@dataclass(frozen=True)
class Sources:
    """All that counts as evidence. Notes are here only to keep what is private in them out of the documents."""

    applicant: Applicant
    brief: PublicView
    notes: Lines = ()

    def unknown(self, proposal: Proposal) -> list[str]:
        known = self.applicant.evidence | self.brief.lines
        return [line_id for line_id in proposal.cites if line_id not in known]

    def unchanged_line(self, proposal: Proposal) -> Line | None:
        """The line of the CV that a proposal repeats word for word, in the place where it already stands."""
        if proposal.place == "bullet":
            candidates = [self.applicant.evidence[proposal.cites[0]]]
        else:
            candidates = [
                item.line for item in self.applicant.cv if item.section == proposal.place and not item.line.is_flagged
            ]
        return next((line for line in candidates if line.text == proposal.text), None)

    def support(self, proposal: Proposal) -> dict[str, Line]:
        """A fact rests on the applicant's lines and the headings of their roles, and never on the brief."""
        if proposal.kind != "fact":
            return {line_id: line for line_id in proposal.cites if (line := self.brief.lines.get(line_id))}
        evidence = self.applicant.evidence
        cited = [line_id for line_id in proposal.cites if line_id in evidence]
        headings = [heading for line_id in cited for heading in self.applicant.entry_heading(line_id)]
        return {line_id: evidence[line_id] for line_id in [*cited, *headings] if line_id in evidence}

    def claim(self, proposal: Proposal, status: ClaimStatus, reason: str = "") -> Claim:
        support = self.support(proposal)
        return Claim(
            text=proposal.text,
            kind=proposal.kind,
            status=status,
            reason=reason,
            evidence=tuple(line.quote() for line in support.values()),
            links=support[proposal.cites[0]].links if proposal.place == "bullet" and support else (),
        )
