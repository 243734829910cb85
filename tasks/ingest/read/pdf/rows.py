"""Join a region's cells into rows: wrapped lines are rejoined, and a margin's dates stay with their role."""

import re
from dataclasses import dataclass, field

from vouched.tasks.ingest.read.common.headings import is_heading
from vouched.tasks.ingest.read.common.plain import UNFINISHED
from vouched.tasks.ingest.read.pdf.cells import Cell, in_rows
from vouched.tasks.ingest.read.pdf.columns import Region
from vouched.tasks.text.dates import PERIOD

LINE_SPACING = 1.9
"""The most, in ems, between the baselines of one paragraph."""
ROOM_ABOVE_HEADING = 1.7
MARGIN_SHARE = 0.35
LABELLED = re.compile(r"[A-Z][\w &/+-]{1,28}: ")
IS_ADDRESS = re.compile(r"\S*(?:@|://|\.\w{2,}\b)")

Stack = list[Cell]
"""Cells, one under the other, that are one text."""


@dataclass
class Row:
    """The texts that stand side by side and become one line."""

    stacks: list[Stack]
    extras: list[Stack] = field(default_factory=list)
    """What stood in the margin under one of its cells."""

    @property
    def first(self) -> Cell:
        return self.stacks[0][0]


def region_rows(region: Region) -> list[Row]:
    rows: list[Row] = []
    for cells in in_rows(region.cells):
        rest = [
            cell for cell in cells if not (_joins(cell, cells, rows[-1:], region) or _lifts(cell, cells, rows, region))
        ]
        for cell in rest:
            if cell is rest[0] or (cell.mark_left is not None and rest[0].mark_left is not None):
                rows.append(Row([]))
            rows[-1].stacks.append([cell])
    return rows


def continues_in_lower_case(above: Cell, cell: Cell) -> bool:
    starts_low = cell.text[0].islower() and not IS_ADDRESS.match(cell.text)
    return cell.mark_left is None and starts_low and not above.text.endswith((".", "!", "?", ":"))


def _joins(cell: Cell, beside: list[Cell], last_row: list[Row], region: Region) -> bool:
    """Add a cell to the text that it is the next line of, if there is one."""
    for stack in (stack for row in last_row for stack in row.stacks):
        above = stack[-1]
        is_own_row = len(beside) > 1 and stack[0].mark_left is None and cell.order != above.order + 1
        if _leaves_the_list(stack, cell, beside):
            continue
        if _is_under(above, cell) and _wraps(stack, cell, _edge(stack, last_row[0], region), is_own_row):
            stack.append(cell)
            return True
    return False


def _leaves_the_list(stack: Stack, cell: Cell, beside: list[Cell]) -> bool:
    """Whether a cell under a bullet heads what follows: it is not indented, and has dates beside it or room above."""
    mark, em = stack[0].mark_left, cell.font.size
    if mark is None or cell.left > mark + 0.3 * em or not cell.text[0].isupper() or UNFINISHED.search(stack[-1].text):
        return False
    has_dates = any(PERIOD.search(other.text) for other in beside if other is not cell)
    return has_dates or cell.baseline - stack[-1].baseline > ROOM_ABOVE_HEADING * em


def _lifts(cell: Cell, beside: list[Cell], rows: list[Row], region: Region) -> bool:
    """Add a cell to the row whose margin it goes on, such as the dates under a role's place."""
    width = region.right - min(other.start for other in region.cells)
    if cell.right - cell.left > MARGIN_SHARE * width:
        return False
    for row in (row for row in rows[-4:] if len(row.stacks) > 1):
        for stack in [*row.stacks, *row.extras]:
            above = stack[-1]
            if not _is_under(above, cell) or above.right - above.left > MARGIN_SHARE * width:
                continue
            is_drawn_together = cell.order == above.order + 1 and len(beside) > 1
            is_beside_bullet = cell is not beside[0] and rows[-1].first.mark_left is not None
            if is_drawn_together or is_beside_bullet or any(other.mark_left is not None for other in beside):
                if _are_one_label(above.text, cell.text):
                    stack.append(cell)
                else:
                    row.extras.append([cell])
                return True
    return False


def _are_one_label(above: str, below: str) -> bool:
    """Whether two lines of a margin are one period or one heading that did not fit."""
    both = f"{above} {below}"
    period = PERIOD.search(both)
    is_split = period is not None and period.start() < len(above) < period.end()
    return is_split or is_heading(both) or above.endswith(("-", "–", "—")) or below.startswith(("-", "–", "—"))


def _is_under(above: Cell, cell: Cell) -> bool:
    em = above.font.size
    edges = (
        (above.left, cell.left),
        (above.start, cell.left),
        (above.right, cell.right),
        ((above.left + above.right) / 2, (cell.left + cell.right) / 2),
    )
    is_aligned = any(abs(one - other) < 0.9 * em for one, other in edges)
    return cell.mark_left is None and is_aligned and 0.5 * em < cell.baseline - above.baseline < LINE_SPACING * em


def _edge(stack: Stack, row: Row, region: Region) -> tuple[float, float]:
    """How far this text's lines could have run, and how far lines like it do run."""
    first = stack[0]
    room = min((other[0].start for other in row.stacks if other[0].left > first.right), default=region.right)
    alike = (
        cell.right
        for cell in region.cells
        if abs(cell.left - stack[-1].left) < 2 * first.font.size and cell.right <= room
        if first.mark_left is None or abs(cell.font.size - first.font.size) < 0.3
    )
    return room, max(alike, default=room)


def _wraps(stack: Stack, cell: Cell, edge: tuple[float, float], is_own_row: bool) -> bool:
    first, above = stack[0], stack[-1]
    room, reach = edge
    em = above.font.size
    if abs(cell.font.size - em) > 0.06 * em or (is_own_row and not continues_in_lower_case(above, cell)):
        return False
    is_full = above.right + em + cell.first_word_width > reach and reach - above.left > 0.5 * (room - above.left)
    is_wide = above.right - above.left > 0.5 * (reach - above.left) and (" " in above.text or is_full)
    if is_wide and (continues_in_lower_case(above, cell) or UNFINISHED.search(above.text)):
        return is_full or len(above.text) > 20
    if (
        first.mark_left is not None
        and cell.left > first.mark_left + 0.3 * em
        and abs(cell.left - first.left) < 0.4 * em
    ):
        return is_full or not above.text.endswith(".")
    is_new = LABELLED.match(cell.text) or PERIOD.search(f"{above.text} {cell.text}") or is_heading(cell.text)
    is_alike = (cell.font.is_bold, cell.font.colour) == (above.font.is_bold, above.font.colour)
    has_ended = first.mark_left is not None and above.text.endswith(".")
    so_far = " ".join(item.text for item in stack)
    is_prose = sum(word.islower() for word in so_far.split()) + so_far.count(",") >= 2 or so_far.endswith("-")
    return is_full and is_alike and is_prose and not is_new and not has_ended
