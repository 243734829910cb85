"""Carry the user's edits of `cv.md` over to the draft, which knows where each line stands in the Word file."""

from difflib import SequenceMatcher

from vouched.reports.word_changes import likeness
from vouched.schemas.drafts import Block, Draft
from vouched.tasks.publish.own_design.places import CannotKeepDesign

ALIKE = 0.5


def with_edits(draft: Draft, edited: Draft) -> Draft:
    """`edited` is the Markdown file as it was read. No bullet of the result may be left out to meet a page limit."""
    old, new = draft.blocks, edited.blocks
    blocks: list[Block] = []
    matcher = SequenceMatcher(None, [it.text for it in old], [it.text for it in new], autojunk=False)
    changes = matcher.get_opcodes()
    unused = [block for change, start, end, _, _ in changes if change != "equal" for block in old[start:end]]
    for change, start, end, new_start, new_end in changes:
        if change == "equal":
            blocks += old[start:end]
            continue
        for block in new[new_start:new_end]:
            was = max(unused, key=lambda it: likeness(it.text, block.text), default=None)
            if was and likeness(was.text, block.text) < ALIKE:
                was = old[start] if (end - start, new_end - new_start) == (1, 1) and old[start] in unused else None
            unused = [it for it in unused if it is not was]
            blocks.append(_placed(block, was, blocks[-1] if blocks else old[0]))
    if _roles(blocks) != [entry for entry in _roles(list(old)) if entry in _roles(blocks)]:
        raise CannotKeepDesign("your edit of the Markdown changes the order of its roles")
    return draft.having(blocks=tuple(block.having(relevance=None) for block in blocks))


def _placed(block: Block, was: Block | None, above: Block) -> Block:
    """A line of a list belongs to whatever it now stands under."""
    text, links = block.text, tuple(link for claim in block.claims for link in claim.links)
    claim = block.claims[0].having(text=text, links=links, status="checked", evidence=())
    if was and was.claims:
        is_fixed = was.section == "contact" or was.part == "entry"
        claim = claim.having(evidence=was.claims[0].evidence, status="verbatim" if is_fixed else "checked")
        kept = was.having(claims=was.claims if was.text == text else (claim,))
        kept = kept.having(label=was.label if text.startswith(was.label) else "")
        if is_fixed or was.kind in ("heading", "headline"):
            return kept
        block = kept
    elif block.kind == "heading":
        return block.having(claims=(claim,), section="other", part="section")
    elif block.kind in ("title", "subheading") or above.section == "contact":
        raise CannotKeepDesign(f"your edit of the Markdown adds “{text[:60]}”, for which it has no place")
    else:
        block = block.having(claims=(claim,), part="bullet" if block.kind == "bullet" else "text")
    return block.having(section=above.section, entry=above.entry)


def _roles(blocks: list[Block]) -> list[int]:
    return list(dict.fromkeys(block.entry for block in blocks if block.entry is not None))
