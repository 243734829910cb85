"""Split a page into regions that are each read from top to bottom.

A gutter alone does not make columns: dates in a margin and the cells of a table have one too, and
belong with what is beside them. Two sides are columns when each is a flow of its own.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from vouched.tasks.ingest.read.common.headings import is_heading
from vouched.tasks.ingest.read.pdf.cells import Cell
from vouched.tasks.text.dates import YEAR

FEWEST_CELLS = 3
SIDEBAR_SHARE = 0.8
"""A column narrower than this share of its neighbour is a sidebar."""


@dataclass(frozen=True)
class Region:
    """A part of a page, such as a column, that is read from top to bottom."""

    cells: list[Cell]
    right: float
    """As far as its text could have run."""
    is_column: bool = False
    is_sidebar: bool = False


def page_regions(cells: list[Cell], width: float) -> list[Region]:
    if not cells:
        return []
    right = max(width - min(cell.start for cell in cells), *(cell.right for cell in cells))
    return _split(Region(cells, right))


def _split(region: Region) -> list[Region]:
    candidates = [sides for sides in _gutters(region.cells) if _are_flows(*sides)]
    if not candidates:
        return [region] if region.cells else []
    left, right = max(candidates, key=lambda sides: (len(sides[0]) + len(sides[1]), min(map(len, sides))))
    inside = {*left, *right}
    top = min(cell.baseline for cell in inside)
    above = [cell for cell in region.cells if cell not in inside and cell.baseline <= top]
    below = [cell for cell in region.cells if cell not in inside and cell.baseline > top]
    gutter = min(cell.start for cell in right)
    left_width, right_width = gutter - min(cell.start for cell in left), region.right - gutter
    has_sidebar = not region.is_column and min(len(left), len(right)) > 2 * FEWEST_CELLS
    parts = [
        replace(region, cells=above),
        Region(left, gutter, True, region.is_sidebar or (has_sidebar and left_width < SIDEBAR_SHARE * right_width)),
        Region(
            right, region.right, True, region.is_sidebar or (has_sidebar and right_width < SIDEBAR_SHARE * left_width)
        ),
        replace(region, cells=below),
    ]
    return [found for part in parts for found in _split(part)]


def _gutters(cells: list[Cell]) -> Iterator[tuple[list[Cell], list[Cell]]]:
    """The cells on each side of every stretch of a vertical line that no text crosses."""
    starts = Counter(int(cell.start) for cell in cells)
    downwards = sorted(cells, key=lambda cell: cell.baseline)
    for x in sorted(start - 1 for start in starts if starts[start] + starts[start + 1] >= 2):
        band: list[Cell] = []
        last = None
        for cell in [*downwards, None]:
            if cell is not None and not cell.start < x < cell.right:
                band += [] if last and cell.is_beside(last) else [cell]
                continue
            band = [other for other in band if cell is None or not other.is_beside(cell)]
            left, right = [item for item in band if item.start < x], [item for item in band if item.start >= x]
            if min(len(left), len(right)) >= FEWEST_CELLS:
                yield left, right
            band, last = [], cell


def _are_flows(left: list[Cell], right: list[Cell]) -> bool:
    if left[-1].baseline < right[0].baseline or right[-1].baseline < left[0].baseline:
        return False
    headings = [sum(cell.mark_left is None and is_heading(cell.text) for cell in side) for side in (left, right)]
    dates = [sum(len(cell.text) < 30 and bool(re.search(YEAR, cell.text)) for cell in side) for side in (left, right)]
    sizes = [len(left), len(right)]
    if all(headings):
        return all(head + date < 0.7 * size for head, date, size in zip(headings, dates, sizes, strict=True))
    # A program that sets columns finishes one before it starts the other.
    on_left = set(left)
    drawn = sorted([*left, *right], key=lambda cell: cell.order)
    switches = sum((before in on_left) != (after in on_left) for before, after in pairwise(drawn))
    narrower = min((0, 1), key=lambda side: sum(len(cell.text) for cell in (left, right)[side]))
    few, many = ((left, right), (right, left))[narrower]
    are_labels = 2 * len(few) < len(many) and all(any(cell.is_beside(other) for other in many) for cell in few)
    return switches <= 2 and dates[narrower] < 0.3 * len(few) and not are_labels
