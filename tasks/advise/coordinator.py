"""The coordinator agent: sums an application's findings up as a few things to know before sending."""

from typing import Annotated

from pydantic import BaseModel, Field

from vouched.schemas.findings import Advice, Concern
from vouched.schemas.results import Application
from vouched.tasks.advise.privacy import for_applicant
from vouched.tasks.llm.question import Question, Sentence, tagged, unknown_ids
from vouched.tasks.text.cleaning import clean
from vouched.tasks.text.quantities import quantities
from vouched.tasks.text.sentences import sentences

MOST_MET_SHOWN = 8
SHOWN_WITH_EVIDENCE = 4


class RaisedConcern(BaseModel):
    text: Sentence
    findings: list[Annotated[str, Field(pattern=r"^[A-Z]+-[0-9]+$")]] = Field(max_length=8)


class Counsel(BaseModel):
    assessment: str = Field(max_length=1200)
    concerns: list[RaisedConcern] = Field(max_length=6)
    next_steps: list[Sentence] = Field(max_length=6)


def coordinator_question(application: Application) -> Question[Counsel]:
    application = for_applicant(application)
    known = {finding.finding_id for finding in application.findings}

    def problems(answer: Counsel) -> list[str]:
        return unknown_ids((cited for concern in answer.concerns for cited in concern.findings), known)

    return Question(
        "coordinator",
        "strong",
        __package__,
        _prompt(application),
        Counsel,
        problems,
        known,
        {"concerns": 4, "next_steps": 4},
    )


def to_advice(application: Application, answer: Counsel) -> Advice:
    """Leaves out a concern that rests on no finding, and any sentence with a figure that the model was not given."""
    application = for_applicant(application)
    known = {finding.finding_id for finding in application.findings}
    given = {quantity.value for quantity in quantities(_prompt(application))}

    def grounded(text: str) -> str:
        kept = (part for part in sentences(clean(text)) if {q.value for q in quantities(part)} <= given)
        return " ".join(kept)

    return Advice(
        assessment=grounded(answer.assessment),
        concerns=tuple(
            Concern(text=text, findings=tuple(concern.findings))
            for concern in answer.concerns
            if concern.findings and known.issuperset(concern.findings) and (text := grounded(concern.text))
        ),
        next_steps=tuple(filter(None, map(grounded, answer.next_steps))),
    )


def _prompt(application: Application) -> str:
    fit = (
        "not scored"
        if application.score is None
        else f"{application.verdict or 'unsure'}, {int(application.score)} of 100"
    )
    met = [match for match in application.requirements if match.status == "met"]
    return tagged(
        application=[
            " at ".join(filter(None, [application.title, application.organisation])),
            f"Fit: {fit}. Requirements met: {len(met)} of {len(application.requirements)}.",
            f"The reviewer gave the draft {application.review_score} of 100.",
        ],
        requirements_met=(
            match.text + "".join(f" CV: {quote.text}" for quote in match.evidence[:1] if number < SHOWN_WITH_EVIDENCE)
            for number, match in enumerate(met[:MOST_MET_SHOWN])
        ),
        findings=(
            " ".join([finding.finding_id, f"({finding.severity})", finding.summary])
            + "".join(f" CV: {quote.text}" for quote in finding.evidence[1:2])
            for finding in application.findings
        ),
    )
