"""The spaces that set a letter's date, address and signature apart from its paragraphs."""

import re
from itertools import takewhile

from vouched.schemas.sheets import Row, Sheet

LONGEST_LINE = 70
DATE = re.compile(r"(?:\D+, )?(?:\w+ )?\d{1,4}\b.*\b\d{4}|\d{4}-\d\d-\d\d")
AFTER_THE_DATE, AFTER_THE_ADDRESS, FOR_A_SIGNATURE = 1.6, 2.0, 2.8


def spaces_below(sheet: Sheet) -> list[float | None]:
    """For each row, the space under it as a multiple of that between paragraphs. None leaves it to the style."""
    rows = sheet.rows
    spaces: list[float | None] = [None] * len(rows)
    if sheet.document != "letter":
        return spaces
    start = next((at for at, row in enumerate(rows) if row.kind == "text"), len(rows))
    opening = list(takewhile(_is_one_line, rows[start:]))
    greeting = next((at for at, row in reversed(list(enumerate(opening))) if row.text.endswith((",", ":"))), 0)
    for at, row in enumerate(opening[:greeting]):
        is_date = DATE.fullmatch(row.text)
        spaces[start + at] = AFTER_THE_ADDRESS if at == greeting - 1 else AFTER_THE_DATE if is_date else 0
    closing = len(list(takewhile(_is_one_line, reversed(rows[start + len(opening) :]))))
    if closing > 1:
        spaces[-closing:] = [FOR_A_SIGNATURE, *[0] * (closing - 1)]
    return spaces


def _is_one_line(row: Row) -> bool:
    """A short line that is neither a sentence nor a prompt. "Acme, Inc." is one."""
    is_sentence = re.search(r"(?:\b[a-z]+\.|[!?\]])$", row.text)
    return row.kind == "text" and len(row.text) <= LONGEST_LINE and not is_sentence
