"""The questions of a job's application form, which users paste into `form.md`, or of a buyer's questionnaire."""

from datetime import datetime

from vouched.schemas.answer_cells import AnswerCell
from vouched.schemas.base import FrozenModel
from vouched.schemas.documents import DocumentWarning


class AnswerLimit(FrozenModel):
    """The most that an answer may have."""

    words: int | None = None
    characters: int | None = None
    """Spaces count."""

    def __bool__(self) -> bool:
        return bool(self.words or self.characters)

    def __str__(self) -> str:
        return " and ".join(f"{most:,} {unit}" for unit, most in self if most)

    def allows(self, answer: str) -> bool:
        """A browser sends a line break as two characters."""
        has_too_many_words = self.words and len(answer.split()) > self.words
        return not (has_too_many_words or (self.characters and len(answer) + answer.count("\n") > self.characters))


class FormQuestion(FrozenModel):
    """One question, with any guidance that follows it."""

    text: str
    limit: AnswerLimit = AnswerLimit()
    options: tuple[str, ...] = ()
    """To tick or choose from."""
    cell: AnswerCell | None = None
    """Where its answer goes, if it is in a buyer's spreadsheet or Word form."""


class Questionnaire(FrozenModel):
    """A posting's `form.md` as it was read, or the questions of all the forms in a tender."""

    path: str
    questions: tuple[FormQuestion, ...] = ()
    warnings: tuple[DocumentWarning, ...] = ()
    error: str | None = None
    """Why it gives no questions. The CV and the letter are written all the same."""
    saved_at: datetime | None = None
