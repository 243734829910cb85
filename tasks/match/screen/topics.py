"""What a requirement is about, whatever its words, so that one answer settles it for every posting."""

import re
from functools import lru_cache
from typing import NamedTuple

from vouched.schemas.applicants import Answer
from vouched.schemas.matches import Status
from vouched.tasks.match.screen.eligibility import clearance_level, countries_in
from vouched.tasks.match.screen.outcome import Proof
from vouched.tasks.match.screen.phrases import phrase_of
from vouched.tasks.text.lists import label_of
from vouched.tasks.text.quantities import figures, plain_digits
from vouched.tasks.understand.cv.answers import question_key
from vouched.tasks.understand.posting.conditions import Conditions, ways_to_meet

STATUS_OF: dict[str, Status] = {"yes": "met", "no": "missing", "partly": "partial", "own words": "unclear"}
YOU_ANSWERED = "You have answered this."
NOT_WEIGHED = "You have answered this. Code cannot weigh your words, but a model can."


class Topic(NamedTuple):
    """A requirement without its wording."""

    subject: object
    """Equal for two requirements that ask for the same thing."""
    amount: float
    """How much of it: the years, or another figure."""


@lru_cache(maxsize=50_000)
def topic_of(requirement: str) -> Topic:
    ways = ways_to_meet(requirement)
    kind = label_of("eligibility", requirement)
    if kind == "clearance" and not any(way.can_be_got_later for way in ways):
        return Topic(kind, clearance_level(requirement))
    if kind in ("citizen", "right to work"):
        return Topic((kind, countries_in(requirement)), "sponsor" in requirement.lower())
    if not all(way.choices or way.degree or way.soft for way in ways):
        return Topic(question_key(requirement), 0)
    numbers = [figure.value for figure in figures(plain_digits(requirement)) if not isinstance(figure.value, str)]
    years = max((way.years for way in ways), default=0)
    return Topic(frozenset(map(_subject, ways)), years or float(max(numbers, default=0)))


def answered(requirement: str, answers: tuple[Answer, ...]) -> Proof | None:
    """A yes holds for as much or less of the thing, and a no for as much or more. The last answer counts."""
    for answer in reversed(answers):
        if not answer.reply.text:
            # In a list item, an answer on the next line is read as part of the question.
            if (reply := _after(requirement, answer.question)) and len(reply.split()) > 2:
                return Proof("unclear", (answer.reply.having(text=f"{requirement}: {reply}"),), NOT_WEIGHED)
            continue
        asked, about = topic_of(requirement), topic_of(answer.question)
        if question_key(requirement) == question_key(answer.question):
            about = asked
        if asked.subject != about.subject or (answer.says == "yes" and asked.amount > about.amount):
            continue
        status = "unclear" if answer.says != "yes" and asked.amount < about.amount else STATUS_OF[answer.says]
        quote = answer.reply.having(text=f"{answer.question.rstrip('.')}: {answer.reply.text}")
        return Proof(status, (quote,), NOT_WEIGHED if status == "unclear" else YOU_ANSWERED)
    return None


def _subject(way: Conditions) -> object:
    choices = frozenset(
        frozenset(
            item.terms if way.is_credential else phrase_of(item).keys | set(phrase_of(item).pairs) for item in choice
        )
        for choice in way.choices
    )
    return choices, way.degree, frozenset(way.subjects), way.places, way.soft


def _after(requirement: str, text: str) -> str:
    rest = text.removeprefix(requirement)
    return rest.strip() if rest != text and re.match(r"\s+[A-Z]", rest) else ""
