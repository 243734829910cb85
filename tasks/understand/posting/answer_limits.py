"""Find how long an answer on an application form may be."""

import re

from vouched.schemas.questionnaires import AnswerLimit

COUNT = r"\d{1,3}(?:[,.' ]\d{3})+|\d{1,5}"
UNIT = r"(?:(?P<words>words?|wörter\w*)|char(?:acter)?s?|zeichen)\b"
COUNT_THEN_UNIT = re.compile(rf"(?<![\d,.])(?P<count>{COUNT})[ -]?{UNIT}(?! (?:per|a) minute)", re.IGNORECASE)
UNIT_THEN_COUNT = re.compile(rf"\b{UNIT}(?: (?:limit|count|max\w*|of|is))*[ :=(]+(?:0 ?/ ?)?(?P<count>{COUNT})", re.I)
MAXIMUM_ALONE = re.compile(rf"\bmax\w*\.?:? (?P<count>{COUNT})(?= ?(?:[).,]|$))", re.IGNORECASE)
MINIMUM_BEFORE = re.compile(r"(?:\bmin(?:imum)?\b\.?(?: of)?|at least|no (?:fewer|less) than)[ :]*$", re.IGNORECASE)
MINIMUM_AFTER = re.compile(r" (?:min(?:imum)?\b(?![.:]? ?\d)|or more)", re.IGNORECASE)
COUNTER = re.compile(rf"0 ?/ ?({COUNT})")
"""Under an empty field. It counts characters unless it says otherwise."""
EVERY_ANSWER = re.compile(
    r"\b(?:each|all|every|per)(?: of)?(?: the| your)? (?:answer|question|response)|\b(?:answers|responses)\b"
    r"|\b(?:words|characters) each\b",
    re.IGNORECASE,
)
MOST_OTHER_WORDS = 4


def limit_in(text: str) -> AnswerLimit:
    """Of a range, the upper end. A minimum is no limit."""
    if counter := COUNTER.fullmatch(text.rpartition(" 0")[1].strip() + text.rpartition(" 0")[2]):
        return AnswerLimit(characters=_number(counter[1]))
    most: dict[str, int] = {}
    for found in [*COUNT_THEN_UNIT.finditer(text)] or UNIT_THEN_COUNT.finditer(text):
        unit = "words" if found["words"] else "characters"
        if not (MINIMUM_BEFORE.search(text, 0, found.start()) or MINIMUM_AFTER.match(text, found.end())):
            most[unit] = max(most.get(unit, 0), _number(found["count"]))
        elif maximum := MAXIMUM_ALONE.search(text, found.end()):  # "At least 50 words, maximum 200."
            most[unit] = _number(maximum["count"])
    return AnswerLimit(**most)


def is_only_a_limit(text: str) -> bool:
    """True for "Maximum 200 words" and "0/500", but not for "Personal statement (500 words)"."""
    rest = re.sub(rf"(?i){UNIT}|\b(?:max|min|limit|up|to|no|more|than|of|or|less|fewer|remaining|left)\w*", "", text)
    others = re.findall(r"[^\W\d_]+", rest)
    is_bracketed = text.startswith(("(", "[")) and len(others) <= MOST_OTHER_WORDS
    return bool(limit_in(text)) and (not others or is_bracketed or text.lower().startswith(("max", "limit", "word")))


def is_for_every_answer(text: str) -> bool:
    return bool(EVERY_ANSWER.search(text))


def _number(digits: str) -> int:
    return int(re.sub(r"\D", "", digits))
