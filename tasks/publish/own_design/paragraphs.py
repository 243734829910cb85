"""Write a block into a paragraph or a row of the file, or into a new one that looks like its nearest like."""

from copy import deepcopy

from vouched.tasks.ingest.read.word.visibility import find
from vouched.tasks.publish.own_design.markup import PARAGRAPH, ROW, Element, remove, text_of
from vouched.tasks.publish.own_design.places import Place
from vouched.tasks.publish.own_design.plan import Item, Plan
from vouched.tasks.publish.own_design.revisions import as_inserted
from vouched.tasks.publish.own_design.source import Passage, column_of
from vouched.tasks.publish.own_design.wording import LEAD_IN, Wording, reword

NOT_COPIED = (
    ".//w:sectPr | .//w:pageBreakBefore | .//w:br[@w:type='page' or @w:type='column'] | .//w:footnoteReference"
    " | .//w:endnoteReference | .//w:r[.//wp:anchor or .//w:pict]"
)


def by_cell(wording: Wording, cells: int) -> list[Wording]:
    """The words for each cell of a row, or for a paragraph as one cell. Empty if they do not divide that way."""
    texts = [wording.text] if cells == 1 else wording.text.split(" | ")
    label, colon, rest = wording.text.partition(": ")
    if len(texts) != cells and cells == 2 and colon:
        texts = [label, rest]
    label = wording.label if cells == 1 else ""
    return [wording._replace(text=text, label=label) for text in texts] if len(texts) == cells else []


def made_like(model: Passage, wording: Wording) -> Element:
    """A new paragraph or row, marked as inserted."""
    element = deepcopy(model.untouched)
    originals, copies = list(model.element.iter(PARAGRAPH)), list(element.iter(PARAGRAPH))
    for place, words in zip(model.places, by_cell(wording, len(model.places)), strict=True):
        copy = copies[originals.index(place.paragraph)]
        start, end = (place.start, place.end) if model.is_whole else (0, len(text_of(copy)))
        reword(Place(copy, start, end), words, is_new=True)
    remove(*find(element, NOT_COPIED))
    return as_inserted(element)


def nearest_like(plan: Plan, item: Item, beside: Element, siblings: list[Passage]) -> Passage | None:
    """The best model for a new block that goes next to `beside`, in a list that had these `siblings`."""
    block = item.block
    wording, column = Wording.of(block), column_of(beside)
    near = min(plan.source.lines_within(beside), default=siblings[0].lines[0] if siblings else 0)

    def unlikeness(passage: Passage) -> tuple[int, ...]:
        labelled, text = plan.source.lines[passage.lines[0]], plan.source.texts[passage.lines[0]]
        is_same_kind = plan.is_bullet(passage) == (block.kind == "bullet")
        return (
            not (passage in siblings and (is_same_kind or block.section != "summary")),
            column_of(passage.element) != column,
            passage.lines[0] not in item.lines or block.section == "summary",
            labelled.part == "entry" or labelled.section == "contact",
            not is_same_kind,
            max(1, labelled.line.level) != block.level,
            bool(LEAD_IN.match(text)) != bool(block.label or LEAD_IN.match(block.text)),
            abs(passage.lines[0] - near),
        )

    def fits(passage: Passage) -> bool:
        if passage.element.tag == ROW:
            return passage.element.getparent() is beside.getparent() and bool(by_cell(wording, len(passage.places)))
        return len(passage.places) == 1 and beside.tag != ROW

    return min(filter(fits, plan.free), key=unlikeness, default=None)
