"""Hold a bid to its limits: each section to its own, and all of them together to that of the whole."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence

from vouched.schemas.analyses import Limit
from vouched.schemas.drafts import CELL_BREAK, PLACEHOLDER
from vouched.tasks.draft.bid.section import Section
from vouched.tasks.draft.bid.section_text import TABLE_ROW, SectionText, is_table_header, is_table_row

TOO_LONG = "The section is over its limit."
# Pages are measured in lines, as the default style prints them on Letter paper, which holds less than A4.
LINES_ON_A_PAGE, CHARACTERS_ON_A_LINE, IN_A_TABLE_ROW = 42, 99, 88
FOR_THE_TITLE, FOR_A_HEADING = 6, 2.0
SPACE_AROUND = {"paragraph": 0.45, "entry": 0.2, "bullet": 0.15}


def past_the_limits(
    sections: Sequence[Section],
    texts: Mapping[int, SectionText],
    whole: Limit | None,
    gone: Collection[str],
    needed: Collection[str],
) -> set[str]:
    """The keys of the passages that must go, besides those that are `gone` already.

    They go from a section's end, and the `needed` ones last. A section may pass its share while the whole has room.
    """
    cut = set(gone)
    for at, text in texts.items():
        while (limit := sections[at].limit) and _size(text, cut, limit) > _room(limit) and _cut_one(text, cut, needed):
            pass
    main = {at: texts.get(at, ()) for at, section in enumerate(sections) if section.is_counted}
    if whole:
        headings = [sections[at].heading for at in main]
        frame = FOR_THE_TITLE + FOR_A_HEADING * len(main) if whole.unit == "pages" else _length(headings, whole)
        while True:
            sizes = {at: _size(text, cut, whole) for at, text in main.items()}
            fullest = max(main, key=lambda at: sizes[at] / max(1, sections[at].words))
            if frame + sum(sizes.values()) <= _room(whole) or not _cut_one(main[fullest], cut, needed):
                break
    return cut - set(gone)


def word_count(texts: Iterable[str]) -> int:
    return sum(len(text.removeprefix(TABLE_ROW).replace(CELL_BREAK, " ").split()) for text in texts)


def _cut_one(text: SectionText, cut: set[str], needed: Collection[str]) -> bool:
    """False if nothing is left. A heading goes when all that stood under it has."""
    standing = [
        (
            row.kind == "entry" or is_table_header(text, at),
            item.key in needed or bool(PLACEHOLDER.search(item.text)),
            item.key,
        )
        for at, row in enumerate(text)
        for item in row.passages
        if item.key not in cut
    ]
    if standing:
        cut.add(standing[-1][2] if standing[-1][0] else min(reversed(standing), key=lambda it: it[:2])[2])
    return bool(standing)


def _room(limit: Limit) -> int:
    return limit.most * (LINES_ON_A_PAGE if limit.unit == "pages" else 1)


def _length(texts: Sequence[str], limit: Limit) -> int:
    """A browser counts the break after a paragraph as up to four characters."""
    return len(" ".join(texts)) + 4 if limit.unit == "characters" else word_count(texts)


def _size(text: SectionText, cut: Collection[str], limit: Limit) -> float:
    size = 0.0
    for row in text:
        if not (texts := [item.text for item in row.passages if item.key not in cut]):
            continue
        if limit.unit == "pages":
            width = IN_A_TABLE_ROW if is_table_row(row) else CHARACTERS_ON_A_LINE
            size += math.ceil(len(" ".join(texts)) / width) + SPACE_AROUND[row.kind]
        else:
            size += _length(texts, limit)
    return size
