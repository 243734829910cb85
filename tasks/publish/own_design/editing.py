"""Carry out a plan as tracked changes. What cannot be placed safely stays as it was, with a remark that says so."""

import re
from collections.abc import Callable
from functools import partial

from docx.shared import Pt

from vouched.schemas.drafts import Block
from vouched.tasks.ingest.read.word.visibility import find
from vouched.tasks.publish.own_design.columns import add_section, find_columns, heading_text, new_section, reorder
from vouched.tasks.publish.own_design.lists import arrange
from vouched.tasks.publish.own_design.markup import CELL, PARAGRAPH, ROW, RUN, Element, remove
from vouched.tasks.publish.own_design.paragraphs import by_cell, made_like, nearest_like
from vouched.tasks.publish.own_design.places import Place
from vouched.tasks.publish.own_design.plan import NO_HEADING, Item, Owner, Plan, Section
from vouched.tasks.publish.own_design.removal import delete_emptied, delete_paragraph
from vouched.tasks.publish.own_design.source import Passage, has_fixed_size
from vouched.tasks.publish.own_design.wording import Wording, reword, strike
from vouched.tasks.text.lists import pattern

ROOM_OF_A_PARAGRAPH = 25
"""In characters: what the unfilled end of its last line takes, on average."""
LONGEST_TAGLINE, HEADLINE_POINTS = 100, 13


