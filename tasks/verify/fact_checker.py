"""The fact-checker agent, and the gate that every proposed claim goes through."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from vouched.schemas.applicants import cv_index
from vouched.schemas.drafts import Claim, ClaimStatus
from vouched.tasks.llm.question import Question, Sentence, not_once_each, numbered, tagged, unknown_ids
from vouched.tasks.text.cleaning import clean
from vouched.tasks.verify.claims.proposals import IN_A_BID, Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.rules import first_objection

NO_VERDICT = "The fact-checker did not give one verdict for each claim."


class Verdict(BaseModel):
    claim: str = Field(pattern=r"^K[0-9]{1,3}$")
    reason: Sentence
    supported: bool


class Verdicts(BaseModel):
    verdicts: list[Verdict] = Field(max_length=80)


def fact_checker_question(
    proposals: Sequence[Proposal], sources: Sources, *, with_whole_cv: bool = False
) -> Question[Verdicts]:
    """`with_whole_cv` is for claims whose lines were found by code, which may have missed one."""
    keyed = {f"K{number}": proposal for number, proposal in enumerate(proposals, start=1)}
    cited = {line_id for proposal in proposals for line_id in (*sources.support(proposal), *proposal.cites)}
    shown = {other for line_id in cited & sources.evidence.keys() for other in sources.context_of(line_id)}
    shown |= {key for key in sources.evidence if with_whole_cv and cv_index(key) < len(sources.applicant.cv)}
    prompt = tagged(
        applicant=numbered({key: line for key, line in sources.evidence.items() if key in shown}),
        brief=[
            *filter(None, [sources.brief.heading]),
            *numbered({key: line for key, line in sources.brief.lines.items() if key in cited}),
        ],
        current_year=[str(sources.today.year)],
        claims=(f"{key} ({_label(proposal, sources)}) {proposal.text}" for key, proposal in keyed.items()),
    )

    def problems(answer: Verdicts) -> list[str]:
        answered = [verdict.claim for verdict in answer.verdicts]
        return [*not_once_each(answered, keyed), *unknown_ids(answered, keyed)]

    most = {"verdicts": len(keyed)}
    package = f"{__package__}.bids" if any(proposal.place in IN_A_BID for proposal in proposals) else __package__
    return Question("fact_checker", "strong", package, prompt, Verdicts, problems, keyed, most, is_strict=True)


def _label(proposal: Proposal, sources: Sources) -> str:
    job = sources.job_of.get(proposal.under or "")
    return " ".join([proposal.kind, *sources.support(proposal)]) + (f", said of {job}" if job else "")


def objections(answer: Verdicts) -> list[str | None]:
    """For each claim of the question, in its order, why it is not supported."""
    verdicts = sorted(answer.verdicts, key=lambda verdict: int(verdict.claim[1:]))
    return [None if item.supported else f"Fact-checker: {clean(item.reason) or 'not supported.'}" for item in verdicts]


@dataclass(frozen=True)
class ClaimChecker:
    """One for each application. It keeps every verdict, so that an unchanged claim is not checked again."""

    sources: Sources
    settled: dict[Proposal, Claim] = field(default_factory=dict)

    def in_code(self, proposals: Iterable[Proposal]) -> list[Proposal]:
        """Settles what code can, and returns what is left for the fact-checker."""
        waiting = []
        for proposal in (proposal for proposal in proposals if proposal not in self.settled):
            if original := self._unchanged_line(proposal):
                self.settled[proposal] = original
            elif objection := first_objection(proposal, self.sources):
                self.settled[proposal] = self.sources.claim(proposal, "rejected", objection)
            else:
                waiting.append(proposal)
        return waiting

    def settle(self, waiting: Sequence[Proposal], *answers: Verdicts) -> None:
        """A no in any answer stands, so asking again cannot talk the fact-checker round."""
        for proposal, *found in zip(waiting, *map(objections, answers), strict=True):
            objection = next(filter(None, reversed(found)), None)
            status: ClaimStatus = "rejected" if objection else "checked"
            self.settled[proposal] = self.sources.claim(proposal, status, objection or "")

    def claims(self, proposals: Iterable[Proposal]) -> dict[Proposal, Claim]:
        """Whatever has no verdict is rejected."""
        return {item: self.settled.get(item) or self.sources.claim(item, "rejected", NO_VERDICT) for item in proposals}

    def _unchanged_line(self, proposal: Proposal) -> Claim | None:
        """The line of the CV that a proposal repeats word for word, in the place where it already stands."""
        if proposal.place == "bullet":
            candidates = [self.sources.evidence[proposal.cites[0]]]
        else:
            candidates = [item.line for item in self.sources.applicant.cv if item.section == proposal.place]
        same = (line for line in candidates if line.text == proposal.text and not line.is_flagged)
        return next(map(Claim.verbatim, same), None)
