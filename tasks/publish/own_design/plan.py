"""Match a draft's sections, roles and lines with those of the Word file. Nothing is edited yet."""

from dataclasses import dataclass, field
from typing import NamedTuple

from vouched.reports.comparison import origins_of
from vouched.schemas.drafts import Block, Draft
from vouched.tasks.publish.own_design.source import Passage, Source

NO_HEADING = -1
"""Stands for the heading of whatever comes before the first one."""


class Owner(NamedTuple):
    """What a list or a paragraph stands under: the lines of a section's heading and, if any, of a role's."""

    heading: int
    entry: int | None = None


@dataclass(eq=False)
class Item:
    """A block of the draft."""

    block: Block
    lines: list[int]
    """The file's lines that it stands for."""
    cited: list[int]
    passage: Passage | None = None
    """Where it is written. None if it needs a new paragraph."""

    @property
    def is_copy(self) -> bool:
        return all(claim.status == "verbatim" for claim in self.block.claims)

    @property
    def is_fixed(self) -> bool:
        return bool(self.lines) and (self.block.section == "contact" or self.block.part == "entry")


@dataclass(eq=False)
class Section:
    """A section of the draft."""

    heading: Item | None
    items: list[Item] = field(default_factory=list)
    """Those under no role."""
    roles: list[Item] = field(default_factory=list)
    """All lines of its roles, degrees and projects, which never leave the section that they have in the file."""
    home: int | None = None
    """The heading of the file's section that becomes this one. None for a new section."""


