"""Move whole sections within their column, and add new ones."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import groupby, takewhile

from vouched.tasks.publish.own_design.lists import unmoved
from vouched.tasks.publish.own_design.markup import PARAGRAPH, ROW, TABLE, TEXT_BOX, Element, is_blank, new, remove
from vouched.tasks.publish.own_design.paragraphs import made_like, nearest_like
from vouched.tasks.publish.own_design.places import Place
from vouched.tasks.publish.own_design.plan import Owner, Plan, Section
from vouched.tasks.publish.own_design.removal import is_anchor
from vouched.tasks.publish.own_design.revisions import as_inserted, delete, is_deleted
from vouched.tasks.publish.own_design.source import Passage, has_fixed_size
from vouched.tasks.publish.own_design.wording import Wording, reword

BLOCKS = (PARAGRAPH, ROW, TABLE)


@dataclass(eq=False)
class Stretch:
    """The paragraphs, rows or tables of one section, and the blank ones after it."""

    heading: int
    elements: list[Element]
    gap: list[Element]
    rank: float | None
    """Its place in the draft."""
    can_move: bool = False


def find_columns(plan: Plan) -> list[list[Stretch]]:
    """Sections are in one column if their headings are siblings. The column with the most lines comes first."""
    starts = {_start_of(plan, heading): heading for heading in sorted(plan.headings)}
    ranks: dict[int | None, int] = {}
    for rank, section in enumerate(plan.sections):
        for heading in (section.home, *map(plan.heading_over, section.roles)):
            ranks.setdefault(heading, rank)
    columns: dict[Element, list[Stretch]] = {}
    for start, heading in starts.items():
        following = takewhile(lambda it: it not in starts and it.tag in BLOCKS, _siblings_after(start))
        elements, gap = [start, *following], []  # type: list[Element], list[Element]
        while is_blank(elements[-1]):
            gap.insert(0, elements.pop())
        own = {
            line for line in plan.source.lines_within(start.getroottree().getroot()) if plan.heading_of[line] == heading
        }
        can_move = plan.source.lines_within(*elements) == own and not any(map(is_anchor, [*elements, *gap]))
        stretch = Stretch(heading, elements, gap, ranks.get(heading), can_move and heading in ranks)
        columns.setdefault(start.getparent(), []).append(stretch)
    in_order = [sorted(column, key=lambda it: parent.index(it.elements[0])) for parent, column in columns.items()]
    return sorted(in_order, key=lambda column: -sum(len(plan.source.lines_within(*it.elements)) for it in column))


def reorder(column: list[Stretch]) -> bool:
    """Returns whether all its sections are then in the draft's order."""
    column[:] = [it for it in column if not all(is_deleted(part) or is_blank(part) for part in it.elements)]
    gap, ordered = _usual_gap(column), []
    for can_move, group in groupby(column, lambda it: it.can_move):
        run = list(group)
        wanted = sorted(run, key=lambda it: it.rank or 0) if can_move else run
        staying = unmoved(
            [(run.index(it), sum(len(list(part.iter(PARAGRAPH))) for part in it.elements)) for it in wanted]
        )
        first = run[min(staying)]
        for at, stretch in enumerate(wanted):
            if run.index(stretch) not in staying:
                leaving = [*stretch.elements, *stretch.gap]
                stretch.elements = [as_inserted(it) for it in stretch.elements if not is_deleted(it)]
                _put(stretch, gap, *((first, False) if at < wanted.index(first) else (wanted[at - 1], True)))
                for element in leaving:
                    delete(element)
        ordered += wanted
    column[:] = ordered
    ranks = [it.rank for it in column if it.rank is not None]
    return ranks == sorted(ranks)


def add_section(column: list[Stretch], elements: list[Element], rank: int) -> None:
    stretch = Stretch(-1, elements, [], rank)
    at = next((at for at, it in enumerate(column) if it.rank is not None and it.rank > rank), None)
    _put(stretch, _usual_gap(column), *((column[-1], True) if at is None else (column[at], False)))
    column.insert(len(column) if at is None else at, stretch)


