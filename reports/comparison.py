"""The tailored CV against the original: what was reworded, added, merged, moved and left out."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from vouched.reports.word_changes import Words, likeness, word_changes
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Block, Claim, Draft

ALIKE = 0.5
"""Outside a role, a sentence that shares less than this with a line is new, not a rewording."""
LONGEST_HEADING = 4
"""In words."""

Position = tuple[int, int]
"""The indexes of a block and of a claim in it."""
Mark = Literal["reworded", "new", "moved up", "moved down", "merged", "replaced", "left out", "cut to fit"]


@dataclass(frozen=True)
class Sentence:
    """A claim, with the words in which it differs from the line that it stands for."""

    claim: Claim
    changes: tuple[Words, ...] = ()
    """Empty if it is as it was, but for capitals or a full stop."""


@dataclass(frozen=True)
class Row:
    """A block of the tailored CV, or a line of the original that is not sent."""

    block: Block
    sentences: tuple[Sentence, ...]
    marks: tuple[Mark, ...] = ()
    is_gone: bool = False


def compare(draft: Draft, cut: tuple[Quote, ...] = ()) -> list[Row]:
    """Every block, and each line that is gone after the one that it followed. With no original, there are no marks."""
    if not draft.original:
        return [Row(block, tuple(map(Sentence, block.claims))) for block in draft.blocks]
    origins = origins_of(draft)
    moves = _moves(draft, origins)
    gone_after: dict[int, list[Quote]] = {}
    block_of, last = {line: number for (number, _), line in origins.items()}, 0
    copies = (claim for block in draft.blocks for claim in block.claims if claim.status == "verbatim")
    rearranged = {line for claim in copies if claim.evidence[1:] for line in claim.evidence}
    for index, line in enumerate(draft.original):
        if index not in block_of:
            gone_after.setdefault(last, []).extend([line] * (line not in rearranged))
        elif draft.blocks[block_of[index]].kind != "bullet" or block_of[index] not in moves:
            last = block_of[index]
            while _goes_on_heading(draft.blocks[last : last + 2]):
                last += 1
    rows: list[Row] = []
    for number, block in enumerate(draft.blocks):
        lines = [origins.get((number, index)) for index in range(len(block.claims))]
        rows.append(_kept(block, [None if at is None else draft.original[at] for at in lines], moves.get(number)))
        rows += (_gone(draft, line, draft.blocks[number : number + 2], cut) for line in gone_after.get(number, ()))
    return rows


def count_marks(rows: list[Row]) -> Counter[str]:
    return Counter("moved" if mark.startswith("moved") else mark for row in rows for mark in row.marks)


def _kept(block: Block, lines: list[Quote | None], moved: Mark | None) -> Row:
    sentences = tuple(
        Sentence(claim)
        if _is_rearranged(block, claim) or (line and _plain(line.text) == _plain(claim.text))
        else Sentence(claim, tuple(word_changes(line.text if line else "", claim.text)))
        for claim, line in zip(block.claims, lines, strict=True)
    )
    written: list[Mark] = ["reworded" if any(lines) else "new"] if any(item.changes for item in sentences) else []
    return Row(block, sentences, (moved, *written) if moved else tuple(written))


def _goes_on_heading(pair: tuple[Block, ...]) -> bool:
    """Whether the second block is a further line of the same role's heading, such as its dates."""
    return len(pair) == 2 and pair[0].part == pair[1].part == "entry" and pair[0].entry == pair[1].entry


def _plain(text: str) -> str:
    return text.casefold().rstrip(".")


def _is_rearranged(block: Block, claim: Claim) -> bool:
    """Code puts the words of a role's heading, and the contact details, in an order of its own."""
    return claim.status == "verbatim" and (block.part == "entry" or len(claim.evidence) > 1)