class Plan:
    """Says which of the file's paragraphs each block of the draft takes, and under what the others belong."""

    def __init__(self, data: bytes, draft: Draft) -> None:
        items = _items(draft)
        self.fixed = [item for item in items if item.is_fixed]
        fixed_lines = {line for item in self.fixed for line in item.lines}
        self.source = Source(data, fixed_lines)
        self.headings = self._headings(items)
        self.passages = self.source.passages(fixed_lines | self.headings)
        self.heading_of, self.owner_of = self._owners(items)
        self.headline = next((item for item in items if item.block.kind == "headline"), None)
        self.sections = _sections(self._joined([item for item in items if item is not self.headline]))
        self._find_homes()
        self.free = [it for line, it in self.passages.items() if line == it.lines[0]]
        self.free = [it for it in self.free if it.lines[0] not in fixed_lines | self.headings]
        """The passages that may be reworded, moved or deleted, in the file's order."""
        self.lists: dict[Owner, list[Item]] = {}
        for section in self.sections:
            if section.home is not None:
                self.lists.setdefault(Owner(section.home), []).extend(section.items)
            for item in (item for item in section.roles if not item.is_fixed):
                self.lists.setdefault(Owner(self.heading_over(item), item.block.entry), []).append(item)
        self._assign_passages()

    def heading_over(self, item: Item) -> int:
        """In the file, for a line of a role."""
        return self.heading_of[item.lines[0] if item.block.entry is None else item.block.entry]

    def passages_under(self, owner: Owner) -> list[Passage]:
        return [passage for passage in self.free if self.owner_of[passage.lines[0]] == owner]

    def is_bullet(self, passage: Passage) -> bool:
        return self.source.lines[passage.lines[0]].line.kind == "bullet"

    def _headings(self, items: list[Item]) -> set[int]:
        """By the draft where it has the line, since a model may have corrected the rules, and else by the rules."""
        copied = {line: item.block.kind for item in items if item.is_copy for line in item.lines}
        return {
            line
            for line, labelled in enumerate(self.source.lines)
            if self.source.places[line]
            and (copied[line] == "heading" if line in copied else labelled.part == "section")
        }

    def _owners(self, items: list[Item]) -> tuple[list[int], list[Owner]]:
        entries = {item.block.entry for item in items}
        used = {line for item in items for line in item.lines}
        owners, owner = [], Owner(NO_HEADING)
        for line, labelled in enumerate(self.source.lines):
            if line in self.headings:
                owner = Owner(line)
            elif line in entries or (labelled.entry == line and line not in used):
                owner = owner._replace(entry=line)
            owners.append(owner)
        return [owner.heading for owner in owners], owners

    def _joined(self, items: list[Item]) -> list[Item]:
        """Copied sentences that share a paragraph in the file are one item."""
        joined: list[Item] = []
        for item in items:
            last = joined[-1] if joined else None
            is_next = (
                last and last.is_copy and item.is_copy and [line + 1 for line in last.lines[-1:]] == item.lines[:1]
            )
            if (
                last
                and is_next
                and item.lines
                and self.passages.get(last.lines[-1]) is self.passages.get(item.lines[0])
            ):
                last.block = last.block.having(claims=(*last.block.claims, *item.block.claims))
                last.lines += item.lines
            else:
                joined.append(item)
        return joined

    def _find_homes(self) -> None:
        """Sections choose by their heading's words first, then by their roles, and then by what their lines rest on."""
        with_roles = {self.heading_over(item) for section in self.sections for item in section.roles}

        def by_heading(section: Section) -> list[int]:
            named = [line for line in (section.heading.lines if section.heading else []) if line in self.headings]
            return [line for line in named if line in by_roles(section) or not (section.roles or line in with_roles)]

        def by_roles(section: Section) -> list[int]:
            return [self.heading_over(item) for item in section.roles]

        def by_lines(section: Section) -> list[int]:
            if section.roles or not section.items:
                return []
            kind, everything = section.items[0].block.section, range(len(self.source.lines))
            lines = [*(line for item in section.items for line in (*item.lines, *item.cited)), *everything]
            homes = (self.heading_of[line] for line in lines if self.source.lines[line].section == kind)
            return [it for it in homes if it not in with_roles and (it != NO_HEADING or not section.heading)]

        for choices in (by_heading, by_roles, by_lines):
            for section in (section for section in self.sections if section.home is None):
                taken = {other.home for other in self.sections}
                section.home = next((home for home in choices(section) if home not in taken), None)
        for section in self.sections:  # Copies under no heading of their own stay under the one that they had.
            if not section.heading and section.items and section.items[0].is_copy and section.items[0].lines:
                section.home = self.heading_of[section.items[0].lines[0]]

    def _assign_passages(self) -> None:
        """Copies choose first, then rewordings, and then new text takes the paragraph of a line that it replaces."""
        free = set(self.free)
        for turn in ("copy", "rewording", "new"):
            for owner, item in ((owner, item) for owner, items in self.lists.items() for item in items):
                if item.passage or (turn == "copy" and not item.is_copy):
                    continue
                for line in item.cited if turn == "new" else item.lines:
                    passage = self.passages.get(line)
                    is_here = self.heading_of[line] == owner.heading if turn == "copy" else self.owner_of[line] == owner
                    is_alike = turn != "new" or item.block.section != "summary" or item.block.kind != "bullet"
                    if passage and passage in free and is_here and (is_alike or self.is_bullet(passage)):
                        item.passage, self.owner_of[passage.lines[0]] = passage, owner
                        free.remove(passage)
                        break


def _items(draft: Draft) -> list[Item]:
    origins, indexes = origins_of(draft), {quote: line for line, quote in reversed(list(enumerate(draft.original)))}
    return [
        Item(
            block,
            [origins[number, at] for at in range(len(block.claims)) if (number, at) in origins],
            [indexes[quote] for claim in block.claims for quote in claim.evidence if quote in indexes],
        )
        for number, block in enumerate(draft.blocks)
    ]


def _sections(items: list[Item]) -> list[Section]:
    sections: list[Section] = []
    kind = None
    for item in (item for item in items if item.block.section != "contact"):
        block = item.block
        is_in_a_role = block.entry is not None or (block.section == "experience" and item.is_copy and bool(item.lines))
        if block.kind == "heading" or not sections or (block.section != kind and not is_in_a_role):
            sections.append(Section(item if block.kind == "heading" else None))
            kind = block.section
        if block.kind != "heading":
            (sections[-1].roles if is_in_a_role else sections[-1].items).append(item)
    return sections
