"""Find the applicant's answers to the report's questions, in their `sources/`."""

import re
from functools import lru_cache
from typing import Literal

from vouched.schemas.applicants import Answer
from vouched.schemas.documents import Line, Lines
from vouched.tasks.text.sentences import sentences

QUESTION = "Do you meet this requirement:"
EARLIER_QUESTION = "Can you show this?"
"""How a question began up to 0.3.0. The requirement followed it, with no quotation marks."""
OPENING = re.compile(rf"{QUESTION}|{re.escape(EARLIER_QUESTION)}")
# A word processor or a keyboard may change the quotation marks.
QUOTED = re.compile(rf"{QUESTION}\s*[“\"„«'‘](?P<requirement>.+?)[”\"“»'’]\?(?P<reply>.*)")
CONCESSION = re.compile(
    r"\b(?:may|will|can|would|is|are) (?:also |still )?(?:be )?(?:considered|encouraged to apply)\b\W*$"
)
YES = re.compile(r"(?:yes|yep|ja)\b\W*", re.IGNORECASE)
NO = re.compile(
    r"(?:no|nope|nein|none|never|not (?:really|yet|at all))(?=[,!:;]|\.(?! ?\d)|\s[–—-]|\s+I\b|$)"
    r"|(?:I (?:do not|don['’]t|have not|haven['’]t|have no|(?:have )?never)|I['’]ve never|no experience)\b",
    re.IGNORECASE,
)
PARTLY = re.compile(r"(?:only )?(?:a little|a bit|somewhat|partly|sort of|kind of|some(?=[,.]|$))", re.IGNORECASE)
RESERVATION = re.compile(r"\b(?:but|(?:al)?though|however|except|aber)\b", re.IGNORECASE)
# A long question and the line under it are read as one line, so a capital may be all that marks the reply.
BEFORE_A_REPLY = re.compile(r"(?:[:?]|\s[–—-])\s*|(?<=[a-z)]) (?=[A-Z])")
STATEMENT = re.compile(r"(?<=[a-z)]{3} )(?:(?:I|We|My|Our)\b\S*|(?:At|In|For|From)\b.* (?:I|we|my)) [a-z]+ \w")
LABEL = re.compile(r"^(?:answer|a):\s*", re.IGNORECASE)
SHORTEST_STATEMENT = 5

Says = Literal["yes", "no", "partly", "own words"]


@lru_cache(maxsize=50_000)
def as_question(requirement: str) -> str:
    """It quotes the requirement as one sentence, so any grammar fits, and what follows it in a file is the answer."""
    text = "; ".join(sentence.rstrip(".!?;: ") for sentence in sentences(requirement))
    return f"{QUESTION} “{text.replace('?', '')}”?"  # A question mark of its own could close the question early.


@lru_cache(maxsize=50_000)
def can_be_asked(requirement: str) -> bool:
    """A remark on who else may be considered asks nothing of the applicant, so no yes or no could settle it."""
    return not CONCESSION.search(re.split(r"[;,(]|\bbut\b", sentences(requirement)[0])[0])


def question_key(text: str) -> str:
    return " ".join(re.findall(r"[\w+#]+", text.lower()))


def without_questions(sources: Lines) -> tuple[Lines, tuple[Answer, ...]]:
    """A question's words are not the applicant's, so they are no evidence. Of an answer, only the sentences that can
    stand by themselves are, and each carries its question."""
    evidence: list[Line] = []
    answers = []
    paragraphs = _paragraphs(sources)
    while paragraphs:
        paragraph = paragraphs.pop(0)
        start = next((index for index, line in enumerate(paragraph) if OPENING.search(line.text)), len(paragraph))
        evidence += [line for line in paragraph[:start] if not line.text.endswith("?")]
        if asking := paragraph[start:]:
            question, reply = _question_and_reply(asking, paragraphs)
            text = " ".join(line.text for line in reply if not line.is_flagged)
            says = what_it_says(text)
            answers.append(Answer(question=question, says=says, reply=asking[0].quote().having(text=text)))
            if says in ("yes", "own words"):
                evidence += [line.having(question=question) for line in map(_statement, reply) if line]
    return tuple(evidence), tuple(answers)


def questions_among(sources: Lines, evidence: Lines) -> tuple[tuple[int, Line], ...]:
    """The questions that were taken out of the sources, each with the index of the evidence that follows it."""
    indexes = {id(line): index for index, line in enumerate(evidence)}
    found, following = [], 0
    for line in sources:
        following = indexes.get(id(line), following - 1) + 1
        if line.text.endswith("?") and id(line) not in indexes:
            found.append((following, line))
    return tuple(found)


def _paragraphs(sources: Lines) -> list[list[Line]]:
    """Each question begins a paragraph."""
    paragraphs: list[list[Line]] = []
    for line in sources:
        if line.continues and paragraphs and not OPENING.search(line.text):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _question_and_reply(asking: list[Line], later: list[list[Line]]) -> tuple[str, list[Line]]:
    """The reply is on the question's line, or else is the next paragraph, which is then taken from `later`."""

    def next_paragraph() -> list[Line]:
        first = later[0][0] if later else None
        if not first or OPENING.search(first.text) or first.kind == "heading" or first.document != asking[0].document:
            return []
        return [line.having(text=LABEL.sub("", line.text)) for line in later[0]]

    if quoted := QUOTED.search(asking[0].text):
        on_its_line = [asking[0].having(text=text) for text in sentences(quoted["reply"].strip(" :–—-")) if text]
        if reply := [*on_its_line, *asking[1:]]:
            return quoted["requirement"], [line.having(text=LABEL.sub("", line.text)) for line in reply]
        reply = next_paragraph()
        del later[: bool(reply)]
        return quoted["requirement"], reply
    texts = (line.having(text=OPENING.split(line.text)[-1].strip()) for line in asking)
    parts = [line.having(text=text) for line in texts for text in sentences(line.text) if text]
    if not parts and (parts := next_paragraph()):
        later.pop(0)
    for index, part in enumerate(parts):
        starts = [0] * bool(index) + [found.end() for found in BEFORE_A_REPLY.finditer(part.text)]
        starts = [at for at in starts if _is_short_reply(part.text[at:])]
        if starts := starts or [found.start() for found in STATEMENT.finditer(part.text) if not index]:
            start = starts[0]
            question = " ".join([*(line.text for line in parts[:index]), part.text[:start]])
            question = re.sub(r"(?i)(?:\banswer)?[\s:–—-]*$", "", question).strip()
            return question, [part.having(text=part.text[start:]), *parts[index + 1 :]]
    following = next_paragraph()
    if parts[1:] and not (following and _is_short_reply(following[0].text)):
        return parts[0].text, parts[1:]
    del later[: bool(following)]
    return " ".join(line.text for line in parts), following


def _is_short_reply(text: str) -> bool:
    return any(opening.match(text) for opening in (YES, NO, PARTLY))


def what_it_says(reply: str) -> Says:
    if YES.match(reply):
        return "own words" if RESERVATION.search(reply) else "yes"
    if NO.match(reply):
        return "no"
    return "partly" if PARTLY.match(reply) else "own words"


def _statement(line: Line) -> Line | None:
    text = line.text[yes.end() :] if (yes := YES.match(line.text)) else line.text
    is_statement = len(text.split()) >= SHORTEST_STATEMENT and not text[0].islower() and not text.endswith("?")
    return line.having(text=text) if is_statement and not line.is_flagged else None
