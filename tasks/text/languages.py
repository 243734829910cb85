"""Which language a text is in. The word lists are for English, and in part for German."""

import re
from functools import cache

from vouched.tasks.text.lists import entries

LATIN = re.compile(r"[A-Za-zÀ-ɏ]+")
OTHER_SCRIPT = re.compile(r"[^\W\d_A-Za-zÀ-ɏ]{1,4}")
FEWEST_TELLING_WORDS = 2
MOST_ACCENTED = 0.15


def language_of(text: str) -> str | None:
    """A code of `languages.txt`, "other", or None if nothing tells. Names have capitals, so they have no say."""
    text = text[:20_000]
    if not text.isascii() and len(OTHER_SCRIPT.findall(text)) > len(LATIN.findall(text)) / 2:
        return "other"
    words = [word for word in (token.strip(".,;:()") for token in text.split()) if word.isalpha() and word.islower()]
    found = {code: [word for word in words if word in common] for code, common in _common_words().items()}
    best = max(
        found, key=lambda code: len(found[code]) * (code == "en" or len(set(found[code])) >= FEWEST_TELLING_WORDS)
    )
    if found[best]:
        return best
    return "other" if sum(not word.isascii() for word in words) > max(1, MOST_ACCENTED * len(words)) else None


@cache
def _common_words() -> dict[str, frozenset[str]]:
    rows = (row.split(": ") for row in entries("languages"))
    return {code: frozenset(words.split("|")) for code, words in rows}
