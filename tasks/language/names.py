"""Things that a text names, recognised by the list of skills or by their shape."""

import re
from collections.abc import Iterable
from functools import lru_cache

from vouched.tasks.language.lists import word_set
from vouched.tasks.language.skills import find_skills
from vouched.tasks.language.words import stem, stems_of, terms

TOKEN = re.compile(r"[^\W_]+")
NAME_BY_SHAPE = re.compile(r"(?<![\w&])(?:[A-Z]{3,6}|[A-Z][a-z]{2,}[A-Z][a-z]+)(?![\w&])")


@lru_cache(maxsize=50_000)
def named_things(text: str) -> tuple[str, ...]:
    """Skills under their main names, then abbreviations and names such as "GeoGebra"."""
    skills = find_skills(text)
    shaped = [
        match[0]
        for match in NAME_BY_SHAPE.finditer("" if text.isupper() and " " in text else text)
        if match[0] not in word_set("plain_capitals")
        and terms(match[0])
        and not any(skill.start <= match.start() < skill.end for skill in skills)
    ]
    return tuple(dict.fromkeys([*(skill.name for skill in skills), *shaped]))


def proper_names(texts: Iterable[str]) -> frozenset[str]:
    """Words that these texts write with a capital in mid-sentence, and never without one."""
    capitalised, lower = set(), set()
    for text in texts:
        for token in TOKEN.finditer(text):
            before = text[max(0, token.start() - 8) : token.start()]
            if token[0].islower():
                lower.add(stem(token[0]))
            elif len(token[0]) > 2 and re.search(r"\b(?:at|in|to|with|from|for|by|using) $", before):
                capitalised.add(token[0].lower())
    return frozenset(word for word in capitalised if stem(word) not in lower and not is_ordinary(word))


def is_ordinary(word: str) -> bool:
    """Whether a word in lower case is known not to be a name."""
    if word.endswith("ly") and word not in word_set("function_words") | word_set("synonyms") | word_set(
        "generic_words"
    ):
        return word in word_set("openers")  # "Fastly" is not a form of "fast".
    lists = ("generic_words", "openers", "synonyms")
    return word in word_set("function_words") or any(stem(word) in stems_of(name) for name in lists)
