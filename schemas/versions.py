"""A document as its files have it now, which the user may have edited, with the status of each sentence."""

from vouched.schemas.base import FrozenModel
from vouched.schemas.drafts import Block, CheckedClaim, Claim, Draft

Place = tuple[int, int]
"""The indexes of a block, and of a sentence among `sentences_of` that block."""


class EditedClaim(Claim):
    """A sentence that the draft does not have in this place. Its true status is `check`. It is never stored."""

    check: CheckedClaim
    was: Claim | None = None
    """The draft's sentence that it replaces."""


class DeletedSentence(FrozenModel):
    """A sentence of the draft that the user has taken out."""

    claim: Claim
    block: Block
    """The one that it stood in."""
    after: Place | None
    """The sentence that it would follow now. None at the very top."""
    joins: int | None = None
    """The block that has the rest of its paragraph, if any is left."""


class Version(FrozenModel):
    """One text of a document. All its files say the same, so a document has several if the user edited only some."""

    draft: Draft
    source: str = ""
    """The file that the text was read from, such as `letter.md`."""
    revision: str = ""
    """That file's hash. An edit names it, so that one made in an outdated page is refused."""
    files: tuple[str, ...] = ()
    is_edited: bool = False
    is_earlier: bool = False
    """A run has since put a newer version beside it."""
    is_rendered: bool = True
    """False for Markdown whose PDF and DOCX have not been made from it."""
    problem: str = ""
    """Why the file cannot be read. The draft then has no blocks."""
    deleted: tuple[DeletedSentence, ...] = ()

    @property
    def is_markdown(self) -> bool:
        return self.source.endswith(".md") and not self.problem

    @property
    def edits(self) -> list[EditedClaim]:
        return [claim for block in self.draft.blocks for claim in block.claims if isinstance(claim, EditedClaim)]

    @property
    def objections(self) -> list[EditedClaim]:
        return [claim for claim in self.edits if claim.check.status == "unsupported"]

    @property
    def unproven(self) -> list[EditedClaim]:
        return [claim for claim in self.edits if claim.check.status == "unchecked"]


class SavedEdit(FrozenModel):
    """What came of an edit, which is on disk."""

    file: str
    revision: str
    checks: tuple[CheckedClaim, ...]
    """Of the new words. Empty after a deletion, or for words that the draft already had."""
    errors: tuple[str, ...] = ()
    """Why another format could not be made from it, if that has been tried."""


def sentences_of(block: Block) -> tuple[Claim, ...]:
    """Its claims, after the words that code supplied."""
    return (Claim(text=block.fixed, kind="intent", status="checked"), *block.claims) if block.fixed else block.claims
