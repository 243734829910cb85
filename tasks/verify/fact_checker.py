"""The fact-checker agent: judges whether claims mean what their lines say."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from vouched.schemas.applicants import cv_index
from vouched.tasks.llm.question import Question, Sentence, not_once_each, numbered, tagged, unknown_ids
from vouched.tasks.text.cleaning import clean
from vouched.tasks.verify.claims.proposals import IN_A_BID, Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.forgotten_lines import with_forgotten_lines
from vouched.tasks.verify.rules import doubt

NO_VERDICT = "The fact-checker did not give one verdict for each claim."


ClaimId = Annotated[str, Field(pattern=r"^K[0-9]{1,3}$")]


class Unsupported(BaseModel):
    claim: ClaimId
    reason: Sentence


class Verdicts(BaseModel):
    unsupported: list[Unsupported] = Field(max_length=200)
    supported: list[ClaimId] = Field(max_length=200)


def fact_checker_question(
    proposals: Sequence[Proposal], sources: Sources, *, with_whole_cv: bool = False
) -> Question[Verdicts]:
    """`with_whole_cv` is for claims whose lines were found by code, which may have missed one."""
    keyed = {f"K{number}": with_forgotten_lines(item, sources) for number, item in enumerate(proposals, start=1)}
    cited = {line_id for proposal in keyed.values() for line_id in (*sources.support(proposal), *proposal.cites)}
    cited |= {proposal.under for proposal in proposals if proposal.under}
    shown = {other for line_id in cited & sources.evidence.keys() for other in sources.context_of(line_id)}
    shown |= {key for key in sources.evidence if with_whole_cv and cv_index(key) < len(sources.applicant.cv)}
    noted = {line_id for proposal in proposals for line_id in sources.rests_on(proposal)}
    prompt = tagged(
        current_year=[str(sources.today.year)],
        applicant=numbered({key: line for key, line in sources.evidence.items() if key in shown}),
        brief=[
            *filter(None, [sources.brief.heading]),
            *numbered({key: line for key, line in sources.brief.lines.items() if key in cited}),
        ],
        notes=numbered({key: line for key, line in sources.plans.items() if key in noted}),
        claims=(_shown(key, proposal, sources) for key, proposal in keyed.items()),
    )

    def problems(answer: Verdicts) -> list[str]:
        answered = [*answer.supported, *(item.claim for item in answer.unsupported)]
        return [*not_once_each(answered, keyed), *unknown_ids(answered, keyed)]

    most = {"supported": len(keyed), "unsupported": len(keyed)}
    package = f"{__package__}.bids" if any(proposal.place in IN_A_BID for proposal in proposals) else __package__
    return Question("fact_checker", "strong", package, prompt, Verdicts, problems, keyed, most, is_strict=True)


def _shown(key: str, proposal: Proposal, sources: Sources) -> str:
    """Such as `K4 (under C10: C12 C14) Wired 40 panels.`"""
    what: str = proposal.place
    if proposal.under:
        role = next(iter(sources.heading_of(proposal.under)), proposal.under)
        what = f"under {role}" if proposal.place == "bullet" else f"{what}, of the role {role}"
    cites = " ".join(line_id for line_id in proposal.cites if line_id in sources.rests_on(proposal))
    claim = f"{key} ({what}: {cites}) {proposal.text}" if cites else f"{key} ({what}) {proposal.text}"
    return f"{claim}\n doubt: {found}" if (found := doubt(proposal, sources)) else claim


def objections(answer: Verdicts) -> list[str | None]:
    """For each claim of the question, in its order, why it is not supported."""
    found: dict[str, str | None] = dict.fromkeys(answer.supported)
    found |= {item.claim: f"Fact-checker: {clean(item.reason) or 'not supported.'}" for item in answer.unsupported}
    return [found[key] for key in sorted(found, key=lambda key: int(key[1:]))]
