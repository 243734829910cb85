"""A small question for tests of the gateway."""

from pydantic import BaseModel

from vouched.tasks.llm.question import Question, tagged

GOOD = {"score": 80}


class Score(BaseModel):
    score: int


def question(letter, brief="A short brief.", answer_type=Score):
    prompt = tagged(brief=[brief], letter=[str(letter)])
    return Question(
        "reviewer", "strong", "vouched.tasks.draft.review", prompt, answer_type, lambda _: [], shared_up_to=("brief",)
    )
