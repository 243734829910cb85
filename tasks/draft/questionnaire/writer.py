"""The writer's part in answering a form: what it is asked, and how its answers are read."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from vouched.schemas.questionnaires import FormQuestion
from vouched.tasks.draft.job.manuscript import Manuscript
from vouched.tasks.llm.question import Question, not_once_each, tagged, unknown_ids
from vouched.tasks.verify.claims.proposals import Proposal, kind_for
from vouched.tasks.verify.doubts.kinds import stays_in_role

# A yes would take over every figure and name of its question, where no check sees them.
YES_OR_NO = re.compile(r"(?:yes|no|ja|nein)(?:[,.:;!]| [–—-]|$)\s*", re.IGNORECASE)
BLANK = re.compile(r"\[To supply[^\]]*\]\.?", re.IGNORECASE)
AGAIN = (
    "Your answers are above. Give again, whole, only those that must change. Mend each rejected sentence by citing "
    "the line that was missed or by taking out what the lines do not say, and act on any criticism as far as the "
    "lines allow. Keep every other sentence word for word."
)


class FormAnswer(BaseModel):
    question: str = Field(pattern=r"^Q[0-9]{1,2}$")
    paragraphs: list[Annotated[str, Field(max_length=1900)]] = Field(max_length=12)


class FormAnswers(BaseModel):
    answers: list[FormAnswer] = Field(max_length=60)


@dataclass(frozen=True)
class WrittenAnswer:
    """One answer as the writer wrote it, before any check."""

    paragraphs: tuple[str, ...]

    @property
    def proposals(self) -> tuple[Proposal, ...]:
        """Its sentences are held to the rules for a letter's."""
        found = []
        last_cited: str | None = None
        for number, row in enumerate(Manuscript.parse([], (BLANK.sub("", it) for it in self.paragraphs)).letter):
            for item in row.passages:
                if text := item.text[opening.end() :] if (opening := YES_OR_NO.match(item.text)) else item.text:
                    text = text[0].upper() + text[1:] if opening else text
                    under = last_cited if stays_in_role(text) else None
                    found.append(Proposal("letter", kind_for(text, item.cites), text, item.cites, under, number))
                    last_cited = next((key for key in item.cites if key.startswith("C")), last_cited)
        return tuple(dict.fromkeys(found))

    @property
    def is_partial(self) -> bool:
        """The writer has marked that a part of the question is left for the applicant."""
        return any(map(BLANK.search, self.paragraphs))


Answers = dict[str, WrittenAnswer]
"""By the question's id, such as Q3."""


def writer_question(documents: str, asked: Mapping[str, FormQuestion], earlier: str = "") -> Question[FormAnswers]:
    """`earlier` has the last answers and what was wrong with them."""

    def problems(answer: FormAnswers) -> list[str]:
        answered = [item.question for item in answer.answers]
        return [*unknown_ids(answered, asked), *([] if earlier else not_once_each(answered, asked))]

    parts = [documents, tagged(questions=shown_questions(asked)), *([earlier, AGAIN] if earlier else [])]
    most = {"answers": len(asked)}
    return Question("writer", "strong", __package__, "\n\n".join(parts), FormAnswers, problems, asked, most)


def shown_questions(asked: Mapping[str, FormQuestion]) -> Iterator[str]:
    for key, question in asked.items():
        options = f" Options: {' / '.join(question.options)}" * bool(question.options)
        yield f"{key} {question.text}{options}" + f" (Limit: {question.limit})" * bool(question.limit)
