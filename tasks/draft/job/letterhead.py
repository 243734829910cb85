"""The applicant's contact details at the top of a CV or a letter."""

import re
from collections.abc import Iterable

from vouched.schemas.documents import Line
from vouched.schemas.drafts import Block, Claim
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.text.lists import label_of, pattern
from vouched.tasks.understand.cv.contact import is_address, is_contact
from vouched.tasks.understand.cv.locations import is_place

FIRST_BREAK = re.compile(r", | [|·•–—/] ")
OBVIOUS_LABEL = re.compile(r"^(?:address|(?:tele)?phone|tel\.?|e-?mail): ", re.IGNORECASE)
SEPARATOR = re.compile(r" [|·•—/] ")
LONGEST_CONTACT_LINE = 88
"""In characters. Every style has room for this much, also in Word's fonts."""


def contact_claim(original: OriginalCv, line_id: str, has_headline: bool) -> Claim | None:
    """One line of the letterhead. A new headline takes the place of the applicant's own tagline."""
    item = original.lines[line_id]
    line = _without_tagline(item.line) if has_headline and item.part != "name" else item.line
    return Claim.verbatim(item.line).having(text=line.text) if line else None


def with_short_lines_joined(contacts: Iterable[Block]) -> list[Block]:
    """A town, a phone number and an email address share a line, with the same mark between them."""
    joined: list[Block] = []
    for block in contacts:
        last = joined[-1] if joined else None
        if last and _may_join(last) and _may_join(block) and len(last.text) + len(block.text) < LONGEST_CONTACT_LINE:
            one, other = last.claims[0], block.claims[0]
            parts = (OBVIOUS_LABEL.sub("", part) for claim in (one, other) for part in SEPARATOR.split(claim.text))
            both = {"evidence": one.evidence + other.evidence, "links": one.links + other.links}
            joined[-1] = last.having(claims=(one.having(text=" | ".join(parts), **both),))
        else:
            joined.append(block)
    return joined


def _may_join(block: Block) -> bool:
    if block.kind != "paragraph" or block.claims[0].is_flagged or block.text.endswith(("|", ",")):
        return False
    line = Line(text=block.text, links=block.claims[0].links)
    return is_contact(line) or is_address(line) or is_place(OBVIOUS_LABEL.sub("", line.text))


def _without_tagline(line: Line) -> Line | None:
    """Without the job title that opens it. None if the whole line is a tagline."""
    parts, (first, *rest) = FIRST_BREAK.split(line.text), FIRST_BREAK.split(line.text, maxsplit=1)
    titles = [part for part in parts if any(it.end() == len(part) for it in pattern("job_titles").finditer(part))]
    # One word before a comma may be a town, as in "Mason, OH".
    is_title = first in titles and (" " in first or not rest or len(titles) > 1) and not re.search(r"[\d@]", first)
    if is_contact(line) or is_address(line) or re.search(r"\d", line.text) or any(map(is_place, parts[1:])):
        return line.having(text=rest[0]) if is_title and rest else line
    is_standing = label_of("eligibility", line.text) or label_of("work_rights", line.text)
    is_set_as_a_tagline = line.kind == "heading" and len(parts) > 1 and not is_standing and not is_place(first)
    return None if is_title or is_set_as_a_tagline else line