def new_section(plan: Plan, column: list[Stretch], section: Section) -> list[Element]:
    """Its elements, made like those of the column's other sections. Empty if there is no safe way to make it."""
    for model in sorted(column, key=lambda it: it.rank is None):
        start, heading = model.elements[0], plan.passages[model.heading]
        if has_fixed_size(heading.element) or len(heading.places) > 1 or not heading.is_whole or is_anchor(start):
            continue
        if start.tag != ROW and plan.source.lines_within(start) == {model.heading}:
            parts, body = [start], []
        else:  # The heading is in a row, so the section's rows are copied, and their text is replaced.
            parts, body = model.elements, plan.passages_under(Owner(model.heading))
            is_plain = plan.source.lines_within(*parts) == {model.heading, *(at for it in body for at in it.lines)}
            is_one_cell = len({it.element.getparent() for it in body}) == 1 and body[0].element.tag == PARAGRAPH
            if not (is_plain and is_one_cell and model.can_move and section.heading):
                continue
        likes = [nearest_like(plan, it, body[0].element if body else start, []) for it in section.items]
        if not all(likes):
            continue
        models = [like for like in likes if like]
        models[-1] = _last_of_its_list(plan, models[-1])
        written = [made_like(like, Wording.of(it.block)) for like, it in zip(models, section.items, strict=True)]
        if not section.heading:
            return written
        holder = new("w:body")
        holder.extend(map(deepcopy, parts))
        copy_of = dict(zip((it for part in parts for it in part.iter(PARAGRAPH)), holder.iter(PARAGRAPH), strict=True))
        text = heading_text(section.heading.block.text, plan.source.texts[model.heading])
        reword(Place(copy_of[heading.element], *heading.places[0][1:]), Wording(text), is_new=True)
        for element in written:
            copy_of[body[0].element].addprevious(element) if body else holder.append(element)
        remove(*(copy_of[it.element] for it in body))
        return [as_inserted(part) for part in holder]
    return []


def heading_text(text: str, model: str) -> str:
    """In capitals, or with a colon, if the file's headings were typed so."""
    return (text.upper() if model.isupper() else text).removesuffix(":") + ":" * model.endswith(":")


def _last_of_its_list(plan: Plan, passage: Passage) -> Passage:
    """That one has the space that the design leaves before the next heading."""
    last = plan.passages_under(plan.owner_of[passage.lines[0]])[-1]
    are_alike = len(last.places) == len(passage.places) == 1 and last.element.style == passage.element.style
    is_same_list = last.element.getparent() is passage.element.getparent()
    return last if are_alike and is_same_list and plan.is_bullet(last) == plan.is_bullet(passage) else passage


def _start_of(plan: Plan, heading: int) -> Element:
    """The heading's paragraph, or the largest row or table that it opens and that has no other heading."""
    start = plan.passages[heading].element
    for ancestor in takewhile(lambda it: it.tag != TEXT_BOX, start.iterancestors()):
        lines = plan.source.lines_within(ancestor)
        if ancestor.tag in BLOCKS and lines & plan.headings == {heading} and min(lines) == heading:
            start = ancestor
    return start


def _siblings_after(element: Element) -> list[Element]:
    return [it for it in element.itersiblings() if "bookmark" not in it.tag]


def _usual_gap(column: list[Stretch]) -> list[Element]:
    return [as_inserted(it) for it in column[0].gap if not is_deleted(it)] if column[1:] else []


def _put(stretch: Stretch, gap: list[Element], neighbour: Stretch, is_after: bool) -> None:
    if is_after:
        for element in reversed([*map(deepcopy, gap), *stretch.elements]):
            neighbour.elements[-1].addnext(element)
    else:
        stretch.gap = [*map(deepcopy, gap)]
        for element in [*stretch.elements, *stretch.gap]:
            neighbour.elements[0].addprevious(element)
