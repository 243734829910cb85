"""Find names in a text: known skills, abbreviations and proper names."""

import re
from functools import lru_cache

from vouched.tasks.text.lists import word_set
from vouched.tasks.text.skills import find_skills
from vouched.tasks.text.words import terms

TOKEN = re.compile(r"[^\W_]+")
NAME_BY_SHAPE = re.compile(r"(?<![\w&])(?:[A-Z]{3,6}|[A-Z][a-z]{2,}[A-Z][a-z]+)(?![\w&])")


@lru_cache(maxsize=50_000)
def named_things(text: str) -> tuple[str, ...]:
    """Skills under their main names, then abbreviations and names such as "GeoGebra"."""
    skills = {skill.start: skill.name for skill in find_skills(text)}
    return tuple(dict.fromkeys(skills.get(start, text[start:end]) for start, end in name_spans(text)))


def name_spans(text: str) -> list[tuple[int, int]]:
    skills = [(skill.start, skill.end) for skill in find_skills(text)]
    in_a_skill = {at for span in skills for at in range(*span)}
    return skills + [
        match.span()
        for match in NAME_BY_SHAPE.finditer("" if text.isupper() and " " in text else text)
        if match[0] not in word_set("plain_capitals") and terms(match[0]) and match.start() not in in_a_skill
    ]


def whole_names(text: str) -> frozenset[str]:
    """Names that their words do not tell apart: "OSHA 30" is not "OSHA 10", and "driver" is a generic word."""
    numbered = {
        f"{name} {number}" for name, number in re.findall(r"\b(OSHA|ISO|NFPA|EPA|Class)[ -]?(\d+|[AB]\b)", text)
    }
    drives = re.search(r"(?:driv(?:er['’]?s?['’]?|ing)|class [A-D]) licen|\bCDL\b", text, re.IGNORECASE)
    return frozenset(numbered | ({"driving licence"} if drives else set()))
