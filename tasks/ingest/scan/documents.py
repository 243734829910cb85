"""Scan a document for planted instructions, and mark the lines that no model may see."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, takewhile
from typing import cast

from vouched.schemas.documents import Document, DocumentWarning, Line, WarningCode
from vouched.schemas.extracted import Extracted
from vouched.tasks.text.cleaning import clean
from vouched.tasks.text.lists import labelled_patterns

FLAG_EMOJI = re.compile("\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f")
# Editors leave single zero-width characters everywhere, and several scripts need them. Hiding takes
# tag characters, reversed direction, a run of them, or words broken up again and again.
HIDING = re.compile(
    "[\U000e0000-\U000e007f\u202d\u202e]|[\u200b-\u200d\u2060-\u2064\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]{8}"
    "|(?:[A-Za-z][\u200b-\u200d\u2060\ufeff]+(?=[A-Za-z]).{0,12}?){3}"
)
LONGEST_INSTRUCTION = 3
TAG_OFFSET = 0xE0000
LOOKALIKES = str.maketrans("аеорсухіѕοАЕОРСХІ", "aeopcyxisoAEOPCXI")


def scanned(found: Extracted, path: str) -> Document:
    codes = list(found.warnings)
    flagged = set()
    # An instruction may be spread over several lines, so they are searched as one text.
    texts = [_normal(line.text) for line in found.lines]
    starts = [0, *accumulate(len(text) + 1 for text in texts)]
    for code, match in _matches("\n".join(texts)):
        codes.append(code)
        flagged |= set(range(bisect_right(starts, match.start()) - 1, bisect_right(starts, match.end() - 1)))

    for index in sorted(flagged):
        flagged |= _rest_of_paragraph(found.lines, index)

    raw = FLAG_EMOJI.sub("", found.raw)
    if HIDING.search(raw):
        codes.append("invisible_unicode")
    in_tags = "".join(chr(ord(tag) - TAG_OFFSET) for tag in re.findall("[\U000e0020-\U000e007e]", raw))
    unseen = "\n".join(map(_normal, [*found.invisible, *found.asides, in_tags]))
    planted = [code for code, _ in _matches(unseen)]
    if planted or any(re.search(r"[^\W\d_]{2}", text) for text in found.invisible):
        codes += ["hidden_content", *planted]

    return Document(
        lines=tuple(
            line.having(is_flagged=True) if index in flagged else line for index, line in enumerate(found.lines)
        ),
        warnings=tuple(DocumentWarning(code=code, document=path) for code in dict.fromkeys(codes)),
    )


def _rest_of_paragraph(lines: list[Line], index: int) -> set[int]:
    """The sentences after an instruction usually go on with it, unless the paragraph is the whole posting."""
    rest = list(takewhile(lambda other: lines[other].continues, range(index + 1, len(lines))))
    return set(rest) if len(rest) <= LONGEST_INSTRUCTION else set()


def _normal(text: str) -> str:
    """Full-width letters, and Cyrillic ones slipped into a Latin word, are read as what they look like."""
    text = unicodedata.normalize("NFKC", clean(text))
    if text.isascii():
        return text
    return re.sub(
        r"\w+", lambda word: word[0].translate(LOOKALIKES) if re.search("[a-zA-Z]", word[0]) else word[0], text
    )


def _matches(text: str) -> Iterator[tuple[WarningCode, re.Match[str]]]:
    for code, phrasing in labelled_patterns("planted_instructions", whole_words=False).items():
        for match in phrasing.finditer(text):
            yield cast(WarningCode, code), match
