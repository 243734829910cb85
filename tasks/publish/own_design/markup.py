"""Small helpers for Word's XML."""

from collections.abc import Iterator
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from vouched.tasks.ingest.read.word.visibility import find

Element = Any
"""lxml's elements, as python-docx parses them."""

PARAGRAPH, RUN, ROW, CELL, TABLE = map(qn, ("w:p", "w:r", "w:tr", "w:tc", "w:tbl"))
TEXT_BOX, INSERTED, DELETED = map(qn, ("w:txbxContent", "w:ins", "w:del"))
LINKS = (qn("w:hyperlink"), qn("w:fldSimple"))
HOLDS_THE_PAGE = ".//w:sectPr | .//w:txbxContent | .//w:br[@w:type='page' or @w:type='column']"


def new(tag: str, **attributes: str) -> Element:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})


def remove(*elements: Element) -> None:
    for element in elements:
        if (parent := element.getparent()) is not None:
            parent.remove(element)


def unwrap(element: Element) -> None:
    """Puts an element's children in its place."""
    for child in list(element):
        element.addprevious(child)
    remove(element)


def runs_of(parent: Element) -> Iterator[Element]:
    """A paragraph's runs, without deleted ones and those of the text boxes that are anchored in it."""
    for element in parent:
        if element.tag == RUN:
            yield element
        elif element.tag != DELETED:
            yield from runs_of(element)


def text_of(paragraph: Element) -> str:
    return "".join(run.text for run in runs_of(paragraph))


def holds_the_page(element: Element) -> bool:
    """Whether other things are laid out from it: a break, or a text box that is anchored in it."""
    return bool(find(element, HOLDS_THE_PAGE))


def is_blank(element: Element) -> bool:
    """An empty paragraph or row, which only makes space or draws a line."""
    has_words = "".join(find(element, ".//w:t/text() | .//w:delText/text()")).strip()
    has_pictures = find(element, ".//w:drawing | .//w:pict | .//w:object")
    return element.tag in (PARAGRAPH, ROW) and not (has_words or has_pictures or holds_the_page(element))


def is_within(element: Element, ancestor: Element) -> bool:
    return element is ancestor or any(other is ancestor for other in element.iterancestors())
