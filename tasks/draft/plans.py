"""The requests that an application will take, worked out from the size of its documents."""

import math

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.questionnaires import FormQuestion
from vouched.schemas.settings import Settings, Tier
from vouched.tasks.advise.specialists.merging import PREFIXES
from vouched.tasks.draft.bid.excerpts import MOST_TOKENS
from vouched.tasks.draft.follow_ups import FollowUp
from vouched.tasks.draft.questionnaire.answers import QUESTIONS_AT_ONCE
from vouched.tasks.llm.question import tokens_in
from vouched.tasks.llm.spend.steps import USUAL_ANSWER, Step
from vouched.tasks.understand.tender.surveyor import PART_TOKENS

BID_DRAFT, INTERVIEW_ANSWER = 2500, 700
WORDS_WITHOUT_A_LIMIT = 80
ATTEMPTS_A_ROUND = 1.3
USUAL_ROUNDS = 1.2


def plan(applicant: Applicant, brief: Brief, settings: Settings) -> tuple[Step, ...]:
    """The numbers added to a document's size are those of the agent's instructions and schema."""
    cv = tokens_in(item.line.text for item in applicant.cv)
    evidence = cv + min(settings.source_tokens, tokens_in(line.text for line in applicant.sources))
    whole = tokens_in(line.text for line in brief.lines)
    notes, guidance = (tokens_in(line.text for line in lines) for lines in (brief.notes, brief.reviewer_lines))
    is_job = brief.setting == "job"
    shown, draft = (whole, USUAL_ANSWER["writer"]) if is_job else (min(whole, MOST_TOKENS), BID_DRAFT)

    def step(role: str, tier: Tier, size: int, calls: int = 1, shared_by: str | None = None) -> Step:
        return Step(role, tier, size, USUAL_ANSWER[role], calls, shared_by=shared_by)

    steps = [step("parser", "fast", 320 + cv, shared_by=applicant.path), step("matcher", "fast", 450 + evidence)]
    if whole <= settings.chunk_tokens:
        steps.append(step("analyst", "fast", 550 + whole, shared_by=brief.path))
    if not is_job:
        parts = math.ceil(whole / min(settings.chunk_tokens, PART_TOKENS)) or 1
        steps.append(step("surveyor", "strong", 1900 + whole * 11 // 10 // parts, parts, brief.path))
    if settings.analyses(brief.setting):
        parts = math.ceil(whole / settings.chunk_tokens)
        steps += [step(domain, "strong", 1800 + whole // max(parts, 1), parts, brief.path) for domain in PREFIXES]
        steps.append(step("coordinator", "strong", 800 + min(whole, 4000) + parts * 3000))
    if is_job:
        steps.append(step("coordinator", "strong", 800))

    writer = Step("writer", "strong", 1400 + evidence + shown + notes, draft)
    checker = step("fact_checker", "strong", 450 + min(evidence, draft) + draft // 2)
    loop = [writer, checker, step("reviewer", "strong", 350 + shown + guidance + (cv + 350 if is_job else draft))]
    if settings.quality_gate:
        loop.append(step("quality_gate", "fast", (writer.tokens_in + checker.tokens_in + draft) // 2, calls=2))
    return (*steps, *(item._replace(is_repeated=True) for item in loop))


def follow_up_plan(follow_up: FollowUp, settings: Settings) -> tuple[Step, ...]:
    applicant, posting = follow_up.applicant, tokens_in(line.text for line in follow_up.posting.lines.values())
    cv = tokens_in(item.line.text for item in applicant.cv)
    evidence = cv + min(settings.source_tokens, tokens_in(line.text for line in applicant.sources))
    if follow_up.kind == "interview":
        return (
            Step("writer", "strong", 800 + evidence + posting, INTERVIEW_ANSWER),
            Step("fact_checker", "strong", 550 + cv + INTERVIEW_ANSWER, USUAL_ANSWER["fact_checker"]),
        )
    if not follow_up.questions:
        return ()
    batches = 1 if follow_up.application.setting == "job" else math.ceil(len(follow_up.questions) / QUESTIONS_AT_ONCE)
    asked = tokens_in(question.text for question in follow_up.questions) // batches
    answers = sum(map(_usual_length, follow_up.questions)) // batches
    if follow_up.application.setting != "job":  # Each question is sent with a few lines of the tender.
        posting = min(posting, 4 * asked)
    loop = [
        Step("writer", "strong", 700 + evidence + posting + asked, answers),
        Step("fact_checker", "strong", 500 + min(evidence, answers) + asked + answers, USUAL_ANSWER["fact_checker"]),
        Step("reviewer", "strong", 300 + posting + asked + answers, USUAL_ANSWER["reviewer"]),
    ]
    if settings.quality_gate:
        size = (loop[0].tokens_in + loop[1].tokens_in + answers) // 2
        loop.append(Step("quality_gate", "fast", size, USUAL_ANSWER["quality_gate"], calls=2))
    return tuple(step._replace(is_repeated=True, calls=step.calls * batches) for step in loop)


def _usual_length(question: FormQuestion) -> int:
    """In tokens, with the ids that the sentences cite."""
    limit = question.limit
    return round(1.5 * (limit.words or (limit.characters or 0) / 6 or WORDS_WITHOUT_A_LIMIT))


def usual_passes(settings: Settings) -> float:
    return _passes(min(settings.rounds, USUAL_ROUNDS), settings)


def ample_passes(settings: Settings) -> float:
    return _passes(settings.rounds, settings)


def _passes(rounds: float, settings: Settings) -> float:
    return rounds * min(settings.write_attempts, ATTEMPTS_A_ROUND)
