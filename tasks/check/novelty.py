"""Numbers, names and links that a text has and its sources lack."""

import re
import unicodedata
from collections.abc import Iterable

from vouched.tasks.language.lists import word_set
from vouched.tasks.language.quantities import quantities
from vouched.tasks.language.skills import find_skills, skill_names
from vouched.tasks.language.words import stem, stems_of

TOKEN = re.compile(r"[^\W_]+")
ADDRESS = re.compile(
    r"(?:[a-z][a-z0-9+.-]*://|mailto:|javascript:)\S+|[\w.+-]{1,64}@\S+|\b[\w-]{2,63}(?:\.[\w-]+)*\.[a-z]{2,}\b(?:/\S*)?",
    re.I,
)
SENTENCE_START = re.compile(r"(?:^|[.!?:]\s+)\W*$")


def new_numbers(text: str, sources: list[str]) -> list[str]:
    """A bare "40" may repeat "40%", but "40%" may not repeat a bare "40"."""
    known = {quantity for source in sources for quantity in quantities(source)}
    values = {quantity.value for quantity in known}
    return [
        spelling
        for quantity, spelling in quantities(text).items()
        if quantity not in known and (quantity.unit or quantity.value not in values)
    ]


def new_links(text: str, sources: list[str]) -> list[str]:
    known = {_address(found) for source in sources for found in ADDRESS.findall(source)}
    return [found for found in ADDRESS.findall(text) if _address(found) not in known and not skill_names(found)]


def new_names(text: str, sources: list[str], names_elsewhere: frozenset[str]) -> list[str]:
    """A name of several words must stand in one source line, so it cannot be pieced together from two.

    `names_elsewhere` are words known to be names, which count even when written in lower case.
    """
    known_skills = {name for source in sources for name in skill_names(source)}
    vocabularies = [{_plain(word) for word in TOKEN.findall(source)} for source in sources]
    new = []
    for skill in reversed(find_skills(text)):
        if skill.name not in known_skills:
            new.append(text[skill.start : skill.end])
        text = f"{text[: skill.start]}, and {text[skill.end :]}"
    ordinary = {stem(word) for source in sources for word in TOKEN.findall(source)}
    for name in _names(text, names_elsewhere, ordinary):
        words = {_plain(word) for word in name}
        if not any(words <= vocabulary for vocabulary in vocabularies):
            new.append(" ".join(name))
    return new


def proper_names(texts: Iterable[str]) -> frozenset[str]:
    """Words that these texts write with a capital in mid-sentence, and never without one."""
    capitalised, lower = set(), set()
    for text in texts:
        for token in TOKEN.finditer(text):
            if token[0].islower():
                lower.add(stem(token[0]))
            elif len(token[0]) > 2 and re.search(r"\b(?:at|in|to|with|from|for|by|using) $", text[: token.start()]):
                capitalised.add(token[0].lower())
    return frozenset(word for word in capitalised if stem(word) not in lower and not _is_common(word))


def _names(text: str, names_elsewhere: frozenset[str], ordinary: set[str]) -> list[list[str]]:
    names: list[list[str]] = []
    end = -2
    for token in TOKEN.finditer(text):
        word = token[0]
        starts_sentence = bool(SENTENCE_START.search(text[: token.start()]))
        # A sentence's first word that code does not know as an ordinary one may be a name.
        is_ordinary = word.istitle() and (_is_common(word.lower()) or stem(word) in ordinary)
        if word == "I" or word[0].isdigit() or (starts_sentence and is_ordinary):
            continue
        is_code = any(character.isdigit() for character in word)
        has_no_case = word.lower() == word.upper()
        if word != word.lower() or is_code or has_no_case or word in names_elsewhere:
            if token.start() == end + 1 and text[end] == " ":
                names[-1].append(word)
            else:
                names.append([word])
            end = token.end()
    return names


def _is_common(word: str) -> bool:
    if word.endswith("ly"):  # "Fastly" is not a form of "fast".
        return word in word_set("openers")
    return word in word_set("function_words") or stem(word) in stems_of("generic_words") | stems_of("openers")


def _plain(word: str) -> str:
    word = unicodedata.normalize("NFKC", word).lower()
    return word.removesuffix("s") if len(word) > 3 else word


def _address(text: str) -> str:
    return re.sub(r"^(?:https?://|mailto:)?(?:www\.)?", "", text.lower()).rstrip(".,;:)/")
