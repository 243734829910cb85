"""Split a claim's text at its links, so that each format can draw them."""

import re

from vouched.schemas.drafts import Claim

LIVE = re.compile(r"(?:https?://|mailto:|tel:)", re.IGNORECASE)


def linked_parts(claim: Claim) -> list[tuple[str, str | None]]:
    """The text in pieces, each with its address if it has one. A link whose words are unknown follows the text."""
    parts: list[tuple[str, str | None]] = []
    unplaced, rest = [], claim.text
    for link in dict.fromkeys(claim.links):
        if not LIVE.match(link.url):
            continue
        before, anchor, after = rest.partition(link.anchor) if link.anchor else (rest, "", "")
        if anchor:
            parts += [(before, None), (anchor, link.url)]
            rest = after
        else:
            unplaced += [(" ", None), (link.url, link.url)]
    return [part for part in [*parts, (rest, None), *unplaced] if part[0]]
