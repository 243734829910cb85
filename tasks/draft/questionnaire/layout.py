"""Lay the questions and their answers out as a document."""

from collections.abc import Iterable, Iterator

from vouched.schemas.answer_cells import AnswerCell
from vouched.schemas.drafts import Block, Draft
from vouched.schemas.questionnaires import FormQuestion
from vouched.tasks.draft.questionnaire.personal import topic_of
from vouched.tasks.understand.posting.answer_limits import limit_in
from vouched.tasks.verify.bids.placeholders import to_supply

TITLE, BUYERS_TITLE = "Application form", "Questionnaire"


def answers_draft(title: str, answers: Iterable[tuple[FormQuestion, list[Block]]]) -> Draft:
    blocks: list[Block] = []
    cells: list[AnswerCell] = []
    for question, answer in answers:
        blocks += [*_heading(question), *answer]
        cells += filter(None, [question.cell])
    heading = Block(kind="title", fixed=f"{BUYERS_TITLE if cells else TITLE}: {title}")
    return Draft(document="form_answers", blocks=(heading, *blocks), answer_cells=tuple(cells))


def blank(what: str) -> Block:
    return Block(kind="paragraph", claims=(to_supply(what),))


def choice(question: FormQuestion) -> list[Block]:
    """Vouched ticks no box, since no check can bear out a tick."""
    options = " / ".join(question.options).replace("[", "(").replace("]", ")")
    return [blank(f"your choice of {options}")] if options else []


def _heading(question: FormQuestion) -> Iterator[Block]:
    is_unsaid = question.limit and not limit_in(question.text) and not (question.options or topic_of(question))
    yield Block(kind="subheading", fixed=f"{question.text} (at most {question.limit})" if is_unsaid else question.text)
