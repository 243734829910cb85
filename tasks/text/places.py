"""Find the states and countries that a text names, in full or abbreviated."""

import re
from functools import cache

from vouched.tasks.text.lists import entries


@cache
def places() -> dict[str, str]:
    """Names by abbreviation."""
    found = (place.strip().partition(" ") for row in entries("places") for place in row.split(";"))
    return {short: name for short, _, name in found}


def places_in(text: str) -> set[str]:
    return {name for short, name in places().items() if re.search(rf"\b(?:{name}|{short})\b", text)}
