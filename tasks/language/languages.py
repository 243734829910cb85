"""Which language a text is in. The word lists are for English, and in part for German."""

import re

from vouched.tasks.language.lists import labelled_patterns

LATIN = re.compile(r"[A-Za-zÀ-ɏ]+")
OTHER_SCRIPT = re.compile(r"[^\W\d_A-Za-zÀ-ɏ]{1,4}")


def language_of(text: str) -> str | None:
    """A code of `languages.txt`, "other" for another script, or None for a text with no telling word."""
    if len(OTHER_SCRIPT.findall(text)) > len(LATIN.findall(text)) / 2:
        return "other"
    text = " ".join(word for word in text[:20_000].split() if not word.isupper())
    counts = {code: len(words.findall(text)) for code, words in labelled_patterns("languages").items()}
    return max(counts, key=lambda code: counts[code]) if any(counts.values()) else None
