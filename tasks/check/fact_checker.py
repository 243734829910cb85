"""The fact-checker agent, and the gate that every proposed claim goes through."""

from dataclasses import dataclass
from typing import Self

from pydantic import BaseModel, Field

from vouched.schemas.drafts import Claim
from vouched.tasks.agents.question import Question, Sentence, not_once_each, numbered, tagged
from vouched.tasks.check.proposals import Proposal, Sources
from vouched.tasks.check.rules import first_objection
from vouched.tasks.read.plain import clean


class Verdict(BaseModel):
    claim: str = Field(pattern=r"^K[0-9]{1,3}$")
    reason: Sentence
    supported: bool


class Verdicts(BaseModel):
    verdicts: list[Verdict] = Field(max_length=80)


@dataclass(frozen=True)
class Checking:
    """Proposals after the checks in code: those that are settled, and those that wait for the model."""

    sources: Sources
    proposals: tuple[Proposal, ...]
    settled: dict[Proposal, Claim]

    @classmethod
    def in_code(cls, proposals: tuple[Proposal, ...], sources: Sources) -> Self:
        settled = {}
        for proposal in proposals:
            if original := sources.unchanged_line(proposal):
                settled[proposal] = Claim.verbatim(original)
            elif objection := first_objection(proposal, sources):
                settled[proposal] = sources.claim(proposal, "rejected", objection)
        return cls(sources, proposals, settled)

    @property
    def waiting(self) -> dict[str, Proposal]:
        unsettled = (proposal for proposal in self.proposals if proposal not in self.settled)
        return {f"K{number}": proposal for number, proposal in enumerate(unsettled, start=1)}

    def question(self) -> Question[Verdicts]:
        waiting, applicant, brief = self.waiting, self.sources.applicant, self.sources.brief
        cited = {line_id for proposal in waiting.values() for line_id in self.sources.support(proposal)}
        entries = {other for line_id in cited - brief.lines.keys() for other in applicant.whole_entry(line_id)}
        prompt = tagged(
            applicant=numbered({key: line for key, line in applicant.evidence.items() if key in entries}),
            brief=[
                brief.heading,
                *numbered({key: line for key, line in brief.lines.items() if key in cited}),
            ],
            claims=(
                f"{key} ({' '.join([proposal.kind, *self.sources.support(proposal)])}) {proposal.text}"
                for key, proposal in waiting.items()
            ),
        )

        def problems(answer: Verdicts) -> list[str]:
            return not_once_each([verdict.claim for verdict in answer.verdicts], waiting)

        return Question(
            "fact_checker", "strong", __package__, prompt, Verdicts, problems, waiting, {"verdicts": len(waiting)}
        )

    def claims(self, answer: Verdicts | None) -> dict[Proposal, Claim]:
        """Anything but one clear yes is a rejection."""
        claims = dict(self.settled)
        for key, proposal in self.waiting.items():
            verdicts = [verdict for verdict in (answer.verdicts if answer else []) if verdict.claim == key]
            if len(verdicts) != 1:
                claims[proposal] = self.sources.claim(proposal, "rejected", "The fact-checker gave no clear verdict.")
            elif verdicts[0].supported:
                claims[proposal] = self.sources.claim(proposal, "checked")
            else:
                reason = f"Fact-checker: {clean(verdicts[0].reason) or 'not supported.'}"
                claims[proposal] = self.sources.claim(proposal, "rejected", reason)
        return {proposal: claims[proposal] for proposal in self.proposals}
