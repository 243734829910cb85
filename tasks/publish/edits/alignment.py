"""Lay an edited file over its draft. What is as it was keeps its status and its formatting, and the rest is checked."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from urllib.parse import unquote

from vouched.reports.links import LIVE, linked_parts
from vouched.reports.word_changes import likeness
from vouched.schemas.documents import Lines
from vouched.schemas.drafts import PLACEHOLDER, Block, Claim, ClaimStatus, Draft
from vouched.schemas.sheets import PageStyle
from vouched.schemas.versions import DeletedSentence, EditedClaim, Place, sentences_of
from vouched.tasks.publish.edits.checking import FileCheck
from vouched.tasks.publish.sheet import lay_out
from vouched.tasks.publish.structure import draft_of
from vouched.tasks.text.cleaning import clean

HEADINGS = ("title", "heading", "subheading")
LONE_BLANK = re.compile(rf"(?<!\S)({PLACEHOLDER.pattern})(?!\S)")
REWORDED = 0.5
"""A new sentence that is this like one that has gone takes its place."""
SAME_HEADING = 0.5
"""The share of their words that two lines have in common, if they head the same role."""


class _NewSentence(Claim):
    """One that waits for the check."""


def aligned(
    draft: Draft, lines: Lines, check: Callable[[set[str]], FileCheck], *, is_laid_out: bool
) -> tuple[Draft, tuple[DeletedSentence, ...]]:
    """The file's text as a draft in which each new sentence is an `EditedClaim`, and the sentences that it lacks.

    A sentence that has moved to another role is new, since its status was for the role that it stood under.
    `is_laid_out` is for a PDF or a DOCX.
    """
    read, headings = draft_of(lines, draft.document).blocks, _role_headings(draft.blocks)
    known: defaultdict[str | None, dict[str, Claim]] = defaultdict(dict)
    for block, role in zip(draft.blocks, _roles(draft.blocks, headings), strict=True):
        known[role] |= {_as_read(claim): claim for claim in sentences_of(block)}
    printed = _printed_headings(draft, headings) if is_laid_out else set()
    blocks = [
        _as_own_words(block)
        if not was and (_words(block.text), role) in printed
        else _with_known_sentences(block, was, known[role])
        for (block, was), role in zip(_formatted(read, draft.blocks), _roles(read, headings), strict=True)
    ]
    checked = check({claim.text for block in blocks for claim in block.claims if isinstance(claim, _NewSentence)})
    blocks = [block.having(claims=tuple(_with_status(claim, checked) for claim in block.claims)) for block in blocks]
    blocks, deleted = _with_replaced(blocks, draft.blocks)
    return draft.having(blocks=tuple(blocks), is_outline=False), deleted


def _as_read(claim: Claim) -> str:
    return clean("".join(text for text, _ in linked_parts(claim)))


def _text(block: Block) -> str:
    return " ".join(map(_as_read, sentences_of(block)))


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.casefold()))


def _printed_headings(draft: Draft, headings: dict[str, str]) -> set[tuple[tuple[str, ...], str | None]]:
    """The words of each line of a role's heading as Vouched's styles rearrange it, with its role."""
    rows = lay_out(draft, PageStyle()).rows if draft.document == "cv" else ()
    lines = [
        Block(kind="subheading" if row.kind in ("entry", "role") else "paragraph", fixed=row.text)
        for row in rows
        if row.kind in ("entry", "role", "detail")
    ]
    return {(_words(line.text), role) for line, role in zip(lines, _roles(lines, headings), strict=True)}


def _as_own_words(block: Block) -> Block:
    return block.having(claims=tuple(claim.having(evidence=()) for claim in block.claims))


def _role_headings(blocks: Sequence[Block]) -> dict[str, str]:
    """From each role's first line, and from its whole heading, to the whole heading."""
    headings: dict[str, str] = {}
    for at, block in enumerate(blocks):
        if block.kind == "subheading":
            rest = [it.text for it in blocks[at + 1 : at + 4] if it.part == "entry" and it.entry == block.entry]
            whole = " ".join([block.text, *rest])
            headings |= {block.text: headings.get(block.text, whole), whole: headings.get(block.text, whole)}
    return headings


def _roles(blocks: Sequence[Block], headings: dict[str, str]) -> Iterator[str | None]:
    """The draft's role that each block stands under. A Word file words a heading in its own order and style."""

    def shared(one: str, other: str) -> float:
        words, others = set(_words(one)), set(_words(other))
        return len(words & others) / max(1, len(words | others))

    role = None
    for block in blocks:
        nearest = max(headings, key=lambda text: (text == block.text, shared(text, block.text)), default="")
        is_prose = block.kind == "bullet" or (block.kind not in HEADINGS and block.text.endswith("."))
        if nearest and not is_prose and shared(nearest, block.text) >= SAME_HEADING:
            role = headings[nearest]
        elif block.kind in HEADINGS:
            role = block.text if block.kind == "subheading" else None
        yield role


