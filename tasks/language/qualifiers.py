"""What a line holds without reservation."""

import re

from vouched.tasks.language.lists import pattern
from vouched.tasks.language.skills import skill_names

ITEM_BREAK = re.compile(r"[,;|•·] (?![^()]{0,200}\))")


def split_by_reservation(text: str) -> tuple[str, str]:
    """The part of a line that stands, and the part that is expired, in progress or denied.

    In "BLS, PALS (expired)" the brackets qualify the skill before them. Any other qualifier, as in
    "PALS, Heart Association (expired)", is taken to qualify the whole line.
    """
    qualifiers = pattern("qualifiers")
    if not qualifiers.search(text):
        return text, ""
    held, reserved = [], []
    for item in ITEM_BREAK.split(text):
        subject = item.partition("(")[0]
        if not qualifiers.search(item):
            held.append(item)
        elif skill_names(subject) and not qualifiers.search(subject):
            reserved.append(item)
        else:
            return "", text
    return ", ".join(held), ", ".join(reserved)
