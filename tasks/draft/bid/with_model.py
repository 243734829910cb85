"""Make a section's blocks of the passages that passed the checks."""

from collections.abc import Mapping
from itertools import groupby

from vouched.schemas.documents import Quote
from vouched.schemas.drafts import CELL_BREAK, Block, BlockKind, Claim
from vouched.tasks.draft.bid.section import Section
from vouched.tasks.draft.bid.section_text import SectionText, is_table_header, is_table_row
from vouched.tasks.draft.bid.subjects import subject_of
from vouched.tasks.draft.job.manuscript import Row
from vouched.tasks.text.vocabulary import located_words
from vouched.tasks.verify.bids.placeholders import to_supply
from vouched.tasks.verify.claims.case import overlap

KINDS: dict[str, BlockKind] = {"entry": "subheading", "bullet": "bullet", "paragraph": "paragraph"}


def section_blocks(section: Section, text: SectionText, claims: Mapping[str, Claim]) -> list[Block]:
    """`claims` has the verdict on each passage, by its key. What is missing is left as a placeholder."""
    blocks = []
    for at, row in enumerate(text):
        if passed := tuple(claims[item.key] for item in row.passages if claims[item.key].status != "rejected"):
            blocks.append(_block(row, passed, is_header=is_table_header(text, at)))
    blocks = _without_loose_ends([block for block in _with_whole_tables(blocks) if block.text != section.heading])
    if not section.heading:  # The writer's own headings are then the document's.
        blocks = [block.having(kind="heading") if block.kind == "subheading" else block for block in blocks]
    is_priced = any(sign in block.text for block in blocks for sign in ("[To supply", "$", "€", "£"))
    if subject_of(section.heading) == "price" and not is_priced and not section.limit:
        blocks.append(Block(kind="paragraph", claims=(to_supply("total price"),)))
    return blocks or [Block(kind="paragraph", claims=(to_supply(f"text for “{section.heading}”"),))]


def without_idle_citations(claim: Claim, obligations: set[Quote]) -> Claim:
    """The matrix goes by citations, and a sentence that shares no word with an obligation does not answer it."""
    words = located_words(claim.text)
    return claim.having(evidence=tuple(it for it in claim.evidence if it not in obligations or overlap(words, it.text)))


def _block(row: Row, claims: tuple[Claim, ...], *, is_header: bool) -> Block:
    if is_table_row(row):
        return Block(kind="row", claims=claims, label=claims[0].text if is_header else "")
    return Block(kind=KINDS[row.kind], claims=claims, label=row.label if claims[0].text.startswith(row.label) else "")


def _with_whole_tables(blocks: list[Block]) -> list[Block]:
    """A header with no row goes. A row that does not fit under a header becomes a bullet."""
    whole = []
    for is_table, run in groupby(blocks, lambda block: block.kind == "row"):
        first, *rest = run
        if not is_table:
            whole += [first, *rest]
            continue
        columns = first.text.count(CELL_BREAK) if first.label else 0
        fitting = [block for block in rest if columns and block.text.count(CELL_BREAK) == columns]
        whole += [first, *fitting] if fitting else []
        whole += [it.having(kind="bullet") for it in (first, *rest) if it not in fitting and not it.label]
    return whole


def _without_loose_ends(blocks: list[Block]) -> list[Block]:
    """Without a subheading, or a sentence that leads to a list, where nothing is left under it."""
    kept: list[Block] = []
    for block in reversed(blocks):
        is_last = not kept or kept[-1].kind == "subheading"
        if block.kind == "paragraph" and block.text.endswith(":") and is_last:
            block = block.having(claims=block.claims[:-1])
        if block.claims and not (block.kind == "subheading" and is_last):
            kept.append(block)
    return kept[::-1]
