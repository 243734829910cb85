"""The matcher agent: checks code's decisions on the knockouts and musts, and decides what code could not."""

from datetime import date

from pydantic import BaseModel, Field

from vouched.schemas.applicants import Applicant
from vouched.schemas.matches import Match, Status
from vouched.tasks.llm.excerpts import narrowed_evidence
from vouched.tasks.llm.question import CvId, Phrase, Question, not_once_each, numbered, tagged, unknown_ids
from vouched.tasks.match.screen.decide import CREDIT, CREDIT_UNREAD
from vouched.tasks.match.screen.topics import NOT_WEIGHED, YOU_ANSWERED
from vouched.tasks.text.standing import split_by_reservation
from vouched.tasks.text.words import terms

MOST_JUDGED = 60


class Judgement(BaseModel):
    requirement: str = Field(pattern=r"^R[0-9]{1,3}$")
    status: Status
    lines: list[CvId] = Field(max_length=5)
    reason: Phrase = ""


class Judgements(BaseModel):
    judgements: list[Judgement] = Field(max_length=MOST_JUDGED)


def to_judge(matches: tuple[Match, ...]) -> dict[str, Match]:
    """All but those settled by a yes or a no, and the optional ones that are met or are personal qualities."""
    open_ = [
        match
        for match in matches
        if match.reason != YOU_ANSWERED and not (match.priority == "nice" and (match.status == "met" or match.is_trait))
    ]
    kept = sorted(open_, key=lambda match: (match.priority != "knockout", match.priority == "nice"))[:MOST_JUDGED]
    return {f"R{number}": match for number, match in enumerate((it for it in open_ if it in kept), start=1)}


def matcher_question(
    applicant: Applicant, matches: tuple[Match, ...], today: date, source_tokens: int
) -> Question[Judgements]:
    asked = to_judge(matches)
    evidence = narrowed_evidence(applicant, (match.text for match in asked.values()), source_tokens)

    def problems(answer: Judgements) -> list[str]:
        return [
            *not_once_each([item.requirement for item in answer.judgements], asked),
            *unknown_ids((line for item in answer.judgements for line in item.lines), evidence),
        ]

    prompt = tagged(
        applicant=numbered(evidence),
        requirements=(f"{key} {match.text}{_known_of(match)}" for key, match in asked.items()),
        current_year=[str(today.year)],
    )
    return Question(
        "matcher",
        "fast",
        __package__,
        prompt,
        Judgements,
        problems,
        [*asked, *evidence],
        {"judgements": len(asked), "lines": 3},
        shared_up_to=("applicant",),
    )


def apply_judgements(applicant: Applicant, matches: tuple[Match, ...], answer: Judgements) -> tuple[Match, ...]:
    judged = {}
    for key, match in to_judge(matches).items():
        answers = [item for item in answer.judgements if item.requirement == key]
        if len(answers) == 1:
            judged[match] = _judged(match, answers[0], applicant)
    return tuple(judged.get(match, match) for match in matches)


def _known_of(match: Match) -> str:
    if match.reason == NOT_WEIGHED:
        return f" [asked and answered: {match.evidence[0].text}]"
    return "" if match.status == "unclear" else f" [{match.status}]"


def _judged(match: Match, judgement: Judgement, applicant: Applicant) -> Match:
    evidence = applicant.evidence
    if any(line not in evidence for line in judgement.lines):
        return match
    # The applicant's answer stood beside the requirement, so it needs no id.
    answer = match.evidence if match.reason == NOT_WEIGHED else ()
    quotes = (*answer, *(evidence[line].quote() for line in dict.fromkeys(judgement.lines)))
    status, reason = judgement.status, judgement.reason.strip()
    if match.priority == "knockout":
        # The model is not shown the contact details, where a CV may state its writer's right to work.
        shown = {line.quote() for line in evidence.values()}
        is_decided_elsewhere = match.status == "missing" or not (answer or shown.issuperset(match.evidence))
        has_more_than_titles = answer or any(applicant.part(line) != "entry" for line in judgement.lines)
        if is_decided_elsewhere and (status == "unclear" or not has_more_than_titles):
            return match
        if status == "missing" and not quotes:  # Only a cited line can rule an applicant out.
            status = "unclear"
    if status in ("met", "partial") and not quotes:
        return match
    if status == "met" and not answer and all(_is_reserved(quote.text, match) for quote in quotes):
        if match.priority == "knockout" and match.status == "missing":
            return match
        status, reason = "partial", "The CV mentions it only with a reservation."
    is_same = status == match.status
    return match.having(
        status=status,
        evidence=quotes or (match.evidence if status == "unclear" else ()),
        decided_by="code" if is_same and status == "met" else "matcher",
        reason=(reason if status != "met" else "") or (match.reason if is_same and not answer else ""),
        lacks=match.lacks if status in ("missing", "partial") else (),
        credit=match.credit if is_same else CREDIT.get(status, CREDIT_UNREAD),
    )


def _is_reserved(text: str, match: Match) -> bool:
    claimed, reserved = split_by_reservation(text)
    return not claimed or bool(terms(reserved) & (terms(match.text) - terms(claimed)))
