"""Words reduced to forms that compare equal: "nursing" and "nurses", "k8s" and "Kubernetes"."""

import re
from functools import cache, lru_cache

import Stemmer

from vouched.tasks.text.lists import entries, word_set
from vouched.tasks.text.skills import find_skills

# Chinese and Japanese have no spaces, so each pair of characters stands in for a word.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[^\W\d_{UNSPACED}]{{2,}}|[{UNSPACED}]{{2}}")
DOER = re.compile(r"(?<=\w{4})(?:er|or|ian|ist)s?$")


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """A stemmer keeps state while it works, so threads cannot share one."""
    stemmer = Stemmer.Stemmer("english")
    plain = irregular_forms().get(word.lower()) or ungendered(word.lower())
    return str(stemmer.stemWord(DOER.sub("", stemmer.stemWord(plain))))


def ungendered(text: str) -> str:
    """With one form of each job title for everybody."""
    for form, other in _gendered_titles():
        text = other.sub(form, text)
    return text


@cache
def _gendered_titles() -> list[tuple[str, re.Pattern[str]]]:
    rows = (row.split(": ") for row in entries("gendered_titles"))
    return [(form, re.compile(rf"\b{other}\b", re.IGNORECASE)) for form, other in rows]


@cache
def irregular_forms() -> dict[str, str]:
    groups = (group.split() for row in entries("irregular_forms") for group in row.split(";"))
    return {form: plain for plain, *forms in groups for form in forms}


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def word_runs(text: str) -> frozenset[str]:
    """Every three words in a row. Two texts share many of them only if one was made from the other."""
    found = words(text)
    return frozenset(map(" ".join, zip(found, found[1:], found[2:], strict=False)))


def content_words(text: str) -> dict[str, str]:
    """Every word that carries meaning, by its stem. A named skill is one word, under its main name."""
    found: dict[str, str] = {}
    for skill in reversed(find_skills(text)):
        found[skill.name] = skill.name
        text = f"{text[: skill.start]} {text[skill.end :]}"
    ignored = word_set("function_words")
    return {stem(word): word for word in words(text) if word not in ignored} | found


@lru_cache(maxsize=50_000)
def terms(text: str) -> frozenset[str]:
    """The content words that tell one job from another."""
    return frozenset(content_words(text)) - stems_of("generic_words")


@cache
def stems_of(list_name: str) -> frozenset[str]:
    return frozenset(map(stem, word_set(list_name)))


def share(wanted: frozenset[str], present: frozenset[str]) -> float:
    return len(wanted & present) / len(wanted) if wanted else 0.0
