"""The applicant's contact details at the top of a CV or a letter."""

import re
from collections.abc import Iterable

from babel import Locale

from vouched.schemas.documents import Line
from vouched.schemas.drafts import Block, Claim
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.text.lists import label_of, pattern
from vouched.tasks.understand.cv.contact import is_address, is_contact
from vouched.tasks.understand.cv.locations import is_place

FIRST_BREAK = re.compile(r", | [|·•–—/] ")
ABOUT_THE_FILE = re.compile(r"curriculum vit(?:ae|æ)|cv|r[eé]sum[eé]|lebenslauf|last updated\b[\w ,./:-]{0,25}", re.I)
"""A line of the original's letterhead that says nothing of the applicant."""
OBVIOUS_LABEL = re.compile(r"^(?:address|(?:tele)?phone|tel\.?|e-?mail): ", re.IGNORECASE)
LANGUAGES = frozenset(Locale("en").languages.values())
SEPARATOR = re.compile(r" [|·•—/] ")
LONGEST_CONTACT_LINE = 88
"""In characters. Every style has room for this much, also in Word's fonts."""


def contact_claim(original: OriginalCv, line_id: str, has_headline: bool) -> Claim | None:
    """One line of the letterhead. A new headline takes the place of the applicant's own tagline."""
    item = original.lines[line_id]
    line = _without_tagline(item.line) if has_headline and item.part != "name" else item.line
    return Claim.verbatim(item.line).having(text=line.text) if line else None


def with_short_lines_joined(contacts: Iterable[Block]) -> list[Block]:
    """A town, a phone number and an email address share a line, with the same mark between them. A line such
    as "Curriculum Vitae" goes."""
    joined: list[Block] = []
    for block in (block for block in contacts if not ABOUT_THE_FILE.fullmatch(block.text)):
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
    has_details = is_contact(line) or is_address(line) or re.search(r"\d", line.text) or any(map(is_place, parts[1:]))
    # The writer does not see the letterhead, so a language or a right to work would be lost with it.
    has_standing = label_of("eligibility", line.text) or label_of("work_rights", line.text)
    if has_details or has_standing or not LANGUAGES.isdisjoint(parts):
        return line.having(text=rest[0]) if is_title and rest else line
    is_set_as_a_tagline = (line.kind == "heading" or line.stands_out) and len(parts) > 1 and not is_place(first)
    return None if is_title or is_set_as_a_tagline else line
