"""Find the answer that a bidder has already approved for a question, in its profile or its sources."""

import re
from collections.abc import Iterator
from itertools import takewhile

from vouched.schemas.applicants import Applicant, cv_id
from vouched.schemas.documents import Line
from vouched.tasks.text.words import content_words
from vouched.tasks.understand.cv.contact import PHONE
from vouched.tasks.understand.posting.answer_limits import limit_in
from vouched.tasks.understand.posting.questionnaire import NUMBER

Answer = dict[str, Line]
"""Its lines by id, each without the question or label that it may begin with."""
LABEL_AND_VALUE = re.compile(r"(?:\w{1,3}[\d.]* \| )?(?P<label>[^|]+?)(?: \| |: )(?P<value>[^|]+)")
ROLE = re.compile(r"^(?:Q|A|Question|Answer) ?\d*[:.] ")
POLITE_OPENING = re.compile(r"(?i)^(?:please )?(?:briefly )?(?:describe|explain|outline|state|give|provide|list)\b")


class AnswerLibrary:
    """The bidder's lines that stand under a question or a heading, or after a label, by what those ask."""

    def __init__(self, applicant: Applicant) -> None:
        everything = (*(item.line for item in applicant.cv), *applicant.sources)
        lines = [(cv_id(index), line) for index, line in enumerate(everything)]
        for index, line in reversed(applicant.questions_in_sources):
            lines.insert(len(applicant.cv) + index, ("", line))
        self._answers: dict[frozenset[str], list[Answer]] = {}
        for question, answer in _questions_and_answers(lines, first_source=len(applicant.cv)):
            if answer and not any(line.is_flagged for line in answer.values()):
                self._answers.setdefault(_subject(question), []).append(answer)

    def answer_to(self, question: str) -> Answer:
        """Empty unless the library has the same question, in all the words that count, with just one answer."""
        found = self._answers.get(subject, []) if (subject := _subject(question)) else []
        return found[0] if len({tuple(line.text for line in answer.values()) for answer in found}) == 1 else {}


def _questions_and_answers(lines: list[tuple[str, Line]], first_source: int) -> Iterator[tuple[str, Answer]]:
    for at, (key, line) in enumerate(lines):
        is_labelled = key and line.kind != "heading" and not ROLE.match(line.text)
        if is_labelled and (found := LABEL_AND_VALUE.fullmatch(line.text)):
            if at >= first_source and ("@" in found["value"] or PHONE.search(found["value"])):
                continue  # Outside the profile, an email address or a phone number may be a client's.
            rest = takewhile(lambda item: item[0] and item[1].continues, lines[at + 1 :])
            yield found["label"], {key: line.having(text=found["value"], kind="text"), **dict(rest)}
        # A heading of one word, such as "Staff", is too little to take its section for an answer.
        elif at >= first_source and _opens_an_answer(line) and len(_subject(line.text)) > 1:
            yield line.text, dict(_under(line, lines[at + 1 :]))


def _under(question: Line, later: list[tuple[str, Line]]) -> Iterator[tuple[str, Line]]:
    for key, line in later:
        is_another = not key or line.question or line.kind == "row" or _opens_an_answer(line)
        if is_another or line.document != question.document:
            return
        yield key, line.having(text=ROLE.sub("", line.text))


def _opens_an_answer(line: Line) -> bool:
    text = ROLE.sub("", line.text)
    text = text[number.end() :] if (number := NUMBER.match(text)) else text
    is_an_order = line.kind != "bullet" and POLITE_OPENING.match(text)
    return line.kind == "heading" or (not line.continues and bool(text.endswith("?") or is_an_order))


def _subject(question: str) -> frozenset[str]:
    text = re.sub(r"\([^()]*\)", lambda found: "" if limit_in(found[0]) else found[0], ROLE.sub("", question))
    text = POLITE_OPENING.sub("", text[number.end() :] if (number := NUMBER.match(text)) else text)
    return frozenset([*content_words(text), *re.findall(r"\d+|\b(?:not|no|never|without)\b", text.lower())])
