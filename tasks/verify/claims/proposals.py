"""A claim that is waiting to be checked."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from vouched.schemas.drafts import ClaimKind
from vouched.tasks.text.lists import pattern

Place = Literal["headline", "summary", "heading", "bullet", "line", "letter", "covering_letter", "overview", "section"]
"""Where a claim stands. In a CV, a `bullet` is under a role or a degree, and a `line` is under none, as a key
qualification or a group of skills is. A `heading` names a section. The last three places are in a bid."""
IN_A_BID: tuple[Place, ...] = ("covering_letter", "overview", "section")


@dataclass(frozen=True)
class Proposal:
    """Two that differ only in their paragraph are the same claim, so a verdict on one holds for the other."""

    place: Place
    kind: ClaimKind
    text: str
    cites: tuple[str, ...]
    under: str | None = None
    """A line of the role that its place ties it to: by a heading above it, or by "There I…" after a sentence."""
    paragraph: int = field(default=0, compare=False)
    is_found: bool = False
    """It came with no citations, so its lines, place and kind are guesses of code."""


def kind_for(text: str, cites: Iterable[str]) -> ClaimKind:
    """The kind of a letter's sentence, by the lines that it cites. No kind lets a sentence escape a veto."""
    documents = {line_id[:1] for line_id in cites}
    if "C" in documents:
        return "fact"
    if "N" in documents:
        return "note"
    return "brief" if "B" in documents and not pattern("intentions").search(text) else "intent"
