"""Make edits as Word's tracked changes, and accept them.

Every edit is made once, as a tracked change. The CV to send is that same document with all changes accepted.
"""

from copy import deepcopy

from docx.oxml.ns import qn

from vouched.tasks.ingest.read.word.visibility import find
from vouched.tasks.publish.own_design.markup import (
    DELETED,
    INSERTED,
    PARAGRAPH,
    ROW,
    RUN,
    Element,
    new,
    remove,
    unwrap,
)

AUTHOR = "Vouched"
FIRST_ID = 100_000
"""Above the ids of bookmarks, with which tracked changes share their numbers."""
AS_DELETED = {qn("w:t"): "w:delText", qn("w:instrText"): "w:delInstrText"}
MARK_IS_DELETED = "w:pPr/w:rPr/w:del | w:pPr/w:rPr/w:moveFrom"
PARAGRAPH_FORMAT = "w:pPr/*[not(self::w:rPr or self::w:sectPr)]"
RECORDS_OF_CHANGES = (
    ".//w:rPr/w:ins | .//w:rPr/w:moveTo | .//w:trPr/w:ins | .//w:numPr/w:ins | .//w:cellIns | .//w:cellMerge"
    " | .//w:*[substring(local-name(), string-length(local-name()) - 5) = 'Change']"
    " | .//w:*[contains(local-name(), 'RangeStart') or contains(local-name(), 'RangeEnd')]"
)


def track_run(run: Element, change: str) -> Element:
    """Wraps a run in `w:ins` or `w:del`, and returns the wrapper."""
    wrapper = new(change, author=AUTHOR)
    if run.getparent() is not None:
        run.addprevious(wrapper)
    wrapper.append(run)
    for child in [child for child in run if child.tag in AS_DELETED and change == "w:del"]:
        deleted = new(AS_DELETED[child.tag])
        deleted.text = child.text
        deleted.set(qn("xml:space"), "preserve")
        run.replace(child, deleted)
    return wrapper


def as_inserted(element: Element) -> Element:
    """A copy of a paragraph, row or table as it now reads, marked as new."""
    holder = new("w:body")
    holder.append(deepcopy(element))
    remove(*find(holder, ".//w:bookmarkStart | .//w:bookmarkEnd"))
    accept_changes(holder)
    for part in list(holder.iter(PARAGRAPH, ROW, RUN)):
        _track(part, "w:ins")
    return holder[0]


def delete(element: Element) -> None:
    """Marks a paragraph, row or table as deleted. What was only just inserted in it goes without a trace."""
    inserted = "descendant-or-self::*[w:pPr/w:rPr/w:ins or w:trPr/w:ins] | .//w:ins[w:r]"
    remove(*find(element, inserted), *find(element, ".//w:tbl[not(w:tr)]"))
    for part in list(element.iter(PARAGRAPH, ROW, RUN)):
        if not is_deleted(part):
            _track(part, "w:del")


def is_deleted(element: Element) -> bool:
    if element.tag == qn("w:tbl"):
        return all(map(is_deleted, element.findall(ROW)))
    return bool(find(element, "parent::w:del | w:pPr/w:rPr/w:del | w:trPr/w:del"))


def number_changes(roots: list[Element]) -> None:
    """Word wants an id of its own for each change, and for each picture that was copied."""
    for number, change in enumerate(
        (it for root in roots for it in root.iter(INSERTED, DELETED, qn("w:pPrChange"))), FIRST_ID
    ):
        change.set(qn("w:id"), str(number))
    for number, picture in enumerate((it for root in roots for it in find(root, ".//wp:docPr")), 1):
        picture.set("id", str(number))


def spare_last_marks(root: Element) -> None:
    """Word cannot remove the mark that ends a cell, a box or the body, and would leave an empty bullet there. So the
    change goes to the mark before it, and the last paragraph takes that one's formatting when the two are joined."""
    for change, other in (("w:del", "w:ins"), ("w:ins", "w:del")):
        for last in find(
            root, f".//w:p[w:pPr/w:rPr/{change}][not(following-sibling::w:p or following-sibling::w:tbl)]"
        ):
            before = find(last, f"preceding-sibling::*[self::w:tbl or self::w:p[not(w:pPr/w:rPr/{change})]][1]")
            if not before or before[0].tag != PARAGRAPH or find(last, f"w:pPr/w:rPr/{other}"):
                continue
            own, joined = ([*map(deepcopy, find(it, PARAGRAPH_FORMAT))] for it in (last, before[0]))
            accepted, rejected = (joined, own) if change == "w:del" else (own, joined)
            remove(*find(last, f"{PARAGRAPH_FORMAT} | w:pPr/w:rPr/{change}"))
            last.pPr[:0] = accepted
            last.pPr.append(record := new("w:pPrChange", author=AUTHOR))
            record.append(new("w:pPr"))
            record[0].extend(rejected)
            _track(before[0], change)


def accept_changes(root: Element) -> None:
    remove(*find(root, ".//w:tr[w:trPr/w:del] | .//w:tc[w:tcPr/w:cellDel]"))
    remove(*find(root, ".//w:tbl[not(.//w:tr)]"))
    remove(*find(root, ".//w:del[not(parent::w:rPr)] | .//w:moveFrom[not(parent::w:rPr)]"))
    remove(*find(root, RECORDS_OF_CHANGES))
    for wrapper in find(root, ".//w:ins | .//w:moveTo"):
        unwrap(wrapper)
    remove(*find(root, ".//w:hyperlink[not(.//w:r)] | .//w:fldSimple[contains(@w:instr, 'HYPERLINK')][not(.//w:r)]"))
    for paragraph in find(root, f".//w:p[{MARK_IS_DELETED}]"):
        _join_to_next(paragraph)
    for container in find(root, "(.//w:tc | .//w:txbxContent | self::w:hdr | self::w:ftr | .//w:footnote)"):
        if not find(container, "(w:p | w:tbl | w:sdt)[last()][not(self::w:tbl)]"):  # Word refuses the file otherwise.
            container.append(new("w:p"))


def _join_to_next(paragraph: Element) -> None:
    remove(*find(paragraph, MARK_IS_DELETED))
    content, following = find(paragraph, "*[not(self::w:pPr)]"), paragraph.getnext()
    if following is not None and following.tag == PARAGRAPH:
        at = int(following.pPr is not None)
        following[at:at] = content
        remove(paragraph)
    elif not find(paragraph, ".//w:r"):
        remove(paragraph)


def _track(part: Element, change: str) -> None:
    if part.tag == RUN:
        track_run(part, change)
    elif part.tag == ROW:
        part.get_or_add_trPr().append(new(change, author=AUTHOR))
    else:
        properties = part.get_or_add_pPr()
        if (mark := properties.find(qn("w:rPr"))) is None:
            properties.insert_element_before(mark := new("w:rPr"), "w:sectPr")
        mark.insert(len(find(mark, "w:ins")), new(change, author=AUTHOR))
