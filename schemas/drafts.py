"""Written documents, as blocks of claims that do not depend on a file format."""

import re
from itertools import pairwise
from operator import not_
from typing import Literal

from pydantic import Field, computed_field

from vouched.schemas.answer_cells import AnswerCell
from vouched.schemas.applicants import Part, RoleFacts, SectionKind
from vouched.schemas.base import FrozenModel
from vouched.schemas.documents import Line, Link, Quote

FollowUpKind = Literal["form_answers", "interview"]
"""The documents that are written after the CV and the letter, and apart from them."""
SeparateKind = Literal["attachments", "price"]
"""The parts of a bid that the buyer wants in a file of their own."""
DocumentKind = Literal[
    "cv", "letter", "executive_summary", "case_for_support", "response", "document", SeparateKind, FollowUpKind
]
ClaimKind = Literal["fact", "brief", "intent", "note", "commitment", "placeholder"]
"""A `note` is what only the applicant can know, such as a referral, and rests on their own notes."""
ClaimStatus = Literal["verbatim", "checked", "rejected"]
BlockKind = Literal["title", "headline", "heading", "subheading", "bullet", "paragraph", "row", "note"]
"""A `row` is one of a table, with `CELL_BREAK` between its cells."""

CELL_BREAK = " | "
PLACEHOLDER = re.compile(r"\[To supply: [^\]]+\]")


class Claim(FrozenModel):
    """One sentence or bullet, with the lines it rests on."""

    text: str
    kind: ClaimKind = "fact"
    status: ClaimStatus
    evidence: tuple[Quote, ...] = ()
    reason: str = ""
    links: tuple[Link, ...] = ()
    is_flagged: bool = False
    """A line of the applicant's own that no model may see."""
    is_proposed: bool = Field(default=False, exclude_if=not_)
    """A commitment that rests on none of the applicant's notes."""

    @classmethod
    def verbatim(cls, line: Line) -> "Claim":
        return cls(
            text=line.text, status="verbatim", evidence=(line.quote(),), links=line.links, is_flagged=line.is_flagged
        )


class CheckedClaim(FrozenModel):
    """A claim of a document that was brought to `vouched check`."""

    text: str
    status: Literal["supported", "unsupported", "unchecked"]
    reason: str
    doubt: str | None = None
    """What a rule that goes by wording finds suspect. It is for the fact-checker, or the reader, to decide."""
    evidence: tuple[Quote, ...]


class Block(FrozenModel):
    """A heading, a bullet or a paragraph of a draft."""

    kind: BlockKind
    level: int = 1
    fixed: str = ""
    """Words that code supplies, such as a greeting. They come before the claims."""
    claims: tuple[Claim, ...] = ()
    relevance: int | None = None
    """For a bullet that may be left out to meet a page limit. The lowest goes first."""
    label: str = ""
    """The words at its start that are set in bold, such as "Languages:"."""
    section: SectionKind | None = None
    part: Part | None = None
    entry: int | None = None
    """These three are its place in a CV, as a `CvLine` has it. Where they are None, the CV's rules find it."""

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self.fixed, *(claim.text for claim in self.claims)]))


class Draft(FrozenModel):
    document: DocumentKind
    round: int = 1
    blocks: tuple[Block, ...]
    """What is sent. A rejected claim is never among them."""
    rejected: tuple[Claim, ...] = ()
    left_out: tuple[Quote, ...] = ()
    original: tuple[Quote, ...] = ()
    """The CV's lines in their own order, to compare with."""
    original_pages: int | None = None
    """How many pages the CV had, if its format has pages."""
    corrected_roles: tuple[RoleFacts, ...] = ()
    """Where the parser read a role's heading differently from code, what the heading says."""
    most_pages: int | None = None
    """The buyer's limit on a bid's pages, plus the cover if that has a page of its own."""
    weak_points: tuple[Quote, ...] = ()
    """The buyer's lines that a bid's writer found too little evidence for."""
    is_outline: bool = False
    review_score: int | None = None
    criticism: tuple[str, ...] = ()
    """The reviewer's, on both documents of this round."""
    shipped: bool = True
    made_from: str | None = None
    model: str | None = None
    """These two are a follow-up's own, since it is written again without the CV and the letter."""
    answer_cells: tuple[AnswerCell, ...] = ()
    """In the answers to a buyer's forms, where each one goes. They are in the order of the subheadings."""

    @property
    def answers(self) -> list[list[Block]]:
        """In the answers to a form, the blocks under each question."""
        starts = [at for at, block in enumerate(self.blocks) if block.kind == "subheading"]
        return [list(self.blocks[start + 1 : end]) for start, end in pairwise([*starts, len(self.blocks)])]

    @property
    def placeholders(self) -> tuple[str, ...]:
        """What a person must supply, each once, as it stands in the text: "[To supply: total price]"."""
        claims = (claim for block in self.blocks for claim in block.claims)
        found = ([claim.text] if claim.kind == "placeholder" else PLACEHOLDER.findall(claim.text) for claim in claims)
        return tuple(dict.fromkeys(text for texts in found for text in texts))

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        return "\n".join(f"- {block.text}" if block.kind == "bullet" else block.text for block in self.blocks)
