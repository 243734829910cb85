"""A tailored CV as sections of copied lines and new claims, and the draft that code makes of it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from vouched.schemas.applicants import SectionKind, cv_id
from vouched.schemas.documents import Line
from vouched.schemas.drafts import Block, BlockKind, Claim, Draft
from vouched.tasks.draft.job.letterhead import contact_claim
from vouched.tasks.draft.job.original import Entry, OriginalCv, OriginalSection
from vouched.tasks.verify.claims.proposals import Proposal

LONGEST_LEAD = 16
"""In words."""
LABELLED = re.compile(r"[^:]+: [^,]+, ")
"""As in "Tools: Excel, SAP", where only the label is likely to have been bold."""
Part = str | Proposal
"""The id of a line to copy, or new text."""


@dataclass
class Item:
    """The headline, a bullet or a paragraph."""

    kind: Literal["headline", "bullet", "paragraph"]
    parts: list[Part]
    label: str = ""
    level: int = 1
    relevance: int | None = None
    """Set if a page limit may leave it out."""


@dataclass
class Section:
    """Its own items come before its entries, so that none seems to belong to a role."""

    heading: Part | None
    kind: SectionKind
    items: list[Item] = field(default_factory=list)
    entries: dict[Entry, list[Item]] = field(default_factory=dict)

    @property
    def all_items(self) -> list[Item]:
        return [*self.items, *(item for items in self.entries.values() for item in items)]


def lines_of(part: Part) -> tuple[str, ...]:
    """The ids of the lines that it copies or cites."""
    return (part,) if isinstance(part, str) else part.cites


def is_summary(item: Item) -> bool:
    return any(isinstance(part, Proposal) and part.place == "summary" for part in item.parts)


def copied_items(original: OriginalCv, ids: Iterable[str]) -> list[Item]:
    """Lines as they stand in the CV, with a paragraph's sentences together."""
    items: list[Item] = []
    for key in ids:
        line = original.lines[key].line
        if line.continues and items and items[-1].parts[-1] in original.paragraph_of(key):
            items[-1].parts.append(key)
        else:
            label = "" if key in original.entry_of else bold_lead(line)
            items.append(Item("bullet" if line.kind == "bullet" else "paragraph", [key], label, max(1, line.level)))
    return items


def bold_lead(line: Line) -> str:
    """The text of a short line that stood out and so heads the lines under it, such as a prize's name. Else empty."""
    is_short = len(line.text.split()) <= LONGEST_LEAD and not line.text.endswith(".") and not LABELLED.match(line.text)
    return line.text if line.stands_out and line.kind in ("text", "row") and is_short else ""


def copied_section(original: OriginalCv, section: OriginalSection) -> Section:
    """Every line keeps its place, so one that belongs to no entry stays under the entry that it follows."""
    own: list[str] = []
    bodies: dict[Entry, list[str]] = {}
    under = own
    for key in section.ids:
        entry = original.entry_of.get(key)
        under = bodies.setdefault(entry, []) if entry else under if original.lines[key].entry is not None else own
        under += [key] * (not entry or key not in entry.heading)
    entries = {entry: copied_items(original, ids) for entry, ids in bodies.items()}
    return Section(section.heading, section.kind, copied_items(original, own), entries)


def cv_draft(original: OriginalCv, sections: list[Section], claims: Mapping[Proposal, Claim]) -> Draft:
    """The name, the contact details and the heading of every entry come from the CV alone."""

    def claim(part: Part) -> Claim:
        return Claim.verbatim(original.lines[part].line) if isinstance(part, str) else claims[part]

    def block(item: Item, section: SectionKind, entry: int | None = None) -> Block:
        own = tuple(map(claim, item.parts))
        return Block(
            kind=item.kind,
            level=item.level,
            claims=own,
            label=item.label if own[0].text.startswith(item.label) else "",
            relevance=None if any(each.links for each in own) else item.relevance,
            section=section,
            part="bullet" if item.kind == "bullet" else "text",
            entry=entry,
        )

    has_headline = any(item.kind == "headline" for section in sections for item in section.items)
    blocks = [
        copy.having(claims=(kept,))
        for key, copy in zip(original.letterhead, _copies(original, original.letterhead), strict=True)
        if (kept := contact_claim(original, key, has_headline))
    ]
    for section in (section for section in sections if section.items or section.entries):
        if section.heading:
            heading = (claim(section.heading),)
            blocks.append(Block(kind="heading", claims=heading, section=section.kind, part="section"))
        blocks += (block(item, section.kind) for item in section.items)
        for entry, items in section.entries.items():
            for key, copy in zip(entry.heading, _copies(original, entry.heading), strict=True):
                # A full stop in a heading, as in "Clerk to the Hon. A. Judge", does not end its line.
                if key != entry.id and original.lines[key].line.continues:
                    blocks[-1] = blocks[-1].having(claims=(*blocks[-1].claims, *copy.claims))
                else:
                    blocks.append(copy)
            blocks += (block(item, entry.kind, original.lines[entry.id].entry) for item in items)
    used = {quote for block in blocks for claim in block.claims for quote in claim.evidence}
    quotes = {key: item.line.quote() for key, item in original.lines.items()}
    left_out = (quote for key, quote in quotes.items() if quote not in used and original.lines[key].part != "section")
    return Draft(
        document="cv",
        blocks=tuple(blocks),
        left_out=tuple(left_out),
        original=tuple(quotes.values()),
        original_pages=original.pages,
        corrected_roles=tuple(item.corrected for item in original.lines.values() if item.corrected),
    )


def _copies(original: OriginalCv, ids: Iterable[str]) -> Iterator[Block]:
    for key in ids:
        item = original.lines[key]
        kind: BlockKind = "bullet" if item.line.kind == "bullet" else "paragraph"
        if item.part == "name":
            kind = "title"
        elif kind == "paragraph" and item.entry is not None and cv_id(item.entry) == key:
            kind = "subheading"
        yield Block(
            kind=kind,
            level=max(1, item.line.level),
            claims=(Claim.verbatim(item.line),),
            section=item.section,
            part=item.part,
            entry=item.entry,
        )
