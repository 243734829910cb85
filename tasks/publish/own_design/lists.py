"""Put the bullets and paragraphs of one role or section in the draft's order."""

from copy import deepcopy
from itertools import pairwise

from vouched.tasks.ingest.read.word.visibility import find
from vouched.tasks.publish.own_design.markup import PARAGRAPH, Element, remove
from vouched.tasks.publish.own_design.removal import is_anchor
from vouched.tasks.publish.own_design.revisions import as_inserted, delete


def arrange(old: list[Element], wanted: list[Element], after: Element) -> bool:
    """`old` is the list as the file has it, and `wanted` has those that stay and the new ones, which have no place
    yet. `after` is for a list that is new as a whole. Returns whether the order could be kept to."""
    kept = [element for element in wanted if element in old]
    spacings = _spacings(old, len(wanted))
    staying = unmoved([(old.index(it), 1 + len(find(it, ".//w:ins"))) for it in kept])
    if len(staying) < len(kept) and (any(map(is_anchor, kept)) or len({it.tag for it in old}) > 1):
        _insert_new(old, wanted, after)
        return False
    is_one_run = all(first.getnext() is second for first, second in pairwise(old))
    if len(staying) < len(kept) and not is_one_run:  # Such as a cell for each: the places are filled in order.
        places = dict(zip(kept, sorted(kept, key=old.index), strict=True))
        copies = {it: as_inserted(it) for it in kept if places[it] is not it}
        for element, copy in copies.items():
            places[element].addnext(copy)
            delete(element)
        wanted = [copies.get(it, it) for it in wanted]
        _insert_new([*old, *copies.values()], wanted, after)
        return True
    for at, element in enumerate(wanted):
        is_spaced = not spacings or _text(_spacing(element)) == _text(spacings[at])
        if element in old and (old.index(element) not in staying or not (is_spaced or is_anchor(element))):
            wanted[at] = as_inserted(element)
            delete(element)
        if wanted[at] not in old and not is_spaced:
            remove(*_spacing(wanted[at]))
            for spacing in spacings[at]:
                wanted[at].get_or_add_pPr()._insert_spacing(deepcopy(spacing))
    _insert_new(old, wanted, after)
    return True


def unmoved(items: list[tuple[int, int]]) -> set[int]:
    """Of places with their weights, those that are in order already and weigh the most. Only the others must move."""
    runs: list[tuple[int, list[int]]] = [(0, [])]
    for place, weight in items:
        total, run = max(it for it in runs if not it[1] or it[1][-1] < place)
        runs.append((total + weight, [*run, place]))
    return set(max(runs)[1])


def _insert_new(placed: list[Element], wanted: list[Element], after: Element) -> None:
    for at, element in enumerate(wanted):
        if element in placed:
            continue
        if at:
            wanted[at - 1].addnext(element)
        elif placed and placed[0].tag == element.tag:
            placed[0].addprevious(element)
        else:
            after.addnext(element)


def _spacings(old: list[Element], count: int) -> list[list[Element]]:
    """The spacing for each place, in a list whose first or last line has more room than the others. Else empty."""
    spacings = [_spacing(element) for element in old]
    looks = {(it.tag, it.getparent(), *find(it, "w:pPr/w:pStyle/@w:val | w:pPr/w:numPr/*/@w:val")) for it in old}
    if len(old) < 2 or len(looks) > 1 or old[0].tag != PARAGRAPH or len(set(map(_text, spacings[1:-1]))) > 1:
        return []
    return [*[spacings[0], *[spacings[-2]] * count][: count - 1], spacings[-1]]


def _spacing(element: Element) -> list[Element]:
    return find(element, "w:pPr/w:spacing")


def _text(spacing: list[Element]) -> str:
    return str([sorted(element.attrib.items()) for element in spacing])
