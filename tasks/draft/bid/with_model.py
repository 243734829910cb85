"""Assemble a bid from the claims that passed. What is missing is left as a placeholder."""

import re

from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.tasks.draft.bid.outline import (
    FURTHER,
    MAIN_DOCUMENT,
    PLAIN_HEADINGS,
    buyers_outline,
    can_head,
    front_matter,
    heading_block,
)
from vouched.tasks.draft.bid.writer import BidWriting, proposed
from vouched.tasks.draft.common.attempts import Attempt
from vouched.tasks.verify.bids.placeholders import to_supply
from vouched.tasks.verify.claims.proposals import Proposal

NOT_A_HEADING = "A heading is the id of a line of the brief that names a section, or a standard heading."
MONEY = re.compile(r"[$€£] ?\d")


def assemble_bid(attempt: Attempt[BidWriting], brief: Brief, name: str | None) -> tuple[Draft, ...]:
    body: list[Block] = []
    for heading, paragraphs in _sections(attempt.writing, brief).items():
        block = heading_block(heading, brief)
        body += [block, *_passed(paragraphs, attempt.claims, f"text for “{block.text}”")]
    document = MAIN_DOCUMENT[brief.setting]
    main = Draft(document=document, blocks=(*front_matter(document, brief, name), *body))
    if brief.setting != "grant":
        return (main,)
    summary = _passed(proposed("overview", attempt.writing.executive_summary), attempt.claims, "executive summary")
    return Draft(document="executive_summary", blocks=(*front_matter("executive_summary", brief, name), *summary)), main


def rejected_headings(writing: BidWriting, brief: Brief) -> list[Claim]:
    headings = dict.fromkeys(section.heading for section in writing.sections)
    return [
        Claim(
            text=line.text if (line := brief.numbered.get(text)) else text,
            kind="brief",
            status="rejected",
            reason=NOT_A_HEADING,
        )
        for text in headings
        if not _known(text, brief)
    ]


def _known(heading: str, brief: Brief) -> str | None:
    """The id or the plain heading that the writer means."""
    wanted, lines = heading.strip(), brief.numbered
    if (found := re.match(r"B\d+\b", wanted)) and found[0] in lines:
        return found[0] if can_head(lines[found[0]], brief) else None
    by_text = {text.lower(): text for text in PLAIN_HEADINGS}
    by_text |= {line.text.lower(): key for key, line in buyers_outline(brief).items()}
    return by_text.get(wanted.lower())


def _sections(writing: BidWriting, brief: Brief) -> dict[str, list[list[Proposal]]]:
    """The buyer's outline stands whole and first, unless the writer has found another in the buyer's lines."""
    written: dict[str, list[list[Proposal]]] = {}
    for section in writing.sections:
        written.setdefault(_known(section.heading, brief) or FURTHER, []).extend(
            proposed("section", section.paragraphs)
        )
    outline, cited = buyers_outline(brief), written.keys() - PLAIN_HEADINGS
    if cited and cited.isdisjoint(outline):
        return written
    return {heading: [] for heading in outline} | written or {FURTHER: []}


def _passed(paragraphs: list[list[Proposal]], claims: dict[Proposal, Claim], if_empty: str) -> list[Block]:
    kept = [
        [claims[item] for item in dict.fromkeys(items) if claims[item].status != "rejected"] for items in paragraphs
    ]
    checked = [claims[item] for items in paragraphs for item in items]
    has_lost_a_price = any(
        claim.status == "rejected" and claim.kind != "fact" and MONEY.search(claim.text) for claim in checked
    )
    if has_lost_a_price and not any(claim.kind == "placeholder" for passed in kept for claim in passed):
        kept.append([to_supply("price")])
    kept = list(filter(None, kept)) or [[to_supply(if_empty)]]
    return [Block(kind="paragraph", claims=tuple(passed)) for passed in kept]
