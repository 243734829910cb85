"""The headings of a bid. Each is a line of the buyer's or a standard one, so none is in a model's words."""

import re
from collections.abc import Iterable
from itertools import takewhile

from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Line
from vouched.schemas.drafts import Block, Claim, DocumentKind
from vouched.schemas.folder import Setting

MAIN_DOCUMENT: dict[Setting, DocumentKind] = {
    "grant": "case_for_support",
    "procurement": "response",
    "other": "document",
}
STANDARD: dict[Setting, tuple[str, ...]] = {
    "grant": ("The need", "Project plan", "Outcomes and evaluation", "Track record", "Budget"),
    "procurement": ("Approach", "Experience", "Team", "Timetable", "Price"),
    "other": ("Summary", "Background", "Plan", "Next steps"),
}
FURTHER = "Further information"
PLAIN_HEADINGS = frozenset({FURTHER, "Risks", "Compliance", *(text for texts in STANDARD.values() for text in texts)})

BID = r"\b(?:response|proposal|bid|tender|application|submission|case for support|narrative|quote|quotation)s?\b"
PARTS = r"\b(?:sections|headings|parts|order|outline|structure|format|questions)\b"
INTRODUCES = re.compile(
    rf"{BID}.{{0,60}}\b(?:these|this|following) (?:\w+ ){{0,2}}{PARTS}"
    rf"|\b(?:these|this|following) (?:\w+ )?{PARTS}.{{0,20}}\b(?:in|for) (?:your|the) (?:\w+ )?{BID}"
    rf"|{BID} (?:must|shall|should) (?:include|contain|consist of|be (?:organi[sz]ed|structured))\b.{{0,40}}:$"
    rf"|^\W*(?:[\d.]+ )?(?:{BID} (?:outline|structure)|(?:outline|structure) of (?:the|your) {BID})\W*$",
    re.IGNORECASE,
)
NAMES_PARTS = re.compile(r"\b(?:sections|headings|order|outline)\b", re.IGNORECASE)
NUMBER = r"(?:(?:Section|Tab|Part|Question|Volume) \w{1,4}\b|\(?(?:\d{1,2}|[A-Za-z])[.)](?= ))"
ASKS = re.compile(rf"^(?:{NUMBER}\W*)?(?:Please )?(?:describe|explain|outline|set out|tell us)\b|\?$", re.IGNORECASE)
STATES = re.compile(r"\b(?:must|shall|should|will|may|is|are|has|have|holds?|certified|accredited)\b", re.IGNORECASE)
LONGEST_HEADING = 25
FEWEST_SECTIONS, MOST_SECTIONS = 2, 20


def buyers_outline(brief: Brief) -> dict[str, Line]:
    """The list that follows such words as "Your response must have these sections". Empty if there is none."""
    lines = list(brief.numbered.items())
    found: list[tuple[bool, dict[str, Line]]] = []
    for index, (_, line) in enumerate(lines):
        if INTRODUCES.search(line.text):
            following = lines[index + 1 : index + 1 + 4 * MOST_SECTIONS]
            run = takewhile(lambda at: _is_item(at[1]) or at[1].continues, following)
            items = {key: item for key, item in run if _is_item(item) and not item.continues}
            top = min((item.level for item in items.values()), default=0)
            items = {key: item for key, item in items.items() if item.level == top}
            headings = {key: item for key, item in items.items() if can_head(item, brief)}
            if FEWEST_SECTIONS <= len(headings) <= MOST_SECTIONS and 2 * len(headings) > len(items):
                found.append((bool(NAMES_PARTS.search(line.text)), headings))
    return max(found, key=lambda at: (at[0], len(at[1])), default=(False, {}))[1]


def can_head(line: Line, brief: Brief) -> bool:
    """A condition or a statement of the buyer's, set over the bidder's text, would read as the bidder's claim."""
    if ASKS.search(line.text):
        return True
    is_gate = any(item.source == line.quote() and item.priority == "knockout" for item in brief.requirements)
    title = re.split(r": | [–—-] ", line.text)[0]
    is_fragment = line.text[:1].islower() and not re.match(NUMBER, line.text)
    return not (is_gate or is_fragment) and len(line.text.split()) <= LONGEST_HEADING and not STATES.search(title)


def heading_block(heading: str, brief: Brief) -> Block:
    """`heading` is a plain heading, or the id of a line of the brief."""
    if heading in PLAIN_HEADINGS:
        return Block(kind="heading", fixed=heading)
    return Block(kind="heading", claims=(Claim.verbatim(brief.numbered[heading]).having(kind="brief"),))


def front_matter(document: DocumentKind, brief: Brief, name: str | None, label: Iterable[Block] = ()) -> list[Block]:
    kind = "" if document == "document" else f"{document.replace('_', ' ').capitalize()}: "
    by = [Block(kind="paragraph", fixed=name)] if name else []
    return [*label, Block(kind="title", fixed=f"{kind}{brief.title}"), *by]


def _is_item(line: Line) -> bool:
    return line.kind == "bullet" or (line.kind != "heading" and bool(re.match(NUMBER, line.text)))
