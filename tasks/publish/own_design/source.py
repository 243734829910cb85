"""The applicant's Word file as a CV: its lines, each with its place in the file."""

from copy import deepcopy
from dataclasses import dataclass, field
from itertools import pairwise

from docx.shared import Pt

from vouched.schemas.documents import Lines
from vouched.tasks.ingest.read.word.document import read_docx
from vouched.tasks.ingest.read.word.visibility import find
from vouched.tasks.publish.own_design.archive import WordFile
from vouched.tasks.publish.own_design.markup import PARAGRAPH, ROW, Element, new, remove, runs_of, text_of
from vouched.tasks.publish.own_design.places import Place, locate
from vouched.tasks.publish.own_design.wording import split_runs
from vouched.tasks.text.sentences import split_paragraphs
from vouched.tasks.understand.cv.rules import find_outline, label_lines
from vouched.tasks.understand.cv.tidy import tidied

FIXED_SIZE = (
    "ancestor::w:txbxContent[not(../../wps:bodyPr/a:spAutoFit or contains(../@style, 'mso-fit-shape-to-text:t'))]"
    " | ancestor-or-self::w:tr[w:trPr/w:trHeight/@w:hRule='exact'] | w:pPr/w:framePr[@w:hRule='exact']"
)


@dataclass(eq=False)
class Passage:
    """A paragraph or a table's row with the lines in it, or the part of one that a heading leaves free."""

    lines: list[int]
    places: list[Place]
    element: Element
    is_whole: bool
    """Nothing else is in the element, so it can be moved or deleted."""
    untouched: Element = field(init=False)
    """A copy from before any edit, as a model for new paragraphs."""

    def __post_init__(self) -> None:
        self.untouched = deepcopy(self.element)


class Source:
    """A cleaned Word file that is about to be edited. Lines are known by their index, as in `Draft.original`."""

    def __init__(self, data: bytes, fixed: set[int]) -> None:
        """`fixed` are the lines that stay where they are: headings, titles, dates and contact details."""
        self.file, lines = WordFile(data), lines_in(data)
        self.lines, self.texts = label_lines(lines, find_outline(lines)), [line.text for line in lines]
        self.places = locate(self.file, self.texts)
        for above, below in reversed(list(pairwise(range(len(lines))))):
            if self._share_a_paragraph(above, below) and not fixed >= {above, below}:
                _split_at_line_break(self.places[above][-1], self.places[below][0])
        self.places = locate(self.file, self.texts)
        self._lines_in: dict[Element, set[int]] = {}
        for line, places in enumerate(self.places):
            for place in places:
                self._lines_in.setdefault(place.paragraph, set()).add(line)

    def passages(self, apart: set[int]) -> dict[int, Passage]:
        """By line. The sentences of a paragraph share one, except for the lines in `apart`."""
        runs: list[list[int]] = []
        for line in (line for line, places in enumerate(self.places) if places):
            if runs and self._share_a_paragraph(runs[-1][-1], line) and apart.isdisjoint([runs[-1][-1], line]):
                runs[-1].append(line)
            else:
                runs.append([line])
        return {line: passage for passage in map(self._passage, runs) for line in passage.lines}

    def lines_within(self, *elements: Element) -> set[int]:
        return {line for element in elements for it in element.iter(PARAGRAPH) for line in self._lines_in.get(it, ())}

    def _share_a_paragraph(self, above: int, below: int) -> bool:
        first, second = self.places[above], self.places[below]
        return bool(first and second) and first[-1].paragraph is second[0].paragraph

    def _passage(self, lines: list[int]) -> Passage:
        joined: dict[Element, Place] = {}
        for place in (place for line in lines for place in self.places[line]):
            joined[place.paragraph] = joined.get(place.paragraph, place)._replace(end=place.end)
        element = next(iter(joined))
        if len(joined) > 1:
            element = next((row for row in element.iterancestors(ROW) if joined.keys() <= set(row.iter())), element)
        own = {line for it in joined for line in self._lines_in[it]} if element.tag == PARAGRAPH else None
        is_whole = (own or self.lines_within(element)) == set(lines) and (len(joined) == 1 or element.tag == ROW)
        return Passage(lines, list(joined.values()), element, is_whole)


def lines_in(data: bytes) -> Lines:
    """As a run reads them from a file that has no private lines."""
    return tidied(tuple(split_paragraphs(read_docx(data).lines)))


def has_fixed_size(element: Element) -> bool:
    """Whether it stands in a box that cuts off what does not fit."""
    return bool(find(element, FIXED_SIZE))


def column_of(element: Element) -> tuple[object, ...]:
    """Equal for text that stands on the same background, as far as the file's structure tells."""
    box = find(element, "ancestor::w:txbxContent") or [element.getroottree().getroot()]
    cells = find(element, "ancestor::w:tc[count(../w:tc) > 1]")
    return box[-1], *(len(find(cell, "preceding-sibling::w:tc")) for cell in cells)


def _split_at_line_break(above: Place, below: Place) -> None:
    """Makes two paragraphs, which look as the one did, so that each line can move or go by itself."""
    paragraph = above.paragraph
    offset = text_of(paragraph).find("\n", above.end, below.start)
    split_runs(paragraph)
    at = 0
    for run in runs_of(paragraph):
        if at == offset and run.text == "\n" and run.getparent() is paragraph:
            break
        at += len(run.text)
    else:
        return
    paragraph.addnext(second := new("w:p"))
    second.extend([deepcopy(paragraph.get_or_add_pPr()), *run.itersiblings()])
    remove(run, *find(paragraph, "w:pPr/w:sectPr"), *find(second, "w:pPr/w:pageBreakBefore"))
    paragraph.pPr.spacing_after = second.pPr.spacing_before = second.pPr.first_line_indent = Pt(0)
