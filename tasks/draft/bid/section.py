"""One part of a bid, which one request writes."""

import re
from dataclasses import dataclass

from vouched.schemas.analyses import Criterion, Limit, Obligation
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import DocumentKind
from vouched.schemas.folder import Setting

MAIN_DOCUMENT: dict[Setting, DocumentKind] = {
    "grant": "case_for_support",
    "procurement": "response",
    "other": "document",
}
COVER_PAGE = re.compile(r"\b(?:cover (?:page|sheet)|title page)", re.IGNORECASE)
WORDS_PER = {"words": 1, "pages": 440, "characters": 0.15}
"""A page of Vouched's holds about so many words, with its headings, lists and tables."""
WORDS_PER_CLAIM, CLAIMS_PER_REQUEST = 16, 100
"""These two give the number of requests that the fact-checker needs for a bid."""


@dataclass(frozen=True)
class Section:
    """A heading with what belongs under it. A summary and a covering letter are each one section."""

    heading: str
    document: DocumentKind | None = None
    """None for a section of the main document. Attachments and a separate price may be several sections."""
    is_cover: bool = False
    """It is what the buyer wants on the cover page."""
    source: Quote | None = None
    """The buyer's line that gives the heading."""
    guidance: tuple[Quote, ...] = ()
    instructions: tuple[str, ...] = ()
    """The user's, from their outline."""
    obligations: tuple[Obligation, ...] = ()
    criteria: tuple[Criterion, ...] = ()
    limit: Limit | None = None
    """Its own."""
    words: int = 0
    """The room that it has: its own limit, or else its share of the whole."""

    @property
    def is_counted(self) -> bool:
        """Whether it counts towards the limit of the whole."""
        return not (self.document or self.is_cover)

    @property
    def buyers_lines(self) -> list[Quote]:
        placed = [item.source for item in (*self.criteria, *self.obligations)]
        return [*filter(None, [self.source]), *self.guidance, *placed]


def limit_in(found: re.Match[str], source: Quote) -> Limit:
    """Of a match whose groups are a number and a unit in the singular."""
    return Limit.model_validate({"most": found[1].replace(",", ""), "unit": f"{found[2].lower()}s", "source": source})


def words_in(limit: Limit) -> int:
    return round(limit.most * WORDS_PER[limit.unit])