class Editor:
    """Decides every edit on the untouched file first, since each one shifts the places of the others."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.texts = plan, plan.source.texts
        self.remarks: list[str] = []
        self.written: list[str] = []
        """The text of every block that was placed."""
        self._staying: set[Passage] = set()
        self._rewordings: list[tuple[Place, Wording | None]] = []
        self._arrangements: list[Callable[[], object]] = []
        self._refused: set[int] = set()
        """The headings of the sections in which something could not be placed."""

    def edit(self) -> None:
        plan, columns = self.plan, find_columns(self.plan)
        has_headline = plan.headline is None or self._place_headline(plan.headline)
        for item in plan.fixed:
            if has_headline and (passage := plan.passages.get(item.lines[0])) and not self._write(item, passage):
                self._remark(item, "its line is spread over the cells of a table")
        for owner, items in plan.lists.items():
            self._place_list(owner, items)
        added = []
        for rank, section in enumerate(plan.sections):
            if section.home is None and section.items:
                elements = new_section(plan, columns[0], section) if columns else []
                added += [(elements, rank)] * bool(elements)
                for item in section.items:
                    self.written.append(item.block.text) if elements else self._refuse(item, "it needs a new section")
        for section in plan.sections:
            self._place_heading(section)

        self._reword_and_delete()
        for arrangement in self._arrangements:
            arrangement()
        for story in plan.source.file.stories:
            delete_emptied(story)
        columns = find_columns(plan)
        main = list(columns[0]) if columns else []
        if not all([reorder(column) for column in columns]):  # noqa: C419  (Every column is to be reordered.)
            self.remarks.append("Some sections keep their place, since a break, a picture or a box is tied to them.")
        for elements, rank in added:
            add_section(columns[0] or main, elements, rank)

    def _write(self, item: Item, passage: Passage) -> bool:
        """Returns whether the words fit the passage."""
        if item.block.text != " ".join(self.texts[line] for line in passage.lines):
            if not (cells := by_cell(Wording.of(item.block), len(passage.places))):
                return False
            self._rewordings += zip(passage.places, cells, strict=True)
        self._staying.add(passage)
        self.written.append(item.block.text)
        return True

    def _place_headline(self, item: Item) -> bool:
        """In place of the line under the name that it replaces, or else as a new line there."""
        plan = self.plan
        taken = {other.passage for items in plan.lists.values() for other in items}
        for passage in (it for it in plan.free if it not in taken and len(it.places) == 1):
            line, text = passage.lines[0], " ".join(self.texts[line] for line in passage.lines)
            is_short = plan.heading_of[line] == NO_HEADING and len(text) < LONGEST_TAGLINE and not text.endswith(".")
            is_too_long = has_fixed_size(passage.element) and len(item.block.text) > len(text) + ROOM_OF_A_PARAGRAPH
            if (is_short or plan.source.lines[line].section == "contact") and not is_too_long:
                plan.free.remove(passage)
                return self._write(item, passage)
        if any(_is_tagline(it.block) for it in plan.fixed):
            self._refuse(item, "your design has a headline that says more than a job title")
            return False
        contact = [
            found for it in plan.fixed if it.block.section == "contact" if (found := plan.passages.get(it.lines[0]))
        ]
        name = next(iter(contact), None)
        if not name or len(name.places) > 1 or has_fixed_size(name.element):
            self._refuse(item, "there is no room for it under your name")
            return False
        model = next((it for it in contact if it.element is name.element.getnext() and len(it.places) == 1), name)
        headline = made_like(model, Wording(item.block.text))
        remove(*find(headline, ".//w:drawing | .//w:sym"))
        for run in headline.iter(RUN) if model is name else ():
            run.get_or_add_rPr().sz_val = Pt(HEADLINE_POINTS)
        self._arrangements.append(partial(name.element.addnext, headline))
        self.written.append(item.block.text)
        return True

    def _place_list(self, owner: Owner, items: list[Item]) -> None:
        passages = self.plan.passages_under(owner)
        if any(has_fixed_size(it.element) for it in passages) and self._has_grown(items, passages):
            self._staying.update(passages)
            self._refused.add(owner.heading)
            for item in (item for item in items if not (item.is_copy and item.passage)):
                self._refuse(item, "its box has a fixed size, and would cut the text off")
            return
        old = [passage.element for passage in passages if passage.is_whole]
        after = self._end_of_heading(owner, passages)
        wanted: list[Element] = []
        for item in items:
            if item.passage and self._write(item, item.passage):
                wanted += [item.passage.element] * item.passage.is_whole
                continue
            beside = next((it for it in (*reversed(wanted), *old) if it in old), after)
            like = None if beside is None else nearest_like(self.plan, item, beside, passages)
            if like and not item.passage and (old or not has_fixed_size(beside)):
                wanted.append(made_like(like, Wording.of(item.block)))
                self.written.append(item.block.text)
            else:
                self._refuse(item, "the table or box there has no place for it")
                self._refused.add(owner.heading)

        def put_in_order() -> None:
            if not arrange(old, wanted, after):
                under = self.texts[max(0, owner.heading if owner.entry is None else owner.entry)]
                self.remarks.append(f"The lines under “{under}” keep their order, since the layout is tied to them.")

        self._arrangements.append(put_in_order)

    def _has_grown(self, items: list[Item], passages: list[Passage]) -> bool:
        before = sum(ROOM_OF_A_PARAGRAPH + len(" ".join(self.texts[line] for line in it.lines)) for it in passages)
        return sum(ROOM_OF_A_PARAGRAPH + len(item.block.text) for item in items) > before

    def _end_of_heading(self, owner: Owner, passages: list[Passage]) -> Element | None:
        """What a list comes after. None if a paragraph there would land in a cell that is meant for the heading."""
        plan = self.plan
        own = [line for it in plan.fixed if it.block.entry == owner.entry is not None for line in it.lines]
        shared = [it.lines[0] for it in passages if not it.is_whole]
        if not (last := plan.passages.get(max([owner.heading, *own, *shared]))):
            return None
        element, parent = last.element, last.element.getparent()
        if element.tag == ROW:
            return parent if element.getnext() is None else None
        is_alone = parent.tag == CELL and plan.source.lines_within(parent) == set(last.lines)
        return None if is_alone or element.tag != PARAGRAPH else element

    def _place_heading(self, section: Section) -> None:
        """A heading speaks of all that is under it, so it changes only if the file has just those lines there."""
        plan, home = self.plan, section.home
        strays = [item for item in section.roles if item.block.kind == "subheading" and plan.heading_over(item) != home]
        self.remarks += (f"“{item.block.text}” stays in the section that it has in your file." for item in strays)
        if not section.heading or home is None or section.heading.block.text.casefold() == self.texts[home].casefold():
            return
        others = {plan.heading_over(item) for other in plan.sections if other is not section for item in other.roles}
        if home == NO_HEADING or home in others | self._refused or len(plan.passages[home].places) > 1:
            self._remark(section.heading, "not all of the lines for it could be put under it")
        else:
            text = heading_text(section.heading.block.text, self.texts[home])
            self._rewordings.append((plan.passages[home].places[0], Wording(text)))

    def _refuse(self, item: Item, reason: str) -> None:
        """The lines that it would have replaced stay."""
        self._staying.update(self.plan.passages[it] for it in (*item.lines, *item.cited) if it in self.plan.passages)
        self._remark(item, reason)

    def _remark(self, item: Item, reason: str) -> None:
        self.remarks.append(f"“{item.block.text}” was not placed, since {reason}. Your own wording stays.")

    def _reword_and_delete(self) -> None:
        plan = self.plan
        gone = [passage for passage in plan.free if passage not in self._staying]
        roles = (plan.heading_over(item) for section in plan.sections for item in section.roles)
        in_use = {*roles, *(section.home for section in plan.sections)}
        in_use |= {plan.heading_of[it.lines[0]] for it in plan.free if it in self._staying}
        headed = {line - 1 for item in plan.fixed for line in item.lines} | {line - 1 for line in plan.headings}
        gone += (plan.passages[it] for it in sorted(plan.headings - in_use - headed - {len(self.texts) - 1}))
        self._rewordings += ((place, None) for passage in gone if not passage.is_whole for place in passage.places)
        for place, wording in sorted(self._rewordings, key=lambda edit: -edit[0].start):
            reword(place, wording) if wording else strike(place)
        emptied = {place.paragraph for passage in gone if not passage.is_whole for place in passage.places}
        emptied = {it for it in emptied if not any(map(str.isalnum, "".join(find(it, ".//w:t/text()"))))}
        for element in [*(passage.element for passage in gone if passage.is_whole), *emptied]:
            delete_paragraph(element)


def _is_tagline(block: Block) -> bool:
    is_in_letterhead = block.section == "contact" and block.kind != "title"
    return is_in_letterhead and bool(pattern("job_titles").search(block.text)) and not re.search(r"[\d@/]", block.text)
