"""Make copied lines and new ones look as if one person had written them."""

import re
from dataclasses import replace

from vouched.schemas.applicants import cv_index
from vouched.schemas.drafts import Block, Draft
from vouched.tasks.draft.job.layout import Item, Part, Section
from vouched.tasks.draft.job.original import OriginalCv

FULL_STOP = re.compile(r"(?<!\.\w)\.$")
"""At the end, and not as the end of "U.S."."""
LONGEST_LABEL = 7
"""In words."""


def list_degrees(original: OriginalCv, section: Section) -> None:
    """Degrees that are one plain line each become one list with the section's other lines, and come first in it."""
    lines = [original.lines[entry.id].line for entry in section.entries]
    is_plain = all(len(entry.heading) == 1 and entry.kind == "education" for entry in section.entries)
    if not lines or not is_plain or any(line.kind == "heading" for line in lines):
        return
    listed = []
    for entry, items in section.entries.items():
        degree = original.text(entry.id).partition(", ")[0]
        first = Item("bullet", [entry.id], degree if len(degree.split()) <= LONGEST_LABEL else "")
        if items and _continues(original, items[0].parts[0], entry.id):
            first.parts += items.pop(0).parts
        listed += [first, *(replace(item, kind="bullet", level=2) for item in items)]
    section.items, section.entries = [*listed, *(replace(item, kind="bullet") for item in section.items)], {}


def _continues(original: OriginalCv, part: Part, line_id: str) -> bool:
    return isinstance(part, str) and original.lines[part].line.continues and cv_index(part) == cv_index(line_id) + 1


def with_even_full_stops(cv: Draft) -> Draft:
    """Where the bullets that were copied under the roles end with no full stop, the new ones lose theirs."""

    def is_under_a_role(block: Block) -> bool:
        return block.kind == "bullet" and block.entry is not None and len(block.claims) == 1

    def is_copied(block: Block) -> bool:
        return any(quote.text == block.text for quote in block.claims[0].evidence)

    copied = [it.text for it in cv.blocks if is_under_a_role(it) and is_copied(it)]
    if 2 * sum(text.endswith(".") for text in copied) >= len(copied):
        return cv
    blocks = list(cv.blocks)
    for at, block in enumerate(blocks):
        if is_under_a_role(block) and not is_copied(block):
            blocks[at] = block.having(claims=(block.claims[0].having(text=FULL_STOP.sub("", block.text)),))
    return cv.having(blocks=tuple(blocks))
