"""Find the applicant's answers to the report's questions, in their `sources/`."""

import re

from vouched.schemas.applicants import Answer
from vouched.schemas.documents import Lines

QUESTION = "Can you show this?"
YES_OR_NO = re.compile(
    r"(?:^|(?<=[:.?–—-] )|(?<=\?))\s*(?:(yes|ja)\b(?!.*\b(?:but|though|aber)\b)"
    r"|(?:no|nein)(?=[,!:;]|\.(?! ?\d)|\s[–—-]|\s+I\b|$)|I (?:do not|don['’]t)(?= have| hold|\.))",
    re.IGNORECASE,
)
LONGEST_QUESTION = 6


def question_key(requirement: str) -> str:
    return " ".join(re.findall(r"[\w+#]+", requirement.lower())).removesuffix(" answer")


def without_questions(sources: Lines) -> tuple[Lines, tuple[Answer, ...]]:
    """A question's words are not the applicant's, so they are no evidence. A yes or a no to one is kept apart."""
    answers, questions = [], {index for index, line in enumerate(sources) if line.text.endswith("?")}
    for start in (index for index, line in enumerate(sources) if QUESTION in line.text):
        asked = ""
        for index, line in enumerate(sources[start : start + LONGEST_QUESTION], start):
            if index > start and QUESTION in line.text:
                break
            text = line.text.rpartition(QUESTION)[2]
            if reply := YES_OR_NO.search(text):
                key = question_key(f"{asked} {text[: reply.start()]}")
                lines = tuple(item.quote() for item in sources[start : index + 1] if item.text != QUESTION)
                answers.append(Answer(question=key, is_yes=bool(reply[1]), lines=lines))
                questions.update(range(start, index + bool(question_key(text[: reply.start()]) not in ("", "answer"))))
                break
            # Without a yes or a no, what follows the requirement's first sentence is the answer.
            if not asked.strip():
                questions.add(index)
            asked += f" {text}"
    return tuple(line for index, line in enumerate(sources) if index not in questions), tuple(answers)