def _formatted(read: Sequence[Block], old: Sequence[Block]) -> list[tuple[Block, Block | None]]:
    """Each block with the formatting and the place in the CV that it had, and the draft's block if it is the same.

    Once a heading is added, moved or deleted, those places no longer hold, and the CV's rules find them again.
    """

    def shape(block: Block) -> tuple[str, int]:
        return "paragraph" if block.kind in ("headline", "note", "row") else block.kind, block.level * (
            block.kind == "bullet"
        )

    def like(block: Block, was: Block) -> Block:
        label = was.label if block.text.startswith(was.label) else ""
        return was.having(fixed="", claims=block.claims, label=label or block.label * (was.kind != "headline"))

    old_keys, keys = ([(shape(block), _text(block)) for block in blocks] for blocks in (old, read))
    pairs: list[tuple[Block, Block | None]] = []
    has_same_outline = True
    for change, start, end, new_start, new_end in SequenceMatcher(None, old_keys, keys, autojunk=False).get_opcodes():
        before, after = old[start:end], read[new_start:new_end]
        if list(map(shape, before)) == list(map(shape, after)):
            pairs += [
                (like(it, was), was if change == "equal" else None) for it, was in zip(after, before, strict=True)
            ]
            continue
        has_same_outline &= not any(block.kind in HEADINGS for block in (*before, *after))
        for block in after:
            above = pairs[-1][0] if pairs else block
            part = "bullet" if block.kind == "bullet" else "text"
            pairs.append((block.having(section=above.section, entry=above.entry, part=part), None))
    unplaced = {} if has_same_outline else {"section": None, "part": None, "entry": None}
    return [(block.having(relevance=None, **unplaced), was) for block, was in pairs]


def _with_known_sentences(block: Block, was: Block | None, known: dict[str, Claim]) -> Block:
    def has_no_new_link(read: Sequence[Claim], claims: Sequence[Claim]) -> bool:
        return _addresses(read) <= _addresses(claims)

    if was and has_no_new_link(block.claims, was.claims) and all(_as_read(it) in known for it in sentences_of(was)):
        return block.having(fixed=was.fixed, claims=was.claims, label=was.label)
    claims: list[Claim] = []
    rest = [part for claim in block.claims for part in _apart_from_blanks(claim)]
    while rest:
        # One claim of the draft may be read as several sentences.
        runs = ((count, known.get(" ".join(it.text for it in rest[:count]))) for count in range(len(rest), 0, -1))
        same = ((count, claim) for count, claim in runs if claim and has_no_new_link(rest[:count], [claim]))
        count, claim = next(same, (1, _NewSentence(**dict(rest[0]))))
        claims.append(claim)
        del rest[:count]
    return block.having(claims=tuple(claims))


def _apart_from_blanks(claim: Claim) -> list[Claim]:
    """A blank beside a sentence is read as a part of it."""
    texts = [text.strip() for text in LONE_BLANK.split(claim.text) if text.strip()]
    if not texts[1:]:
        return [claim]
    return [claim.having(text=text, links=tuple(it for it in claim.links if it.anchor in text)) for text in texts]


def _addresses(claims: Sequence[Claim]) -> set[str]:
    """A Word file makes a link of an address that is written out, which says no more than its words."""
    links = (link for claim in claims for link in claim.links if LIVE.match(link.url))
    return {unquote(link.url) for link in links if link.anchor not in (link.url, LIVE.sub("", link.url))}


def _with_status(claim: Claim, checked: FileCheck) -> Claim:
    if not isinstance(claim, _NewSentence):
        return claim
    if PLACEHOLDER.fullmatch(claim.text):
        return Claim(text=claim.text, kind="placeholder", status="checked")
    found = checked.of(claim.text)
    is_copy = found.status == "supported" and [quote.text for quote in found.evidence] == [claim.text]
    status: ClaimStatus = "verbatim" if is_copy else "checked"
    return EditedClaim(text=claim.text, links=claim.links, status=status, evidence=found.evidence, check=found)


def _with_replaced(blocks: list[Block], old: Sequence[Block]) -> tuple[list[Block], tuple[DeletedSentence, ...]]:
    """Tells each new sentence which one it replaces. Any other that has gone was deleted."""
    before, after = _by_place(old), _by_place(blocks)
    places, new_places, present = list(before), list(after), {claim.text for claim in after.values()}
    homes: dict[int, int] = {}
    gone: list[tuple[Place, Place | None]] = []
    old_texts, texts = ([claim.text for claim in claims.values()] for claims in (before, after))
    for change, start, end, new_start, new_end in SequenceMatcher(None, old_texts, texts, autojunk=False).get_opcodes():
        free, new = places[start:end], new_places[new_start:new_end]
        if change == "equal" or len(free) == len(new):
            matched = dict(zip(free, new, strict=True))
        else:
            matched = {}
            both = [(one, other) for one in free for other in new]
            for one, other in sorted(both, key=lambda it: -likeness(before[it[0]].text, after[it[1]].text)):
                is_alike = likeness(before[one].text, after[other].text) >= REWORDED
                if is_alike and one not in matched and other not in matched.values():
                    matched[one] = other
        last = new_places[new_start - 1] if new_start else None
        for place in free:
            if place in matched:
                last, homes[place[0]] = matched[place], matched[place][0]
                if change != "equal" and isinstance(claim := after[last], EditedClaim):
                    evidence = claim.evidence if claim.status == "verbatim" else before[place].evidence
                    after[last] = claim.having(was=before[place], evidence=evidence or claim.evidence)
            elif before[place].text not in present:
                gone.append((place, last))
    told = [
        block.having(claims=tuple(after[at, index + bool(block.fixed)] for index in range(len(block.claims))))
        for at, block in enumerate(blocks)
    ]
    return told, tuple(
        DeletedSentence(claim=before[place], block=old[place[0]], after=last, joins=homes.get(place[0]))
        for place, last in gone
    )


def _by_place(blocks: Sequence[Block]) -> dict[Place, Claim]:
    return {(at, index): claim for at, block in enumerate(blocks) for index, claim in enumerate(sentences_of(block))}
