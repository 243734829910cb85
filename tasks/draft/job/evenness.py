"""Make copied lines and new ones look as if one person had written them."""

import re
from dataclasses import replace

from vouched.schemas.drafts import Block, Draft
from vouched.tasks.draft.job.layout import Item, Section, is_summary, lines_of
from vouched.tasks.draft.job.letterhead import with_short_lines_joined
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
        is_label = len(degree.split()) <= LONGEST_LABEL and degree != original.text(entry.id)
        first = Item("bullet", [entry.id], degree if is_label else "")
        listed.append(first)
        is_closed = original.text(entry.id).endswith(".")
        for item in items:
            line_id = next((key for key in lines_of(item.parts[0]) if key in entry.body), None)
            if line_id and original.lines[line_id].line.continues and is_closed and listed[-1] is first:
                first.parts += item.parts
                last = item.parts[-1]
                is_closed = (original.text(last) if isinstance(last, str) else last.text).endswith(".")
            else:
                listed.append(
                    replace(item, kind="bullet", level=1 if line_id and not original.may_limit(line_id) else 2)
                )
    section.items, section.entries = [*listed, *(replace(item, kind="bullet") for item in section.items)], {}


def join_summary(section: Section) -> None:
    """A summary that the writer gave a sentence to a line becomes one paragraph."""
    items: list[Item] = []
    for item in section.items:
        if items and is_summary(item) and is_summary(items[-1]):
            items[-1] = replace(items[-1], parts=[*items[-1].parts, *item.parts])
        else:
            items.append(item)
    section.items = items


def with_tidy_top(cv: Draft) -> Draft:
    """The name, the headline, and then the contact details on as few lines as hold them."""
    names = [block for block in cv.blocks if block.part == "name"]
    headlines = [block for block in cv.blocks if block.kind == "headline"]
    contacts = [block for block in cv.blocks if block.section == "contact" and block not in names]
    rest = (block for block in cv.blocks if block not in (*names, *headlines, *contacts))
    top = (*names, *headlines, *with_short_lines_joined(contacts)) if names else (*contacts, *headlines)
    return cv.having(blocks=(*top, *rest))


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
