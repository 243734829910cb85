"""The words that differ between two versions of a line."""

import re
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

# A figure or a name such as 1.8, Node.js or C++ is one word. Scripts without spaces go by character.
WORD = re.compile(r"\s*(?:[\u3040-\u30ff\u3400-\u9fff]|\w+(?:[.,'’-]\w+)*[%+#]*|\S)")
SHORTEST_SHARED = 4
"""In characters. Less than this between two changes is chance, and would only break them up."""


class Words(NamedTuple):
    """A run of words that was kept, removed or added."""

    change: Literal["same", "removed", "added"]
    text: str
    """With the space that comes before it, which the start of a line has too."""


def word_changes(before: str, after: str) -> list[Words]:
    old, new = WORD.findall(f" {before}"), WORD.findall(f" {after}")
    changes: list[Words] = []
    old_at = new_at = 0
    for old_start, new_start, size in _matcher(old, new).get_matching_blocks():
        shared = "".join(new[new_start : new_start + size])
        is_at_edge = old_start == new_start == 0 or (old_start + size, new_start + size) == (len(old), len(new))
        if is_at_edge or len(shared.strip()) >= SHORTEST_SHARED:
            removed, added = "".join(old[old_at:old_start]), "".join(new[new_at:new_start])
            changes += [Words("removed", removed), Words("added", added), Words("same", shared)]
            old_at, new_at = old_start + size, new_start + size
    return [words for words in changes if words.text]


def likeness(before: str, after: str) -> float:
    """From 0 to 1."""
    return _matcher(WORD.findall(before), WORD.findall(after)).ratio()


def _matcher(old: list[str], new: list[str]) -> SequenceMatcher[str]:
    return SequenceMatcher(None, [word.strip() for word in old], [word.strip() for word in new], autojunk=False)
