"""The requests that an application will take, worked out from the size of its documents."""

import math

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.questionnaires import FormQuestion
from vouched.schemas.settings import Settings, Tier
from vouched.tasks.advise.specialists.merging import PREFIXES
from vouched.tasks.draft.bid.excerpts import MOST_TOKENS, tokens_for_each
from vouched.tasks.draft.bid.section import CLAIMS_PER_REQUEST, WORDS_PER_CLAIM
from vouched.tasks.draft.bid.sections import sections_to_write
from vouched.tasks.draft.follow_ups import FollowUp
from vouched.tasks.draft.questionnaire.answers import QUESTIONS_AT_ONCE
from vouched.tasks.llm.question import tokens_in
from vouched.tasks.llm.spend.steps import USUAL_ANSWER, Step
from vouched.tasks.understand.tender.survey import mark_up, survey
from vouched.tasks.understand.tender.surveyor import parts_of, surveyor_question

INTERVIEW_ANSWER = 700
TOKENS_PER_WORD = 1.5
"""With the ids that the sentences cite."""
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

    def step(role: str, tier: Tier, size: int, calls: int = 1, shared_by: str | None = None) -> Step:
        return Step(role, tier, size, USUAL_ANSWER[role], calls, shared_by=shared_by)

    steps = [step("parser", "fast", 320 + cv, shared_by=applicant.path), step("matcher", "fast", 450 + evidence)]
    if whole <= settings.chunk_tokens:
        steps.append(step("analyst", "fast", 550 + whole, shared_by=brief.path))
    if not is_job:
        markup = mark_up(brief)
        sizes = [surveyor_question(part, markup).tokens for part in parts_of(markup, settings.chunk_tokens)]
        steps.append(step("surveyor", "strong", sum(sizes) // len(sizes), len(sizes), brief.path))
    if settings.analyses(brief.setting):
        parts = math.ceil(whole / settings.chunk_tokens)
        steps += [step(domain, "strong", 1800 + whole // max(parts, 1), parts, brief.path) for domain in PREFIXES]
        steps.append(step("coordinator", "strong", 800 + min(whole, 4000) + parts * 3000))
    if is_job:
        steps.append(step("coordinator", "strong", 800))
        draft = USUAL_ANSWER["writer"]
        writer = Step("writer", "strong", 1400 + evidence + whole + notes, draft)
        checker = step("fact_checker", "strong", 450 + min(evidence, draft) + draft // 2)
        reviewer = step("reviewer", "strong", 700 + whole + guidance + cv)
    else:
        words = [it.words for it in sections_to_write(survey(brief), brief.setting, brief.notes)]
        draft, checks = round(TOKENS_PER_WORD * sum(words)), 1 + sum(words) // WORDS_PER_CLAIM // CLAIMS_PER_REQUEST
        size = 1400 + evidence + min(whole, tokens_for_each(len(words))) + min(whole, MOST_TOKENS) // len(words) + notes
        writer = Step("writer", "strong", size, draft // len(words), min(len(words), settings.request_limit))
        checker = step("fact_checker", "strong", 500 + min(evidence + whole, draft) + draft // checks, checks)
        reviewer = step("reviewer", "strong", 400 + min(whole, MOST_TOKENS) + guidance + draft)
    loop = [writer, checker, reviewer]
    if settings.quality_gate:
        size = (writer.tokens_in + checker.tokens_in + writer.tokens_out) // 2
        loop.append(step("quality_gate", "fast", size, calls=writer.calls + checker.calls))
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
    """In tokens."""
    limit = question.limit
    return round(TOKENS_PER_WORD * (limit.words or (limit.characters or 0) / 6 or WORDS_WITHOUT_A_LIMIT))


def usual_passes(settings: Settings) -> float:
    return _passes(min(settings.rounds, USUAL_ROUNDS), settings)


def ample_passes(settings: Settings) -> float:
    return _passes(settings.rounds, settings)


def _passes(rounds: float, settings: Settings) -> float:
    return rounds * min(settings.write_attempts, ATTEMPTS_A_ROUND)
