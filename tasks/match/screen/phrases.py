"""Test whether a line shows the very thing that a requirement names: the same product, activity and subject."""

import re
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from vouched.tasks.text.lists import label_of, labelled_patterns, pattern, word_set
from vouched.tasks.text.names import name_spans, whole_names
from vouched.tasks.text.skills import find_skills
from vouched.tasks.text.vocabulary import Word, located_words
from vouched.tasks.text.words import terms
from vouched.tasks.understand.posting.conditions import Item

WORDS_BETWEEN = 3
"""How many other words may stand between each two of a phrase's words in a line."""
LEAD_IN = re.compile(r".*\b(?:experience|knowledge|understanding|record|skills?|background) (?:of|in|with)\b", re.I)
PART_OF_A_NAME = ("rules", "regulations", "standards", "guidelines")
"""Since "OSHA regulations" asks for no more than "OSHA" does."""
SORT_OF_TOOL = re.compile(r"products|applications|programs|packages?", re.IGNORECASE)
IN_A_LANGUAGE = re.compile(r"(?:scripting|coding) (?:in|with)\b", re.IGNORECASE)
TOKEN = re.compile(r"[^\W_]+")
# A word that may follow a product's name without making it another product.
NO_EDITION = re.compile(
    r"(?:experien|skill|knowledge|proficien|expert|requir|prefer|certif|licen|software|suite|system|product|tool|app)",
    re.IGNORECASE,
)
# The nouns for people that have the same stem as what they do: "inspector", "accountant", "nurse".
DOER = re.compile(r"(?<=\w )(?<!\bas )(?<!\bas a )(?<!\bas an )\w+(?:er|or|ist|ian|ant|rse)s?\b")
DONE_BY_ANOTHER = re.compile(r"[^,;]*\b(?:is|are|was|were) \w+ by (?:the|our|an?)\b[^,;]*")


class Phrase(NamedTuple):
    """What a line must have in order to show one thing that a requirement lists."""

    keys: frozenset[str]
    """Its words by their stems, with an activity under its meaning in activities.txt."""
    head: str
    """The key of its last word, if it names nothing."""
    people: frozenset[str]
    """Those of the keys that are other people, as in "teaching apprentices"."""
    pairs: tuple[re.Pattern[str], ...]
    """Words that make one name, such as "QuickBooks Desktop", and so must stand side by side."""


@lru_cache(maxsize=50_000)
def phrase_of(item: Item) -> Phrase:
    words = asked_words(item)
    # "Handle complex cases" is not shown by "cases", though that is its only uncommon word.
    start = lead_in.end() if words and (lead_in := LEAD_IN.match(item.text, 0, words[0].start)) else 0
    unframed = [word for word in located_words(item.text) if word.start >= start and not _is_frame(word, item)]
    if words and not item.names and len(unframed) >= 2 * len(words):
        words = unframed
    keys = {word: key_of(word) if words[1:] else word.key for word in words}
    return Phrase(
        keys=frozenset(keys.values()) | whole_names(item.text),
        head=keys[words[-1]] if words and not item.names else "",
        people=frozenset(key for word, key in keys.items() if not item.is_title and _is_person(word.text)),
        pairs=_name_pairs(item.text),
    )


def asked_words(item: Item) -> list[Word]:
    """Those that tell it from other things."""
    return [word for word in located_words(item.text) if _is_asked(word, item)]


def shows(phrase: Phrase, text: str, own_keys: frozenset[str], title_terms: frozenset[str]) -> bool:
    """`own_keys` are those of the text, without the people in it and with what its words imply. The title of the
    text's role may supply some of the phrase's words, but not what it is about."""
    lacking = phrase.keys - phrase.people - own_keys
    if not lacking <= title_terms or phrase.head in lacking or lacking == phrase.keys:
        return False
    positions = _positions(text)
    if not all(key in positions or key in own_keys for key in phrase.people):
        return False
    found = [positions[key][:3] for key in phrase.keys if key in positions][:6]
    widest = (len(found) - 1) * (WORDS_BETWEEN + 1)
    is_close = len(found) < 2 or any(max(places) - min(places) <= widest for places in product(*found))
    return is_close and all(pair.search(text) for pair in phrase.pairs)


def key_of(word: Word) -> str:
    return (
        f"({meaning})" if (meaning := _activity(word.text)) and meaning not in ("itself", "kind", "frame") else word.key
    )


def keys_in(text: str) -> frozenset[str]:
    return frozenset(_positions(text))


def without_people(text: str) -> str:
    """In a line about work, "the pressure inspector" is somebody else, and shows no inspecting."""
    return DOER.sub(lambda found: "" if _is_person(found[0]) else found[0], DONE_BY_ANOTHER.sub("", text))


@lru_cache(maxsize=20_000)
def _positions(text: str) -> dict[str, list[int]]:
    positions: dict[str, list[int]] = {}
    for position, word in enumerate(located_words(text)):
        for key in {word.key, key_of(word)}:
            positions.setdefault(key, []).append(position)
    return positions


@lru_cache(maxsize=50_000)
def _activity(word: str) -> str | None:
    return label_of("activities", word, whole=True)


@lru_cache(maxsize=50_000)
def _is_person(word: str) -> bool:
    return bool(pattern("job_titles").fullmatch(word.removesuffix("s")))


def _is_frame(word: Word, item: Item) -> bool:
    """It says how well something is known, or what sort of tool a name is: "skilled in Adobe products"."""
    if labelled_patterns("activities")["frame"].match(item.text, word.start):
        return True
    if item.names and IN_A_LANGUAGE.match(item.text, word.start):
        return True
    return bool(SORT_OF_TOOL.fullmatch(word.text)) and any(end + 1 == word.start for _, end in name_spans(item.text))


def _is_asked(word: Word, item: Item) -> bool:
    """Beside a name, a noun such as "systems" adds nothing."""
    if _is_frame(word, item) or (item.names and word.text.lower() in PART_OF_A_NAME):
        return False
    if word.key in item.terms:
        return True
    if _activity(word.text) == "kind":
        following = re.match(r" (\w+)", item.text[word.end :])
        return bool(following and (terms(following[1]) or _activity(following[1])))
    return bool(_activity(word.text)) and not (item.names and word.text.lower().endswith(("s", "programming")))


def _name_pairs(text: str) -> tuple[re.Pattern[str], ...]:
    named = {at for span in name_spans(text) for at in range(*span)}
    in_a_skill = {at for skill in find_skills(text) for at in range(skill.start, skill.end)}
    tokens = list(TOKEN.finditer(text))
    capitals_tell = any(token[0].islower() and len(token[0]) > 3 for token in tokens)
    return tuple(
        re.compile(rf"\b{first[0]}[\s®™-]*{second[0]}\b", re.IGNORECASE)
        for first, second in pairwise(tokens)
        if text[first.end() : second.start()] == " "
        and (first.start() in named or (capitals_tell and first.start() and first[0].istitle() and terms(second[0])))
        and not second[0][0].islower()
        and second.start() not in in_a_skill
        and not any(skill.end > len(first[0]) for skill in find_skills(f"{first[0]} {second[0]}"))
        and not NO_EDITION.match(second[0])
        and second[0].lower() not in word_set("function_words")
    )
