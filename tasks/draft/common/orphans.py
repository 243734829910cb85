"""Mend prose around a sentence that was removed."""

import re
from collections.abc import Mapping

from vouched.schemas.drafts import Claim
from vouched.tasks.text.lists import labelled_patterns
from vouched.tasks.verify.claims.proposals import Proposal

ORPHANED = "It refers to the sentence before it, which was removed."


def without_orphans(sentences: Mapping[Proposal, Claim]) -> dict[Proposal, Claim]:
    """ "That cut errors by half" would speak of something else once the sentence before it is gone."""
    leanings, mended, is_after_gap = labelled_patterns("leanings"), dict(sentences), False
    for proposal, claim in sentences.items():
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
