"""Tell whether a CV's silence on a name is sure to mean that the applicant lacks the thing."""

import re
from functools import cache

from vouched.tasks.match.screen.profile import Profile
from vouched.tasks.text.lists import entries
from vouched.tasks.text.skills import is_kind_of_tool, known_skills
from vouched.tasks.text.words import stem
from vouched.tasks.understand.posting.conditions import Choice, Conditions, Item

MOST_THINGS = 6
"""A text that lists more is likely to be several requirements run together, and one name does not decide them all."""
OF_A_LANGUAGE = re.compile(r"\b(?:speak\w*|spoken|bilingual|english)\b", re.IGNORECASE)


def is_surely_absent(choice: Choice, asked: Conditions, profile: Profile) -> bool:
    """For a choice between names of which the CV has none. People often leave their own languages off a CV."""
    wording = " ".join(item.text for other in asked.choices for item in other)
    if len(asked.choices) > MOST_THINGS or OF_A_LANGUAGE.search(wording):
        return False
    everyday = {word for item in choice for name in item.names for word in _everyday_words().get(name, ())}
    return all(_is_plainly_a_name(item, asked) for item in choice) and everyday.isdisjoint(profile.keys)


def _is_plainly_a_name(item: Item, asked: Conditions) -> bool:
    """An abbreviation in the middle of a sentence may be the employer's own, or jargon for something ordinary."""
    is_listed = all(name in known_skills() for name in item.names)
    is_alone = len(item.terms) == len(item.names) == len(asked.choices) == 1
    return not any(map(is_kind_of_tool, item.names)) and (is_listed or is_alone)


@cache
def _everyday_words() -> dict[str, set[str]]:
    """For an abbreviation of plain words, the last of them: who writes of "drives" may well mean a VFD."""
    skills = (skill.strip().split(", ") for row in entries("skills") for skill in row.split(";"))
    return {
        name.removeprefix("="): {stem(other.split()[-1]) for other in others if other.islower() and " " in other}
        for name, *others in skills
        if name.isupper()
    }
