"""Lay the interview sheet out, in the order in which it is used. Code alone can fill the gaps and what was sent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import PurePosixPath

from vouched.reports.wording import document_name
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.schemas.matches import Match
from vouched.schemas.results import Application
from vouched.tasks.draft.interview.sent_claims import SentDocument
from vouched.tasks.match.screen.findings import NONE_FOUND

MOST_GAPS = 5
MOST_NEAREST = 2
STANDING = {
    "missing": "Your documents do not show this.",
    "partial": "Your documents show a part of this.",
    "unclear": "Your documents leave this open.",
}
HOW_TO_SAY = {
    "missing": "If you lack it, say so in one sentence. Then name the nearest thing that you have done, and how you "
    "would catch up.",
    "partial": "Say what you have, where it stops, and how you would add the rest.",
    "unclear": "Bring an example if you have one, and otherwise say that you do not.",
}
NO_GAPS = "Vouched found no gap between your documents and what the posting requires."
WITHOUT_MODEL = "A run with --model adds likely questions with your evidence, and questions to ask."
HOW_TO_READ = "They may ask about any of these. A line with no source under it is word for word from your documents."
UNREAD = "The file that was sent cannot be read, so this is what Vouched wrote, without any edits of yours."


@dataclass(frozen=True)
class Coaching:
    """The parts of the sheet that a model adds, once they have passed the checks."""

    likely: Sequence[tuple[Claim, Sequence[Block]]] = ()
    """Each question with the applicant's own lines."""
    on_gaps: dict[Match, tuple[Claim, ...]] = field(default_factory=dict)
    to_ask: Sequence[Claim] = ()
    rejected: tuple[Claim, ...] = ()


def gaps_to_prepare(application: Application) -> list[Match]:
    """The weightiest first. What is only nice to have counts if it is surely lacking."""
    gaps = [
        match
        for match in application.requirements
        if not match.is_trait and match.status != "met" and (match.status != "unclear" or match.priority != "nice")
    ]
    gaps.sort(key=lambda it: (it.priority == "nice", it.status == "unclear", it.priority != "knockout"))
    return gaps[:MOST_GAPS]


def interview_sheet(application: Application, sent: list[SentDocument], coaching: Coaching | None = None) -> Draft:
    job = " at ".join(filter(None, [application.title, application.organisation]))
    added = coaching or Coaching()
    sections = {
        "Questions to expect, and your evidence": [
            block
            for question, lines in added.likely
            for block in (Block(kind="subheading", claims=(question,)), *lines)
        ],
        "Gaps, and how to speak of them": [*_gaps(gaps_to_prepare(application), added)]
        or [Block(kind="paragraph", fixed=NO_GAPS if application.requirements else NONE_FOUND)],
        "Questions to ask": [Block(kind="bullet", claims=(question,)) for question in added.to_ask],
        "What you sent": list(_what_was_sent(sent)),
    }
    blocks = [Block(kind="title", fixed=f"Interview: {job}" if job else "Interview")]
    blocks += [Block(kind="note", fixed=WITHOUT_MODEL)] * (coaching is None)
    for heading, own in sections.items():
        blocks += [Block(kind="heading", fixed=heading), *own] if own else []
    return Draft(document="interview", blocks=tuple(blocks), rejected=added.rejected)


def _gaps(gaps: list[Match], coaching: Coaching) -> Iterator[Block]:
    """The general advice for each kind of gap is given once."""
    advice = dict(HOW_TO_SAY)
    for gap in gaps:
        yield Block(kind="subheading", fixed=gap.text + " (nice to have)" * (gap.priority == "nice"))
        if words := coaching.on_gaps.get(gap):
            lead = "If you lack it, you could say:" if gap.status == "unclear" else "You could say:"
            yield Block(kind="paragraph", fixed=lead, claims=words)
            continue
        yield Block(kind="paragraph", fixed=f"{STANDING[gap.status]} {advice.pop(gap.status, '')}".strip())
        for quote in gap.evidence[:MOST_NEAREST]:
            nearest = Claim(text=quote.text, status="verbatim", evidence=(quote,))
            yield Block(kind="bullet", fixed="Nearest:", claims=(nearest,))


def _what_was_sent(sent: list[SentDocument]) -> Iterator[Block]:
    shown = [document for document in sent if document.claims or document.edits]
    yield from [Block(kind="paragraph", fixed=HOW_TO_READ)] * bool(shown)
    headings = {
        quote
        for document in sent
        for block in document.draft.blocks
        for claim in block.claims
        for quote in claim.evidence
        if block.part == "entry"
    }
    for document in shown:
        yield Block(kind="subheading", fixed=document_name(document.draft.having(is_outline=False)))
        yield from [Block(kind="note", fixed=UNREAD)] * document.is_unread
        for text in document.edits:
            yield Block(kind="bullet", fixed=text)
            yield Block(kind="bullet", level=2, fixed="You wrote this yourself, so Vouched has no source for it.")
        for quotes, run in groupby(document.claims, lambda claim: _to_show(claim, headings)):
            alike = tuple(run)
            together = [alike] if quotes else [(claim,) for claim in alike]
            yield from (Block(kind="bullet", claims=claims) for claims in together)
            yield from _sources(quotes)


def _to_show(claim: Claim, headings: set[Quote]) -> Sequence[Quote]:
    """None for a copy. The headings of roles only if it rests on nothing else."""
    if [claim.text] == [quote.text for quote in claim.evidence]:
        return []
    return [quote for quote in claim.evidence if quote not in headings] or claim.evidence


def _sources(quotes: Sequence[Quote]) -> Iterator[Block]:
    for document, own in groupby(quotes, lambda quote: quote.document):
        lines = " ".join(f"“{quote.text}”" for quote in own)
        yield Block(kind="bullet", level=2, fixed=f"From {PurePosixPath(document).name}: {lines}")
