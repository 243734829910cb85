"""The tailored CV against the original: what was reworded, added, moved and left out."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from vouched.reports.word_changes import Words, likeness, word_changes
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Block, Claim, Draft

HEADINGS = ("title", "heading", "subheading")
ALIKE = 0.5
"""A summary's sentence that shares less than this with a line is new, not a rewording."""

Place = tuple[int, int]
"""The indexes of a block and of a claim in it."""
Mark = Literal["reworded", "new", "moved up", "moved down", "replaced", "left out", "cut to fit"]


@dataclass(frozen=True)
class Sentence:
    claim: Claim
    changes: tuple[Words, ...] = ()
    """Empty if it is as it was."""


@dataclass(frozen=True)
class Row:
    block: Block
    sentences: tuple[Sentence, ...]
    marks: tuple[Mark, ...] = ()
    is_gone: bool = False
    """A line of the original that is not sent."""


def compare(draft: Draft, cut: tuple[Quote, ...] = ()) -> list[Row]:
    """Every block, with the lines that are gone where they stood. A draft without an original has no marks."""
    if not draft.original:
        return [Row(block, tuple(map(Sentence, block.claims))) for block in draft.blocks]
    origins = _origins(draft)
    unmoved = _longest_rising([origins[place] for place in sorted(origins)])
    gone = sorted(set(range(len(draft.original))) - set(origins.values()), reverse=True)
    rows: list[Row] = []
    reached = -1
    for number, block in enumerate(draft.blocks):
        lines = [origins.get((number, index)) for index in range(len(block.claims))]
        reached = max([reached, *(line for line in lines if line in unmoved)])
        ahead = min((line for line in unmoved if line > reached), default=len(draft.original))
        moved: list[Mark] = []
        if block.kind == "bullet" and lines and lines[0] is not None and lines[0] not in unmoved:
            moved = ["moved up" if lines[0] > reached else "moved down"]
        rows.append(_kept(block, [None if line is None else draft.original[line] for line in lines], moved))
        while gone and gone[-1] < ahead:
            rows.append(_gone(draft, draft.original[gone.pop()], draft.blocks[number : number + 2], cut))
    return rows


def count_marks(rows: list[Row]) -> Counter[str]:
    return Counter("moved" if mark.startswith("moved") else mark for row in rows for mark in row.marks)


def _kept(block: Block, lines: list[Quote | None], moved: list[Mark]) -> Row:
    sentences = tuple(
        Sentence(claim)
        if line and line.text == claim.text
        else Sentence(claim, tuple(word_changes(line.text if line else "", claim.text)))
        for claim, line in zip(block.claims, lines, strict=True)
    )
    written: list[Mark] = ["reworded" if any(lines) else "new"] if any(item.changes for item in sentences) else []
    return Row(block, sentences, (*moved, *written))


def _gone(draft: Draft, line: Quote, neighbours: tuple[Block, ...], cut: tuple[Quote, ...]) -> Row:
    claim = Claim(text=line.text, status="verbatim", evidence=(line,))
    bullet = next((block for block in neighbours if block.kind == "bullet"), None)
    block = (bullet or Block(kind="paragraph")).having(fixed="", claims=(claim,))
    mark: Mark = "cut to fit" if line in cut else "left out" if bullet or line in draft.left_out else "replaced"
    return Row(block, (Sentence(claim, (Words("removed", line.text),)),), (mark,), is_gone=True)


def _origins(draft: Draft) -> dict[Place, int]:
    """The line of the original that each claim stands for. Headings stay put, so it is sought between them."""
    origins: dict[Place, int] = {}

    def assign(number: int, start: int, end: int) -> None:
        block = draft.blocks[number]
        for index, claim in enumerate(block.claims):
            taken = set(origins.values())
            free = [line for line in range(start, end) if line not in taken]
            if (line := _origin(claim, block, free, draft.original)) is not None:
                origins[number, index] = line

    for number, block in enumerate(draft.blocks):
        if block.kind in HEADINGS:
            assign(number, max(origins.values(), default=-1) + 1, len(draft.original))
    headings = {number: line for (number, _), line in origins.items()}
    for number, block in enumerate(draft.blocks):
        if block.kind not in HEADINGS:
            start = max((line + 1 for at, line in headings.items() if at < number), default=0)
            end = min((line for at, line in headings.items() if at > number), default=len(draft.original))
            assign(number, start, end)
    return origins


def _origin(claim: Claim, block: Block, free: list[int], original: tuple[Quote, ...]) -> int | None:
    if claim.status == "verbatim" or block.kind == "bullet":
        return next((line for line in free if original[line] in claim.evidence[:1]), None)
    alike = {line: likeness(original[line].text, claim.text) for line in free if original[line] in claim.evidence}
    return max((line for line in alike if alike[line] >= ALIKE), key=alike.__getitem__, default=None)


def _longest_rising(lines: list[int]) -> set[int]:
    """The most lines that are still in their order. Only the others have moved."""
    runs: list[tuple[int, ...]] = [()]
    for line in lines:
        length = bisect_left(runs, line, lo=1, key=lambda run: run[-1])
        runs[length : length + 1] = [(*runs[length - 1], line)]
    return set(runs[-1])