def _gone(draft: Draft, line: Quote, neighbours: tuple[Block, ...], cut: tuple[Quote, ...]) -> Row:
    claim = Claim(text=line.text, status="verbatim", evidence=(line,))
    bullet = next((block for block in neighbours if block.kind == "bullet"), None)
    block = Block(kind=bullet.kind, level=bullet.level) if bullet else Block(kind="paragraph")
    using = [it for it in draft.blocks if any(line in c.evidence and c.status != "verbatim" for c in it.claims)]
    mark: Mark = "cut to fit" if line in cut else "left out"
    if line not in cut and any(map(_is_under_an_entry, using)):
        mark = "merged"
    elif line not in cut and any((it.kind == "bullet") == bool(bullet) or it.section == "skills" for it in using):
        mark = "replaced"
    return Row(block.having(claims=(claim,)), (Sentence(claim, (Words("removed", line.text),)),), (mark,), is_gone=True)


def _is_under_an_entry(block: Block) -> bool:
    return block.entry is not None or (block.kind == "bullet" and block.section is None)


def origins_of(draft: Draft) -> dict[Position, int]:
    """The line of the original that each claim stands for. Copies choose first, then a role's bullets, then the rest.
    Of two lines with the same words, a claim takes the first after its own heading."""
    origins: dict[Position, int] = {}

    def assign(takes_its_turn: Callable[[Block, Claim], bool]) -> None:
        heading = 0
        for number, block in enumerate(draft.blocks):
            for index, claim in enumerate(block.claims):
                if (number, index) not in origins and takes_its_turn(block, claim):
                    taken, lines = set(origins.values()), range(len(draft.original))
                    free = [line for line in (*lines[heading:], *lines[:heading]) if line not in taken]
                    if (line := _origin(claim, block, free, draft.original)) is not None:
                        origins[number, index] = line
            heading = origins.get((number, 0), heading) if block.kind in ("heading", "subheading") else heading

    assign(lambda _, claim: claim.status == "verbatim")
    assign(lambda block, _: _is_under_an_entry(block) or block.kind == "heading")
    assign(lambda block, _: block.kind != "headline")
    return origins


def _origin(claim: Claim, block: Block, free: list[int], original: tuple[Quote, ...]) -> int | None:
    if block.kind == "heading" and claim.status != "verbatim":
        # A new heading cites the old headings of its lines first, and then those lines.
        old = [quote for quote in claim.evidence[:1] if len(quote.text.split()) <= LONGEST_HEADING]
        same = [line for line in free if original[line].text.casefold() == claim.text.casefold()]
        return next(iter(same or [line for line in free if original[line] in old]), None)
    if claim.status == "verbatim" or _is_under_an_entry(block):
        return next((line for line in free if original[line] in claim.evidence[:1]), None)
    alike = {line: likeness(original[line].text, claim.text) for line in free if original[line] in claim.evidence}
    return max((line for line in alike if alike[line] >= ALIKE), key=alike.__getitem__, default=None)


def _moves(draft: Draft, origins: dict[Position, int]) -> dict[int, Mark]:
    """By block: the sections that changed places, and the bullets that did so within their list."""
    runs = groupby(range(len(draft.blocks)), lambda number: draft.blocks[number].kind == "bullet")
    lists = [list(run) for is_bullet, run in runs if is_bullet]
    lists.append([number for number, block in enumerate(draft.blocks) if block.kind == "heading"])
    moves: dict[int, Mark] = {}
    for numbers in lists:
        lines = {number: origins[number, 0] for number in numbers if (number, 0) in origins}
        unmoved, reached = _longest_rising(list(lines.values())), -1
        for number, line in lines.items():
            if line in unmoved:
                reached = line
            else:
                moves[number] = "moved up" if line > reached else "moved down"
    return moves


def _longest_rising(lines: list[int]) -> set[int]:
    """The most lines that are still in their order. Only the others have moved."""
    runs: list[tuple[int, ...]] = [()]
    for line in lines:
        length = bisect_left(runs, line, lo=1, key=lambda run: run[-1])
        runs[length : length + 1] = [(*runs[length - 1], line)]
    return set(runs[-1])
