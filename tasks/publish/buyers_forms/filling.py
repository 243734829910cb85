"""What goes into one answer cell, and how a changed office file is saved."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lxml import etree

from vouched.schemas.answer_cells import AnswerCell
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Block
from vouched.tasks.ingest.read.word.package import Part
from vouched.tasks.text.cleaning import clean


class Filling(NamedTuple):
    """One cell's answer and sources, each as paragraphs."""

    cell: AnswerCell
    answer: list[str]
    """Empty for a cell that must stay empty."""
    sources: list[str]

    @classmethod
    def of(cls, cell: AnswerCell, blocks: list[Block]) -> "Filling":
        """A draft's bullets are evidence for a blank, and no part of the answer."""
        written = [block for block in blocks if block.kind == "paragraph"]
        claims = [claim for block in written for claim in block.claims]
        hints = (quote for block in blocks if block.kind == "bullet" for it in block.claims for quote in it.evidence)
        sources = [
            *(claim.text for claim in claims if claim.kind == "placeholder"),
            *(f"A commitment, to be approved: “{claim.text}”" for claim in claims if claim.kind == "commitment"),
            *_quoted("From", (quote for claim in claims for quote in claim.evidence)),
            *_quoted("May help, from", hints),
        ]
        answer = [] if cell.stays_empty else [block.text for block in written]
        return cls(cell, list(map(_for_xml, answer)), list(map(_for_xml, sources)))


def saved(archive: ZipFile, changed: Iterable[Part]) -> bytes:
    """Every other part keeps its bytes. The same content gives the same file."""
    parts = {part.name: _xml(part.root) for part in changed}
    file = BytesIO()
    with ZipFile(file, "w") as copy:
        for name in dict.fromkeys([*archive.namelist(), *parts]):
            copy.writestr(ZipInfo(name), parts.get(name) or archive.read(name), ZIP_DEFLATED)
    return file.getvalue()


def _quoted(opening: str, quotes: Iterable[Quote]) -> list[str]:
    return [
        f"{opening} {quote.document}{f', page {quote.page}' if quote.page else ''}: “{quote.text}”"
        for quote in dict.fromkeys(quotes)
    ]


def _for_xml(text: str) -> str:
    return clean(text.replace("\ufffe", "").replace("\uffff", ""))


def _xml(root: Any) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
