"""Rejoin lines, and tell a word that was split from one that has a hyphen of its own."""

import re
from collections.abc import Iterable

from vouched.tasks.text.lists import word_set

UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
LONGEST_WORD = 60
ENDING = re.compile("ment|tion|sion|ship|ness|ab[il]|ib[il]|i[sz]|it|at|al|an[ct]|en[ct]|ing|ful|less|ori|ive")


def vocabulary(texts: Iterable[str]) -> frozenset[str]:
    """Without the first halves of words that are split at a line's end."""
    return frozenset(word for text in texts for word in re.findall(r"\b\w+(?:-\w+)*\b(?!-$)", text.lower()))


def rejoin(before: str, after: str, known: frozenset[str]) -> str:
    """`known` is the document's own words, which settle the spelling where they can."""
    head, tail = re.search(r"([\w-]*\w)-$", before[-LONGEST_WORD:]), re.match(r"[\w-]+", after)
    if not (head and tail):
        is_unspaced = UNSPACED.match(before[-1]) and UNSPACED.match(after)
        return before + ("" if is_unspaced or re.search(r"\w/$", before[-2:]) else " ") + after
    first, second = head[1].lower(), tail[0].lower()
    if second in ("and", "or", "to") and f"{first}-{second}" not in known:
        return f"{before} {after}"
    if first + second in known:
        return before[:-1] + after
    is_compound = (
        f"{first}-{second}" in known
        or not (first.isalpha() and tail[0].isalpha() and tail[0].islower())
        or head[1].isupper()
        or f"{first}-" in word_set("compound_parts")
        or f"-{second}" in word_set("compound_parts")
        or f"{first}-{second}" in word_set("compound_parts")
        or _are_whole_words(first, second, known)
    )
    return before + after if is_compound else before[:-1] + after


def _are_whole_words(first: str, second: str, known: frozenset[str]) -> bool:
    is_word = first in known or first in word_set("generic_words")
    return is_word and min(len(first), len(second)) >= 5 and not ENDING.match(second)
