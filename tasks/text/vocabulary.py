"""Test whether a text contains a word, another form of it, or a synonym."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from vouched.tasks.text.lists import entries, word_set
from vouched.tasks.text.quantities import figures
from vouched.tasks.text.skills import find_skills, known_skills, wider_skills
from vouched.tasks.text.words import WORD, stem, stems_of

SHORTEST_ROOT = 5


class Word(NamedTuple):
    """A content word, and where it stands in a text."""

    key: str
    """Its stem, or a skill's main name."""
    text: str
    start: int
    end: int

    @property
    def is_specific(self) -> bool:
        return self.key not in stems_of("generic_words")

    @property
    def is_skill(self) -> bool:
        return self.key in known_skills()


def word_for(text: str) -> Word:
    """A word that stands by itself."""
    skills = find_skills(text)
    return Word(skills[0].name if skills else stem(text), text, 0, len(text))


@lru_cache(maxsize=20_000)
def located_words(text: str) -> tuple[Word, ...]:
    """The content words in their order, without those that spell a figure."""
    skills = [Word(skill.name, text[skill.start : skill.end], skill.start, skill.end) for skill in find_skills(text)]
    taken = places_taken(text)
    plain = [
        Word(stem(found[0]), found[0], *found.span())
        for found in WORD.finditer(text)
        if found[0].lower() not in word_set("function_words") and not {found.start(), found.end() - 1} <= taken
    ]
    return tuple(sorted([*skills, *plain], key=lambda word: word.start))


def places_taken(text: str) -> set[int]:
    """The characters that belong to a skill's name or to a figure."""
    spans = [(skill.start, skill.end) for skill in find_skills(text)] + [(n.start, n.end) for n in figures(text)]
    return {place for span in spans for place in range(*span)}


class Vocabulary:
    """The words of some texts, for looking other words up."""

    def __init__(self, texts: Iterable[str]) -> None:
        found = [word for text in texts for word in located_words(text)]
        self.keys = {key for word in found for key in (word.key, *_stems_in(word), *wider_skills(word.key))}
        self._senses = {sense for key in self.keys for sense in _senses().get(key, ())}
        self._long = {word.text.lower() for word in found if len(word.text) >= SHORTEST_ROOT}

    def holds(self, word: Word) -> bool:
        return word.key in self.keys or (" " in word.text and self.keys.issuperset(_stems_in(word)))

    def echoes(self, word: Word) -> bool:
        """It holds the word, a synonym, a word of the same root, or a compound that has it as a part."""
        return self.holds_root(word) or not self._senses.isdisjoint(_senses().get(word.key, ()))

    def holds_root(self, word: Word) -> bool:
        text = word.text.lower()
        return self.holds(word) or (len(text) >= SHORTEST_ROOT and any(_are_kin(text, other) for other in self._long))


@lru_cache(maxsize=5_000)
def vocabulary_of(*texts: str) -> Vocabulary:
    return Vocabulary(texts)


def vocabulary_with(words: Iterable[Word]) -> Vocabulary:
    return vocabulary_of(*(word.text for word in words))


def _stems_in(word: Word) -> list[str]:
    return [stem(part) for part in WORD.findall(word.text)] if " " in word.text else []


def _are_kin(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    root = short[: max(SHORTEST_ROOT, len(short) - 2)]
    return long.startswith(root) or (root in long and len(long) - len(short) >= 2)


@cache
def _senses() -> dict[str, list[int]]:
    senses: dict[str, list[int]] = {}
    for number, row in enumerate(entries("synonyms")):
        for word in row.split():
            senses.setdefault(stem(word), []).append(number)
    return senses
