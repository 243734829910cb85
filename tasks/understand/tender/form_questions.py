"""The questions of a buyer's questionnaires and forms, each with its answer cell and its limit."""

import re
from datetime import datetime

from vouched.schemas.answer_cells import EmptyField
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Document, Line
from vouched.schemas.questionnaires import AnswerLimit, FormQuestion, Questionnaire
from vouched.tasks.understand.posting.answer_limits import is_for_every_answer, limit_in
from vouched.tasks.understand.tender.obligations import Duty
from vouched.tasks.understand.tender.statements import Statement

LONGEST_LABEL = 4
"""In words."""
ASKS_FOR_A_PRICE = re.compile(
    r"\b(?:prices?|pricing|quotation|(?:day|daily|hourly|unit) rates?"
    r"|(?:your|total|annual|monthly) (?:fee|cost|charge)s?|how much (?:\w+ ){1,4}(?:charge|cost))\b",
    re.IGNORECASE,
)


def buyers_questionnaire(documents: list[Document], path: str, saved_at: datetime | None) -> Questionnaire | None:
    """All of a tender's forms as one. None if it has no empty answer cell."""
    questions: list[FormQuestion] = []
    for document in (document for document in documents if document.fields):
        general = (limit_in(line.text) for line in document.lines if _limits_every_answer(line, document))
        shared = next(filter(None, general), AnswerLimit())
        questions += (_question(field, shared) for field in document.fields)
    return Questionnaire(path=path, questions=tuple(questions), saved_at=saved_at) if questions else None


def with_form_questions(duties: dict[str, Duty], statements: list[Statement], brief: Brief) -> dict[str, Duty]:
    """Each question is something to submit. It is answered in its form, and not in the text of the response."""
    questions = brief.questionnaire.questions if brief.questionnaire else ()
    asked = {(question.cell.document, question.cell.line) for question in questions if question.cell}
    keys = {item.key for item in statements if (item.line.document, item.text) in asked}
    forms = {document for document, _ in asked}
    headers = {item.key for item in statements if item.line.document in forms and _is_a_header(item)}
    others = {key: duty for key, duty in duties.items() if key not in headers}
    return others | {key: "submit" for key in keys if duties.get(key) != "eligibility"}


def _is_a_header(item: Statement) -> bool:
    return item.text == item.columns and all(len(cell.split()) <= LONGEST_LABEL for cell in item.text.split(" | "))


def _limits_every_answer(line: Line, document: Document) -> bool:
    is_general = line.kind != "row" and is_for_every_answer(line.text)
    return is_general and not any(line.text in text for field in document.fields for text in field.asks)


def _question(field: EmptyField, shared: AnswerLimit) -> FormQuestion:
    text, cell = " ".join(field.asks), field.cell
    if cell.wants in ("text", "value") and ASKS_FOR_A_PRICE.search(field.asks[0]):
        cell = cell.having(wants="price")
    limit = next(filter(None, map(limit_in, (text, *field.limits))), shared)
    if field.most_characters:
        limit = limit.having(characters=min(field.most_characters, limit.characters or field.most_characters))
    return FormQuestion(
        text=f"{text} ({field.column})" if field.column else text,
        limit=limit if cell.wants == "text" else AnswerLimit(),
        options=field.options,
        cell=cell,
    )
