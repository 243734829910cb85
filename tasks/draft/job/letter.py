"""The parts of a letter that code supplies, and what it mends when a sentence has been removed."""

import re
from collections.abc import Iterable
from itertools import groupby

from vouched.schemas.applicants import Applicant
from vouched.schemas.drafts import Block, Claim
from vouched.tasks.draft.common.courtesies import courtesies_for
from vouched.tasks.llm.views import PublicView
from vouched.tasks.text.lists import labelled_patterns
from vouched.tasks.verify.claims.proposals import Proposal

ORPHANED = "It refers to the sentence before it, which was removed."


def as_letter(applicant: Applicant, body: Iterable[Block]) -> tuple[Block, ...]:
    contact = [item.line for item in applicant.cv if item.section == "contact" and item.part in ("text", "bullet")]
    contact = [line for line in contact if not line.is_flagged]
    name = [applicant.name.title() if applicant.name.isupper() else applicant.name] if applicant.name else []
    courtesies = courtesies_for(applicant)
    return (
        *(Block(kind="title", fixed=text) for text in name),
        *(Block(kind="paragraph", claims=(Claim.verbatim(line),)) for line in contact),
        Block(kind="paragraph", fixed=courtesies.greeting),
        *body,
        *(Block(kind="paragraph", fixed=text) for text in [courtesies.farewell, *name]),
    )


def without_orphans(claims: dict[Proposal, Claim]) -> dict[Proposal, Claim]:
    """ "That cut errors by half" would speak of something else once the sentence before it is gone."""
    leanings, mended, is_after_gap = labelled_patterns("leanings"), dict(claims), False
    for proposal, claim in claims.items():
        if proposal.place == "bullet":
            continue
        if is_after_gap and claim.status == "checked":
            if leanings["role"].match(claim.text) or leanings["refers"].match(claim.text):
                mended[proposal] = claim.having(status="rejected", reason=ORPHANED)
            else:
                rest = (
                    claim.text[found.end() :].lstrip() if (found := leanings["adds"].match(claim.text)) else claim.text
                )
                mended[proposal] = claim.having(text=re.sub(r"^I( have)? also ", r"I\1 ", rest[:1].upper() + rest[1:]))
        is_after_gap = mended[proposal].status == "rejected"
    return mended


def letter_body(applicant: Applicant, brief: PublicView, sentences: dict[Proposal, Claim]) -> list[Block]:
    """The sentences that passed, in their paragraphs, with a plain opening or close where one is missing."""
    passed = [proposal for proposal, claim in sentences.items() if claim.status != "rejected"]
    body = [
        Block(kind="paragraph", claims=tuple(sentences[proposal] for proposal in run))
        for _, run in groupby(passed, lambda proposal: proposal.paragraph)
    ]
    courtesies = courtesies_for(applicant)
    if passed[0] != next(iter(sentences)) and not re.search("apply|bewerb", body[0].text):
        opening = Block(kind="paragraph", fixed=courtesies.opening.format(title=brief.title))
        body[:1] = [body[0].having(fixed=opening.fixed)] if passed[0].paragraph == 0 else [opening, body[0]]
    if not any(claim.kind == "intent" for claim in body[-1].claims):
        body.append(Block(kind="paragraph", fixed=courtesies.close))
    return body
