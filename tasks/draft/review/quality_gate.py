"""The quality gate agent: a second opinion on another agent's answer. It advises, and decides nothing."""

from dataclasses import replace

from pydantic import BaseModel, Field

from vouched.tasks.llm.question import A, Question, Sentence, tagged
from vouched.tasks.text.cleaning import clean


class Rating(BaseModel):
    score: int = Field(ge=0, le=10)
    improvements: list[Sentence] = Field(max_length=6)


def gate_question(question: Question[A], answer: A) -> Question[Rating]:
    prompt = "\n\n".join(
        [tagged(task=[question.instructions]), question.prompt, tagged(answer=[answer.model_dump_json()])]
    )
    return Question("quality_gate", "fast", __package__, prompt, Rating, lambda _: [], most={"improvements": 4})


def asked_again(question: Question[A], answer: A, rating: Rating) -> Question[A]:
    advice = [f"A second reader scored it {rating.score} of 10. Answer again.", *map(clean, rating.improvements)]
    return replace(
        question, prompt=f"{question.prompt}\n\n{tagged(your_answer=[answer.model_dump_json()], advice=advice)}"
    )
