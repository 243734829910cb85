"""Put the regions of all pages into one reading order, as lines."""

from collections import Counter
from functools import reduce
from itertools import pairwise

from vouched.schemas.documents import Line, LineKind
from vouched.tasks.ingest.read.common.headings import is_heading
from vouched.tasks.ingest.read.common.hyphens import rejoin, vocabulary
from vouched.tasks.ingest.read.pdf.columns import Region
from vouched.tasks.ingest.read.pdf.rows import Row, Stack, continues_in_lower_case, region_rows
from vouched.tasks.ingest.read.pdf.words import Font

TITLE_SIZE = 1.25
"""Relative to the body text."""


def document_lines(regions: list[Region]) -> list[Line]:
    cells = [cell for region in regions for cell in region.cells]
    if not cells:
        return []
    known = vocabulary(cell.text for cell in cells)
    sizes: Counter[float] = Counter()
    for cell in cells:
        sizes[round(cell.font.size, 1)] += len(cell.text)
    body = sizes.most_common(1)[0][0]

    rows = _reading_order(regions, body)
    title = _take_title(rows, body)
    lines, outermost = [], None
    for row in rows:
        mark, font = row.first.mark_left, row.first.font
        outermost = None if mark is None else min(mark, outermost or mark)
        stacks = [*row.stacks, *row.extras]
        kind: LineKind = "bullet" if mark is not None else "row" if len(stacks) > 1 else "text"
        text = _text(stacks, known)
        lines.append(
            Line(
                text=text,
                kind="heading" if row is title else kind,
                level=int(row is title)
                if mark is None or outermost is None
                else 1 + (mark - outermost > 0.5 * font.size),
                links=tuple(link for stack in stacks for cell in stack for link in cell.links),
                page=row.first.page,
                style=_style(font),
                stands_out=font.is_bold or font.size > 1.1 * body,
            )
        )
    return lines


def _reading_order(regions: list[Region], body: float) -> list[Row]:
    """The main text runs on from page to page, and the sidebars follow it.

    Whatever opens the first page's columns before any heading, such as a name or a summary, stays at the top.
    """
    opening: list[Row] = []
    main: list[Row] = []
    sidebars: list[Row] = []
    heading_fonts = {cell.font for region in regions for cell in region.cells if is_heading(cell.text)}
    heading_fonts = {font for font in heading_fonts if font.is_bold or font.size > 1.1 * body}
    has_sidebar = any(region.is_sidebar and region.cells[0].page == 1 for region in regions)
    for region in regions:
        rows, flow = region_rows(region), sidebars if region.is_sidebar else main
        if has_sidebar and not flow:
            headed = next(
                (at for at, row in enumerate(rows) if is_heading(row.first.text) or row.first.font in heading_fonts),
                len(rows),
            )
            if headed < len(rows) or region.is_sidebar or not region.is_column:
                has_title = max((row.first.font.size for row in rows[:headed]), default=0) > max(
                    (row.first.font.size for row in opening), default=0
                )
                opening = rows[:headed] + opening if has_title else opening + rows[:headed]
                rows = rows[headed:]
        if (
            flow
            and rows
            and len(rows[0].stacks) == 1
            and continues_in_lower_case(flow[-1].stacks[-1][-1], rows[0].first)
        ):
            flow[-1].stacks[-1] += rows.pop(0).stacks[0]
        flow += rows
    return opening + main + sidebars


def _take_title(rows: list[Row], body: float) -> Row | None:
    """Give the first page's largest text a row of its own, even if it wraps or has something beside it."""
    candidates = [
        (stack, row)
        for row in rows
        if row.first.page == 1 and row.first.mark_left is None
        for stack in row.stacks
        if not is_heading(stack[0].text) and any(character.isalpha() for character in stack[0].text)
    ]
    stack, row = max(candidates, key=lambda found: round(found[0][0].font.size), default=(None, None))
    if stack is None or row is None or stack[0].font.size < TITLE_SIZE * body:
        return None
    at = next(index for index, other in enumerate(rows) if other is row)
    row.stacks.remove(stack)
    title = Row([stack])
    rows[at : at + 1] = [title, row] if row.stacks else [title]
    if (
        len(stack[0].text.split()) == 1
        and at + 1 < len(rows)
        and abs(rows[at + 1].first.font.size - stack[0].font.size) < 0.1
    ):
        stack += rows[at + 1].stacks.pop(0)
        rows[at + 1 : at + 2] = [rows[at + 1]] if rows[at + 1].stacks else []
    return title


def _text(stacks: list[Stack], known: frozenset[str]) -> str:
    texts = [
        reduce(lambda before, after: rejoin(before, after, known), (cell.text for cell in stack)) for stack in stacks
    ]
    joined = texts[0]
    for (before, after), text in zip(pairwise(stacks), texts[1:], strict=True):
        gap = (after[0].left - before[0].right) / after[0].font.size
        has_own_separator = joined.endswith(("|", "·", "•", ":", ",")) or text.startswith(("|", "·", "•"))
        joined += (" " if has_own_separator or (-0.3 < gap < 0.5 and after[0].is_beside(before[0])) else " | ") + text
    return joined


def _style(font: Font) -> str:
    return f"{font.size:.0f} {font.is_bold} {font.colour} {font.name}"
