"""Find the applicant's answers to the report's questions, in their `sources/`."""

import re
from functools import lru_cache
from typing import Literal

from vouched.schemas.applicants import Answer
from vouched.schemas.documents import Line, Lines
from vouched.tasks.text.sentences import sentences

QUESTION = "Can you show this?"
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
    """The requirement is made one sentence, so that whatever follows it in a file is the answer."""
    *earlier, last = sentences(requirement)
    return f"{QUESTION} {'; '.join([*(sentence.rstrip('.!?') for sentence in earlier), last])}"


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
        start = next((index for index, line in enumerate(paragraph) if QUESTION in line.text), len(paragraph))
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
        if line.continues and paragraphs and QUESTION not in line.text:
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _question_and_reply(asking: list[Line], later: list[list[Line]]) -> tuple[str, list[Line]]:
    """The reply is on the question's line, or else is the next paragraph, which is then taken from `later`."""

    def next_paragraph() -> list[Line]:
        first = later[0][0] if later else None
        if not first or QUESTION in first.text or first.kind == "heading" or first.document != asking[0].document:
            return []
        return [line.having(text=LABEL.sub("", line.text)) for line in later[0]]

    texts = (line.having(text=line.text.rpartition(QUESTION)[2].strip()) for line in asking)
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
