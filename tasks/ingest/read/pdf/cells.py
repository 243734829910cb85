"""Group a PDF page's words into cells."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from statistics import median

from vouched.schemas.documents import Link
from vouched.tasks.ingest.read.common.plain import BULLET
from vouched.tasks.ingest.read.pdf.words import Font, Word
from vouched.tasks.text.cleaning import clean

CELL_GAP = 1.1
"""In ems, as are all distances here."""
FARTHEST_MARK = 3.5


@dataclass(eq=False)
class Cell:
    """A run of words on one baseline, with no wide gap between them."""

    text: str
    left: float
    right: float
    baseline: float
    font: Font
    """That of most of its letters."""
    first_word_width: float
    order: int
    """Its place in the order in which the page is drawn."""
    page: int
    mark_left: float | None = None
    """Where its bullet is, if it has one. `left` is where the text starts."""
    links: list[Link] = field(default_factory=list)

    @property
    def start(self) -> float:
        return self.left if self.mark_left is None else self.mark_left

    def is_beside(self, other: "Cell") -> bool:
        return abs(self.baseline - other.baseline) < 0.45 * min(self.font.size, other.font.size)


def page_cells(words: list[Word], dots: list[tuple[float, float]], page: int) -> list[Cell]:
    marks, runs = [], []
    for run in _runs(words):
        if len(run) == 1 and _is_mark(run[0].text):
            marks.append(run[0])
        else:
            runs.append(run)
    cells = [cell for order, run in enumerate(runs) if (cell := _cell(run, order, page)).text]

    # A mark may stand apart from its text, be drawn at another time, or be a shape.
    for mark in marks:
        owner = _marked_cell(cells, mark.left, mark.baseline - 0.3 * mark.font.size)
        if owner and owner.mark_left is None:
            owner.mark_left = mark.left
        elif any(character.isalnum() for character in mark.text):
            cells.append(_cell([mark], len(runs), page))
    for x, y in dots:
        is_alone = sum(abs(y - other_y) < 1 and abs(x - other_x) < 16 for other_x, other_y in dots) == 1
        if is_alone and (owner := _marked_cell(cells, x, y)) and owner.mark_left is None:
            owner.mark_left = x
    return cells


def in_rows(cells: list[Cell]) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    for cell in sorted(cells, key=lambda cell: cell.baseline):
        if rows and cell.is_beside(rows[-1][0]):
            rows[-1].append(cell)
        else:
            rows.append([cell])
    return [sorted(row, key=lambda cell: cell.left) for row in rows]


def _runs(words: list[Word]) -> list[list[Word]]:
    runs: list[list[Word]] = []
    for word in words:
        if runs and _is_next(runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [part for run in runs for part in _at_odd_gaps(run)]


def _at_odd_gaps(run: list[Word]) -> list[list[Word]]:
    """Justified text stretches all its spaces alike, so one much wider than the rest parts two cells."""
    gaps = [(after.left - before.right) / after.font.size for before, after in pairwise(run)]
    parts = [[run[0]]]
    for gap, (before, word) in zip(gaps, pairwise(run), strict=True):
        is_odd = gap > max(0.65, 2.2 * min(gaps)) and len(before.text) > 1 and before.text[-1].isalnum()
        if is_odd and word.text[0].isalnum():
            parts.append([])
        parts[-1].append(word)
    return parts


def _is_next(before: Word, word: Word) -> bool:
    if not (before.font.is_upright or word.font.is_upright):
        return abs(before.left - word.left) < word.font.size
    em = max(before.font.size, word.font.size)
    gap = word.left - before.right
    return abs(word.baseline - before.baseline) < 0.5 * em and -em < gap < CELL_GAP * min(
        before.font.size, word.font.size
    )


def _is_mark(text: str) -> bool:
    text = clean(text)
    return text == "o" or bool((found := BULLET.match(f"{text} x")) and found.end() == len(text) + 1)


def _marked_cell(cells: list[Cell], x: float, y: float) -> Cell | None:
    """The cell that a mark at this place stands before. A mark between two close cells only separates them."""
    level = [cell for cell in cells if -0.1 < (cell.baseline - y) / cell.font.size < 0.8]
    if any(cell.left < x < cell.right + cell.font.size for cell in level):
        return None
    after = [cell for cell in level if 0 < cell.left - x < FARTHEST_MARK * cell.font.size]
    return min(after, key=lambda cell: cell.left, default=None)


def _cell(words: list[Word], order: int, page: int) -> Cell:
    mark_left = None
    if len(words) > 1 and _is_mark(words[0].text) and words[0].text != "o":
        mark_left, words = words[0].left, words[1:]
    text = clean(_joined(words))
    if mark_left is None and (glued := BULLET.match(text)):
        mark_left, text = words[0].left, text[glued.end() :]
    letters: Counter[Font] = Counter()
    for word in words:
        letters[word.font] += len(word.text)
    font = letters.most_common(1)[0][0]
    return Cell(
        text=text,
        left=words[0].left,
        right=words[-1].right,
        baseline=next(word.baseline for word in words if word.font == font),
        font=font,
        first_word_width=words[0].right - words[0].left,
        order=order,
        page=page,
        mark_left=mark_left,
        links=[
            Link(anchor=clean(" ".join(word.text for word in run)).strip(",.;|"), url=url)
            for url, run in groupby(words, lambda word: word.url)
            if url
        ],
    )


def _joined(words: list[Word]) -> str:
    """Spaced-out letters, as in "S K I L L S", are one word until a gap that is wider than the rest."""
    gaps = [after.left - before.right for before, after in pairwise(words)]
    is_spaced = len(words) >= 4 and sum(bool(re.fullmatch(r"[^\W\d]", word.text)) for word in words) >= 0.75 * len(
        words
    )
    widest = 1.5 * median(gaps) if is_spaced else float("-inf")
    return words[0].text + "".join(
        (" " if gap > widest else "") + word.text for gap, word in zip(gaps, words[1:], strict=True)
    )
