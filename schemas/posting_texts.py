"""A posting's own words, as the reports show them."""

from typing import Self

from vouched.schemas.base import FrozenModel
from vouched.schemas.documents import LineKind, Lines


class Paragraph(FrozenModel):
    """One heading, bullet, paragraph or table row of a posting."""

    text: str
    kind: LineKind = "text"
    is_flagged: bool = False
    """It holds an instruction to a model. A report shows it as text, and says that it was not used."""


class PostingText(FrozenModel):
    """What an applicant may read of a posting, tender or call. This is a stored format: see docs/storage.md."""

    paragraphs: tuple[Paragraph, ...] = ()
    """Empty if the text was not kept."""

    @classmethod
    def of(cls, lines: Lines) -> Self:
        """The sentences of one paragraph are joined again, but a flagged one stays by itself."""
        paragraphs: list[Paragraph] = []
        for line in lines:
            if line.continues and paragraphs and not (line.is_flagged or paragraphs[-1].is_flagged):
                paragraphs[-1] = paragraphs[-1].having(text=f"{paragraphs[-1].text} {line.text}")
            else:
                paragraphs.append(Paragraph(text=line.text, kind=line.kind, is_flagged=line.is_flagged))
        return cls(paragraphs=tuple(paragraphs))
