"""Find named skills, tools and credentials, under any of their spellings."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from vouched.tasks.text.lists import entries

TOKEN = re.compile(r"\.NET\b|[A-Za-z0-9À-ÖØ-öø-ɏ]+(?:&[A-Za-z]+|\+\+|#|\.(?:js|JS|NET)\b)?")
# "Go the extra mile" and "Excel at teamwork" start with a verb, and "Class C" names no language.
VERB_GOES_ON = re.compile(r"\s+(?:at|in|to|the|on|online|above|beyond|with|out|through|quickly|a|an)\b")
LETTER_IS_A_LABEL = re.compile(r"(?:class|series|grade|type|level|part|hepatitis|vitamin|[A-Z]/|[°º])\s*$", re.I)
LETTER_GOES_ON = re.compile(r"\.\s*\w|[- ](?:suite|level)", re.I)


class Skill(NamedTuple):
    """A skill's main name, and where a text mentions it."""

    name: str
    start: int
    end: int


def find_skills(text: str) -> list[Skill]:
    return list(_skills_in(text))


@lru_cache(maxsize=5_000)
def _skills_in(text: str) -> tuple[Skill, ...]:
    """Reading asks about each line several times, and most lines have no word that starts a skill."""
    if _lengths().keys().isdisjoint(map(str.lower, TOKEN.findall(text))):
        return ()
    tokens = list(TOKEN.finditer(text))
    found, index = [], 0
    while index < len(tokens):
        length = 1
        for count in range(min(_lengths().get(tokens[index][0].lower(), 0), len(tokens) - index), 0, -1):
            if skill := _skill_in(text, tokens[index : index + count]):
                found.append(skill)
                length = count
                break
        index += length
    return tuple(found)


def is_skill(name: str) -> bool:
    return [(skill.start, skill.end) for skill in find_skills(name)] == [(0, len(name))]


def skill_names(text: str) -> frozenset[str]:
    return frozenset(skill.name for skill in find_skills(text))


def _skill_in(text: str, tokens: list[re.Match[str]]) -> Skill | None:
    start, end = tokens[0].start(), tokens[-1].end()
    spelling = " ".join(token[0] for token in tokens)
    if "," in text[start:end]:
        return None
    if name := _spellings().get(spelling.lower()):
        return Skill(name, start, end)
    if name := _spellings().get(f"={spelling}"):
        is_word = text[end : end + 1] == "-" or (start == 0 and VERB_GOES_ON.match(text, end))
        is_letter = len(spelling) == 1 and (
            LETTER_IS_A_LABEL.search(text[max(0, start - 12) : start]) or LETTER_GOES_ON.match(text, end)
        )
        return None if (is_word and not name.isupper()) or is_letter else Skill(name, start, end)
    return None


@cache
def _spellings() -> dict[str, str]:
    spellings = {}
    for row in entries("skills"):
        for skill in row.split(";"):
            aliases = [alias.strip() for alias in skill.split(",")]
            for alias in aliases:
                key = " ".join(TOKEN.findall(alias.removeprefix("=")))
                spellings[f"={key}" if alias[0] == "=" else key.lower()] = aliases[0].removeprefix("=")
    return spellings


@cache
def known_skills() -> frozenset[str]:
    return frozenset(_spellings().values())


@cache
def _lengths() -> dict[str, int]:
    """For each first word, how many words its longest spelling has."""
    lengths: dict[str, int] = {}
    for spelling in _spellings():
        parts = spelling.removeprefix("=").lower().split()
        lengths[parts[0]] = max(lengths.get(parts[0], 0), len(parts))
    return lengths


@cache
def wider_skills(name: str) -> frozenset[str]:
    """Those that a skill is a case of: who has used Epic has used an EHR."""
    rows = (row.split(": ") for row in entries("skill_kinds"))
    return frozenset(wider for wider, narrower in rows if name in narrower.split(", "))


@cache
def implied_by(name: str) -> frozenset[str]:
    """The wider skills that a skill shows, and the words of its longer spellings."""
    spelled_out = (word for key, skill in _spellings().items() if skill == name and " " in key for word in key.split())
    return wider_skills(name) | {word for word in spelled_out if word.islower() and len(word) > 3}


def is_kind_of_tool(name: str) -> bool:
    """Such as "accounting software", which a CV may show by a product that the lists do not know."""
    return name[0].islower() and (" " in name or name in {row.split(": ")[0] for row in entries("skill_kinds")})
