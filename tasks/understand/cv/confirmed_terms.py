"""A posting's term, offered to the applicant as a name for their own work, and their yes or no under `sources/`."""

import re

from vouched.schemas.applicants import Answer
from vouched.schemas.documents import Line, Lines
from vouched.tasks.understand.cv.answers import question_key, what_it_says

# A word processor or a keyboard may change the quotation marks, and a copy from the report may bring the finding's id.
TERM_QUESTION = re.compile(
    r"\bDoes [“\"„'‘](?P<term>.+?)[”\"“'’] describe your [“\"„'‘](?P<work>.+)[”\"“'’]\?(?: ASK-\d+)?(?P<reply>.*)",
    re.IGNORECASE,
)
OPENING_WORDS = 7


def term_question(term: str, line: str) -> str:
    """It quotes only the line's opening, and no figure, so that the answer is no second source for the line's facts."""
    words = ["…" if re.search(r"\d", word) else word.strip('.!?;:“”"') for word in line.split()]
    opening = " ".join([*words[:OPENING_WORDS], *"…" * (len(words) > OPENING_WORDS)])
    return f"Does “{term}” describe your “{re.sub('(?:… )+…', '…', opening)}”?"


def with_confirmed_terms(sources: Lines) -> tuple[Lines, tuple[Answer, ...]]:
    """A question with a yes becomes one line of evidence. With a no, or no answer yet, it is none."""
    lines: list[Line] = []
    answers, is_reply = [], False
    for line, following in zip(sources, [*sources[1:], None], strict=False):
        asked = TERM_QUESTION.search(line.text)
        if asked:
            is_below = not asked["reply"].strip() and following is not None and not TERM_QUESTION.search(following.text)
            said = (following.text if following and is_below else asked["reply"]).strip()
            says = what_it_says(re.sub(r"(?i)^\W*(?:answer:\s*)?", "", said))
            if reply := says in ("yes", "no"):
                # A no is about one line, so it gives no reply that would settle a requirement.
                quote = line.quote().having(text=said if says == "yes" else "")
                answers.append(Answer(question=asked["term"], says=says, reply=quote))
            if says == "yes":
                lines.append(line.having(text=f"“{asked['term']}” describes my “{asked['work']}”.", continues=False))
            is_reply = is_below and reply and len(question_key(said).split()) <= 2
        elif is_reply:
            is_reply = False
        else:
            lines.append(line)
    return tuple(lines), tuple(answers)
