"""The matcher agent: decides the requirements that code could not."""

from datetime import date

from pydantic import BaseModel, Field

from vouched.schemas.applicants import Applicant
from vouched.schemas.matches import Match, Status
from vouched.tasks.llm.excerpts import narrowed_evidence
from vouched.tasks.llm.question import CvId, Question, not_once_each, numbered, tagged, unknown_ids
from vouched.tasks.match.screen.decide import CREDIT
from vouched.tasks.match.screen.proofs import ANSWERED
from vouched.tasks.text.standing import split_by_reservation
from vouched.tasks.text.words import terms


class Judgement(BaseModel):
    requirement: str = Field(pattern=r"^R[0-9]{1,3}$")
    status: Status
    lines: list[CvId] = Field(max_length=5)


class Judgements(BaseModel):
    judgements: list[Judgement] = Field(max_length=60)


def undecided(matches: tuple[Match, ...]) -> dict[str, Match]:
    """Code proves presence. It cannot prove that a CV does not say the same thing in other words."""
    open_ = (match for match in matches if match.status != "met" and match.reason != ANSWERED)
    return {f"R{number}": match for number, match in enumerate(open_, start=1)}


def matcher_question(
    applicant: Applicant, matches: tuple[Match, ...], today: date, source_tokens: int
) -> Question[Judgements]:
    asked = undecided(matches)
    evidence = narrowed_evidence(applicant, (match.text for match in asked.values()), source_tokens)

    def problems(answer: Judgements) -> list[str]:
        return [
            *not_once_each([item.requirement for item in answer.judgements], asked),
            *unknown_ids((line for item in answer.judgements for line in item.lines), evidence),
        ]

    prompt = tagged(
        applicant=numbered(evidence),
        requirements=(f"{key} {match.text}" for key, match in asked.items()),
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
    for key, match in undecided(matches).items():
        answers = [item for item in answer.judgements if item.requirement == key]
        if len(answers) == 1:
            judged[match] = _judged(match, answers[0], applicant)
    return tuple(judged.get(match, match) for match in matches)


def _judged(match: Match, judgement: Judgement, applicant: Applicant) -> Match:
    evidence = applicant.evidence
    if judgement.status == "unclear" or any(line not in evidence for line in judgement.lines):
        return match
    lines = [evidence[line] for line in dict.fromkeys(judgement.lines)]
    status = judgement.status
    # Only a cited line can meet a requirement, and only a cited line can rule an applicant out.
    if not lines and (status != "missing" or match.priority == "knockout"):
        return match
    if status == "met" and all(_is_reserved(line.text, match) for line in lines):
        status = "partial"
    if status != "missing" and match.priority == "knockout" and match.status == "missing":
        return match
    quotes = tuple(line.quote() for line in lines)
    reason = match.reason if status == match.status else ""
    return match.having(status=status, evidence=quotes, decided_by="matcher", reason=reason, credit=CREDIT[status])


def _is_reserved(text: str, match: Match) -> bool:
    claimed, reserved = split_by_reservation(text)
    return not claimed or bool(terms(reserved) & (terms(match.text) - terms(claimed)))
