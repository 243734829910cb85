"""Things that a text names, recognised by the list of skills or by their shape."""

import re
from functools import lru_cache

from vouched.tasks.language.lists import word_set
from vouched.tasks.language.skills import find_skills
from vouched.tasks.language.words import terms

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
