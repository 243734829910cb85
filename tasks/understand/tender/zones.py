"""Say what a part of a tender is about, from the headings that it stands under."""

import re
from functools import lru_cache
from typing import Literal, get_args

from vouched.tasks.understand.tender.wording import says

Zone = Literal["terms", "evaluation", "response", "work", "background", ""]
"""Standard terms, how bids are scored, what to send, what to do, what is only told, or unknown."""
UNMISTAKABLE = re.compile(
    r"\b(?:scope|statement of|specification|criteria|instructions|proposals?|tenders?|bids?)\b", re.I
)


@lru_cache(maxsize=1024)
def zone_of(path: tuple[str, ...]) -> Zone:
    """A section is in its parent's zone unless its own heading says otherwise."""
    zone: Zone = ""
    for title in path:
        named, is_plain = _named_by(title), UNMISTAKABLE.search(title)
        if zone in ("", "background"):
            zone = "terms" if says("standard term", title) and not is_plain else named or zone
        elif named == "terms" or (named and is_plain) or (zone, named) == ("response", "evaluation"):
            # Other headings can mislead: "Work plan" is a part of a response, and "Response times" of the work.
            zone = named
    return zone


def _named_by(title: str) -> Zone:
    """A tender's own title, such as "Request for Proposals: Legal Services", names no zone."""
    zones: tuple[Zone, ...] = get_args(Zone)[:-1]
    is_title = says("solicitation", title[:25]) and not re.search(r"instructions|terms", title, re.IGNORECASE)
    return "" if is_title else next((zone for zone in zones if says(f"{zone} zone", title)), "")
