"""Assemble a CV from its own lines and a set of edits. Whatever the edits say, only bullets move."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

from vouched.schemas.applicants import WORK_SECTIONS, Applicant, CvLine, cv_id
from vouched.schemas.drafts import Block, BlockKind, Claim, Draft

FEWEST_BULLETS = 2


@dataclass(frozen=True)
class Edits:
    order: tuple[str, ...] = ()
    """Line ids, most relevant first. Bullets that are not listed follow in their own order."""
    leave_out: frozenset[str] = frozenset()
    reworded: Mapping[str, Claim] = field(default_factory=dict)
    summary: tuple[Claim, ...] = ()
    relevance: Mapping[str, int] = field(default_factory=dict)
    """Of the bullets that a page limit may leave out. One with a link always stays."""


def bullet_lists(applicant: Applicant) -> list[list[str]]:
    """The lists that may be edited: flat, unbroken runs of bullets under one role."""
    lists = []
    for is_bullet, run in groupby(enumerate(applicant.cv), lambda at: at[1].part == "bullet"):
        items = dict(run)
        first = next(iter(items.values()))
        is_flat = len({item.line.level for item in items.values()}) == 1
        if is_bullet and is_flat and first.section in WORK_SECTIONS and _is_under_role(applicant, min(items)):
            lists.append([cv_id(index) for index, item in items.items() if not item.line.is_flagged])
    return lists


def _is_under_role(applicant: Applicant, index: int) -> bool:
    """Bullets straight under a section's heading may be the roles themselves."""
    return index > 0 and applicant.cv[index - 1].part != "section"


def assemble_cv(applicant: Applicant, edits: Edits) -> Draft:
    items = {cv_id(index): item for index, item in enumerate(applicant.cv)}
    slots: dict[str, str | None] = {line_id: line_id for line_id in items}
    for bullets in bullet_lists(applicant):
        kept = _arranged(bullets, items, edits)
        slots |= dict.fromkeys(bullets) | dict(zip(bullets, kept, strict=False))
    shown = [line_id for line_id in slots.values() if line_id]

    replaced = _old_summary(items) if edits.summary else []
    after_contact = next((line_id for line_id, item in items.items() if item.section != "contact"), None)
    summary_at = replaced[0] if replaced else after_contact
    blocks: list[Block] = []
    for line_id in shown:
        if edits.summary and line_id == summary_at:
            blocks.append(Block(kind="paragraph", claims=edits.summary))
        item = items[line_id]
        is_repeated = any(claim.text == item.line.text for claim in edits.summary)
        if line_id in replaced and (is_repeated or not item.line.links):
            continue
        claim = edits.reworded.get(line_id) or Claim.verbatim(item.line)
        if item.line.continues and item.part == "text" and blocks:
            blocks[-1] = blocks[-1].having(claims=(*blocks[-1].claims, claim))
        else:
            relevance = None if claim.links else edits.relevance.get(line_id)
            kind, level = _block_kind(line_id, item), max(1, item.line.level)
            blocks.append(Block(kind=kind, level=level, claims=(claim,), relevance=relevance))
    used = {quote for block in blocks for claim in block.claims for quote in claim.evidence}
    left_out = tuple(quote for item in items.values() if (quote := item.line.quote()) not in used)
    original = tuple(item.line.quote() for item in items.values())
    roles = tuple(item.corrected for item in applicant.cv if item.corrected)
    return Draft(document="cv", blocks=tuple(blocks), left_out=left_out, original=original, corrected_roles=roles)


def _arranged(bullets: list[str], items: dict[str, CvLine], edits: Edits) -> list[str]:
    def rank(line_id: str) -> tuple[bool, int]:
        listed = edits.order.index(line_id) if line_id in edits.order else len(edits.order)
        return line_id in edits.leave_out, listed

    return [
        line_id
        for position, line_id in enumerate(sorted(bullets, key=rank))
        if position < FEWEST_BULLETS or line_id not in edits.leave_out or items[line_id].line.links
    ]


def _old_summary(items: dict[str, CvLine]) -> list[str]:
    """The prose under the first summary heading."""
    for (section, part), run in groupby(items, lambda line_id: (items[line_id].section, items[line_id].part)):
        if (section, part) == ("summary", "text"):
            return list(run)
    return []


def _block_kind(line_id: str, item: CvLine) -> BlockKind:
    if item.part == "name":
        return "title"
    if item.part == "section":
        return "heading"
    if item.line.kind == "bullet":
        return "bullet"
    return "subheading" if item.entry is not None and cv_id(item.entry) == line_id else "paragraph"
