"""Tell a requirement that asks for a character from one that asks for something a person has done or holds."""

import re
from functools import lru_cache

from vouched.tasks.text.lists import pattern
from vouched.tasks.understand.posting.conditions import Conditions, ways_to_meet

LEARNED_SKILLS = frozenset({"writing", "presenting", "customer service", "leadership"})
"""The soft skills that are work in themselves. The others are personal qualities."""
ASKS_FOR_A_RECORD = re.compile(r"\b(?:experience|knowledge|background)\b", re.IGNORECASE)


@lru_cache(maxsize=50_000)
def is_trait(requirement: str) -> bool:
    ways = ways_to_meet(requirement)
    if any(_is_exact(way) for way in ways):
        return False
    choices = [choice for way in ways for choice in way.choices]
    soft = {skill for way in ways for skill in way.soft}
    things = [choice for choice in choices if not any(is_quality(item.text) for item in choice)]
    if ASKS_FOR_A_RECORD.search(requirement) and (things or soft & LEARNED_SKILLS or not soft):
        return False
    qualities = max(len(pattern("personal_qualities").findall(requirement)), len(choices) - len(things))
    return qualities + len(soft - LEARNED_SKILLS) >= len(things) + len(soft & LEARNED_SKILLS)


def is_quality(text: str) -> bool:
    return bool(pattern("personal_qualities").search(text))


def _is_exact(way: Conditions) -> bool:
    has_names = any(item.names for choice in way.choices for item in choice)
    return bool(way.years or way.degree or way.is_credential or way.is_circumstance or has_names)
