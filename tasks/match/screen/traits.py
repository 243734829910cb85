"""Tell a requirement that asks for a character from one that asks for something a person has done or holds."""

import re
from functools import lru_cache

from vouched.tasks.match.screen.outcome import UNPROVEN, Proof
from vouched.tasks.match.screen.profile import Profile
from vouched.tasks.text.lists import label_of, pattern
from vouched.tasks.text.words import terms
from vouched.tasks.understand.posting.conditions import JOINT, Conditions, ways_to_meet

LEARNED_SKILLS = frozenset({"writing", "presenting", "customer service", "leadership"})
"""The soft skills that are work in themselves. The others are personal qualities."""
ASKS_FOR_A_RECORD = re.compile(r"\b(?:experience|knowledge|background)\b", re.IGNORECASE)


@lru_cache(maxsize=50_000)
def is_trait(requirement: str) -> bool:
    ways = ways_to_meet(requirement)
    if any(_is_exact(way) for way in ways):
        return False
    if not (any(way.soft for way in ways) or is_quality(requirement)):
        return not (terms(requirement) or any(way.choices for way in ways) or ASKS_FOR_A_RECORD.search(requirement))
    parts = [part for part in JOINT.split(requirement) if part]
    qualities = sum(map(_asks_for_a_quality, parts))
    things = sum(bool(terms(part) or label_of("soft_skills", part)) for part in parts if not _asks_for_a_quality(part))
    if ASKS_FOR_A_RECORD.search(requirement) and (things or not qualities):
        return False
    return qualities > things


def soft_skills(requirement: str, profile: Profile) -> Proof:
    """For a personal quality. It is not counted, but a letter can use the work that shows it."""
    ways = ways_to_meet(requirement)
    soft = list(dict.fromkeys(skill for way in ways for skill in way.soft))
    asks_for_more = is_quality(requirement) or ASKS_FOR_A_RECORD.search(requirement) or any(way.terms for way in ways)
    if not soft or asks_for_more or not profile.soft_skills.keys() >= set(soft):
        return UNPROVEN
    lines = tuple(dict.fromkeys(profile.soft_skills[skill] for skill in soft))
    return Proof("met", lines[:3], f"This work takes {' and '.join(soft)}.")


def _asks_for_a_quality(part: str) -> bool:
    return is_quality(part) or label_of("soft_skills", part) not in (None, *LEARNED_SKILLS)


@lru_cache(maxsize=50_000)
def is_quality(text: str) -> bool:
    return bool(pattern("personal_qualities").search(text))


def _is_exact(way: Conditions) -> bool:
    has_names = any(item.names for choice in way.choices for item in choice)
    return bool(way.years or way.degree or way.is_credential or way.is_circumstance or has_names)
