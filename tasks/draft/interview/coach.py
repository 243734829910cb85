"""The model's part of the interview sheet: likely questions, words for each gap, and questions to ask.

The model only points at the evidence, which code quotes. All that it writes goes through the checks, once.
"""

from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, Field

from vouched.schemas.drafts import Block, Claim
from vouched.schemas.results import Application
from vouched.tasks.draft.common.courtesies import courtesies_for
from vouched.tasks.draft.common.own_lines import under_their_roles
from vouched.tasks.draft.interview.sheet import Coaching, gaps_to_prepare
from vouched.tasks.draft.questionnaire.writer import WrittenAnswer
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.excerpts import narrowed_evidence
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.llm.question import BriefId, CvId, Question, Sentence, numbered, tagged, unknown_ids
from vouched.tasks.text.cleaning import clean
from vouched.tasks.verify.claim_checker import ClaimChecker
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.fact_checker import fact_checker_question
from vouched.tasks.verify.rules import veto_for_the_writer

MOST_LIKELY, MOST_LINES, MOST_TO_ASK = 6, 3, 4
IN_CONTEXT = (
    "These claims are from a sheet that prepares the applicant for an interview. A question is unsupported only if "
    "it takes for granted something of the applicant or the employer that the lines do not say. Admitting to lack a "
    "requirement is supported, unless the applicant's lines show it."
)


class LikelyQuestion(BaseModel):
    question: Sentence
    posting: list[BriefId] = Field(max_length=6)
    evidence: list[CvId] = Field(max_length=6)


class GapAnswer(BaseModel):
    gap: Annotated[str, Field(pattern=r"^G[0-9]$")]
    say: Sentence


class QuestionToAsk(BaseModel):
    question: Sentence
    posting: list[BriefId] = Field(max_length=6)


class Preparation(BaseModel):
    likely: list[LikelyQuestion] = Field(max_length=10)
    gaps: list[GapAnswer] = Field(max_length=9)
    to_ask: list[QuestionToAsk] = Field(max_length=8)


async def coached(application: Application, sources: Sources, gateway: Gateway, owner: CallOwner) -> Coaching:
    """Two calls: the writer's and the fact-checker's. What is rejected is left out, and not mended."""
    gaps = {f"G{number}": gap for number, gap in enumerate(gaps_to_prepare(application), start=1)}
    shown_gaps = {key: f"{key} ({gap.status}) {gap.text}" for key, gap in gaps.items()}
    answer = await gateway.ask(_writer_question(sources, shown_gaps, gateway.settings.source_tokens), owner)
    likely = {_as_proposal(it.question, it.posting, it.evidence, sources): it for it in answer.likely[:MOST_LIKELY]}
    on_gaps = {gaps[it.gap]: WrittenAnswer((it.say,)).proposals for it in answer.gaps if it.gap in gaps}
    to_ask = [_as_proposal(it.question, it.posting, [], sources) for it in answer.to_ask[:MOST_TO_ASK]]
    claims = await _checked(
        [*likely, *(it for said in on_gaps.values() for it in said), *to_ask], sources, gateway, owner
    )
    passed = {item: claim for item, claim in claims.items() if claim.status != "rejected" and claim.text}
    return Coaching(
        likely=[(passed[item], _evidence(it.evidence, sources)) for item, it in likely.items() if item in passed],
        # Half of an admission could mislead, so it stands or falls whole.
        on_gaps={gap: tuple(map(passed.__getitem__, own)) for gap, own in on_gaps.items() if passed.keys() >= {*own}},
        to_ask=[passed[item] for item in to_ask if item in passed],
        rejected=tuple(claim for claim in claims.values() if claim.status == "rejected"),
    )


def _writer_question(sources: Sources, gaps: dict[str, str], source_tokens: int) -> Question[Preparation]:
    wanted = (line.text for line in sources.brief.lines.values())
    evidence = narrowed_evidence(sources.applicant, wanted, source_tokens)
    known = [*evidence, *sources.brief.lines, *gaps]
    prompt = tagged(
        applicant=numbered(evidence),
        language=[courtesies_for(sources.applicant).language.partition(".")[0]],
        posting=[sources.brief.heading, *numbered(sources.brief.lines)],
        gaps=gaps.values(),
    )

    def problems(answer: Preparation) -> list[str]:
        cited = [key for item in answer.likely for key in (*item.posting, *item.evidence)]
        cited += [*(item.gap for item in answer.gaps), *(key for item in answer.to_ask for key in item.posting)]
        return unknown_ids(cited, known)

    most = {"likely": MOST_LIKELY, "gaps": len(gaps), "to_ask": MOST_TO_ASK}
    return Question("writer", "strong", __package__, prompt, Preparation, problems, known, most)


def _as_proposal(question: str, posting: list[str], evidence: list[str], sources: Sources) -> Proposal:
    """A question takes its figures and names either from the posting, or from the applicant's lines that it cites."""
    of_the_job = Proposal("letter", "intent", clean(question), tuple(posting))
    of_the_applicant = Proposal("line", "fact", of_the_job.text, tuple(evidence))
    return of_the_applicant if evidence and veto_for_the_writer(of_the_job, sources) else of_the_job


async def _checked(
    proposals: list[Proposal], sources: Sources, gateway: Gateway, owner: CallOwner
) -> dict[Proposal, Claim]:
    checker = ClaimChecker(sources)
    if waiting := checker.in_code(proposals):
        question = fact_checker_question(waiting, sources, with_whole_cv=True)
        in_context = replace(question, prompt=f"{question.prompt}\n\n{IN_CONTEXT}")
        checker.settle(waiting, await gateway.ask(in_context, owner))
    return checker.claims(proposals)


def _evidence(ids: list[str], sources: Sources) -> list[Block]:
    known = [key for key in dict.fromkeys(ids) if key in sources.applicant.evidence][:MOST_LINES]
    none = Block(kind="paragraph", fixed="Your documents have nothing on this, so think of an answer beforehand.")
    return under_their_roles(sources.applicant, known) or [none]
