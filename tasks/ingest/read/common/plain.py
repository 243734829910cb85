"""Read plain text. Other formats also use its handling of typed bullets and wrapped lines."""

import re

import chardet

from vouched.schemas.documents import Line
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.common.hyphens import rejoin, vocabulary
from vouched.tasks.text.cleaning import clean
from vouched.tasks.text.dates import PERIOD

# The private-use characters are the Symbol and Wingdings bullets that Word puts in PDFs.
BULLET = re.compile(
    r"(?:[•●▪■◦○‣⁃∙·➢➤►▸◆❖✓✔\uf0a7\uf0b7\uf0d8]\s*|(?:[-*+–—]|\d{1,2}[.)]|[a-z][.)]|\([a-z\d]\))\s+)(?=\S)"
)
RULE = re.compile(r"[-=_*~#—─ ]{3,}")
# No sentence or list item ends with one of these, so the next line must go on with it.
UNFINISHED = re.compile(r"(?:[,&]|\b(?:a|an|and|as|at|by|for|from|in|of|on|or|the|to|with))$")
SHORTEST_WRAP = 45


def decode(data: bytes, among: tuple[str, ...] | None = None) -> str:
    found = chardet.detect(data, max_bytes=max(1, len(data)), prefer_superset=True, include_encodings=among)
    encoding = found["encoding"]
    if encoding is None:
        raise UnreadableDocument("it is not a text file.")
    return data.decode(encoding)


def read_plain(data: bytes) -> Extracted:
    text = decode(data)
    return Extracted(plain_lines(text), raw=text)


def plain_lines(text: str) -> list[Line]:
    return unwrap([Line(text=clean(row), level=_indent(row)) for row in text.splitlines()])


def _indent(row: str) -> int:
    row = row.expandtabs(4)
    return len(row) - len(row.lstrip())


def unwrap(rows: list[Line]) -> list[Line]:
    """Turn rows as they were laid out into bullets and paragraphs.

    A row's `level` is its indent, and an empty row ends a paragraph.
    """
    width = max((len(row.text) for row in rows), default=0)
    known = vocabulary(row.text for row in rows) if rows[1:] else frozenset()
    lines: list[Line] = []
    previous = ""
    outermost = None
    for row in rows:
        if not row.text or RULE.fullmatch(row.text):
            previous = ""
            continue
        if marker := bullet_mark(row.text):
            outermost = row.level if outermost is None else min(outermost, row.level)
            level = 2 if row.level >= outermost + 2 else 1
            lines.append(row.having(text=row.text[marker.end() :], kind="bullet", level=level))
        elif previous and _wraps(previous, row, lines[-1], width):
            last = lines[-1]
            lines[-1] = last.having(text=rejoin(last.text, row.text, known), links=last.links + row.links)
        else:
            outermost = None
            lines.append(row.having(level=0))
        previous = row.text
    return lines


def bullet_mark(text: str) -> re.Match[str] | None:
    """The "1." of "1. August 2017 bis heute" is a day."""
    marker = BULLET.match(text)
    is_day = marker and marker[0][0].isdigit() and PERIOD.match(text)
    return None if is_day else marker


def _wraps(previous: str, row: Line, so_far: Line, width: int) -> bool:
    if len(previous) < SHORTEST_WRAP or previous.endswith(":"):
        return False
    if UNFINISHED.search(previous):
        return True
    first_word = row.text.split()[0]
    if first_word[0].islower() and not re.search(r"[@/]|\.\w", first_word):
        return not previous.endswith((".", "!", "?"))
    if so_far.kind == "bullet" and row.level >= 2:
        return True
    # A full row that breaks off in mid-sentence, before a name or a number.
    is_full = width <= 140 and len(previous) + len(first_word) >= 0.9 * width
    return is_full and previous.split()[-1].islower() and previous[-1].isalpha() and _is_prose(row.text)


def _is_prose(text: str) -> bool:
    """The full stop of "Jan. 2020" in a role's heading ends no sentence."""
    return "." in PERIOD.sub("", text)
