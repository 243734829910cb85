"""Delete paragraphs as tracked changes, and leave no hole where they stood."""

from vouched.tasks.ingest.read.word.visibility import find
from vouched.tasks.publish.own_design.markup import PARAGRAPH, Element, holds_the_page, is_blank, text_of
from vouched.tasks.publish.own_design.places import Place
from vouched.tasks.publish.own_design.revisions import delete, is_deleted
from vouched.tasks.publish.own_design.wording import strike

FLOATS = ".//wp:anchor | .//w:pict"


def is_anchor(element: Element) -> bool:
    """Whether a break, a text box or a floating picture hangs on it, so that it must stay where it is."""
    return holds_the_page(element) or bool(find(element, FLOATS))


def delete_paragraph(element: Element) -> None:
    """Or a row. One that something hangs on only loses its words, and its bullet sign."""
    if not is_anchor(element):
        delete(element)
        return
    for paragraph in [element] if element.tag == PARAGRAPH else find(element, "w:tc/w:p"):
        strike(Place(paragraph, 0, len(text_of(paragraph))))
        if paragraph.pPr is not None and (paragraph.pPr.numPr is not None or paragraph.style):
            paragraph.pPr.get_or_add_numPr().get_or_add_numId().val = 0


def delete_emptied(story: Element) -> None:
    """Rows that have lost all their words, and one of two blank lines that have come together."""
    for row in find(story, ".//w:tr[.//w:delText][not(.//w:t[normalize-space()])][not(.//w:vMerge)]"):
        if not is_anchor(row):
            delete(row)
    for parent in dict.fromkeys(
        find(story, ".//*[w:p/w:pPr/w:rPr/w:del or w:tr/w:trPr/w:del or w:tbl/w:tr/w:trPr/w:del]")
    ):
        is_after_blank = has_lost_words = False
        for element in parent:
            if is_deleted(element):
                has_lost_words = has_lost_words or not is_blank(element)
            elif is_blank(element) and is_after_blank and has_lost_words:
                delete(element)
            else:
                is_after_blank, has_lost_words = is_blank(element), False
