"""One version of a document as the report shows it: numbered sentences, and what can be copied or put back."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby

from vouched.reports.comparison import Row, Sentence, compare, count_marks
from vouched.reports.downloads import Download, downloads
from vouched.reports.links import linked_parts
from vouched.reports.source_notes import SourceNote, SourceNotes
from vouched.reports.wording import document_name
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Block, Claim
from vouched.schemas.outputs import Outputs
from vouched.schemas.results import Application
from vouched.schemas.versions import DeletedSentence, EditedClaim, Version, sentences_of

FORMAT_NAMES = {"docx": "Word file", "pdf": "PDF", "json": "JSON Resume"}


@dataclass(frozen=True)
class ShownSentence:
    """A sentence, with its note and its number for the editing actions."""

    sentence: Sentence
    note: SourceNote
    number: int | None
    """Its place among the document's sentences, from 0. For a line that is gone, its place in `restorable`."""

    @property
    def is_edited(self) -> bool:
        return isinstance(self.sentence.claim, EditedClaim)

    @property
    def before_editing(self) -> Claim | None:
        return claim.was if isinstance(claim := self.sentence.claim, EditedClaim) else None

    @property
    def own_line(self) -> Quote | None:
        """The line of the applicant's CV that it rewords."""
        return self.sentence.original if self.sentence.changes else None


@dataclass(frozen=True)
class ShownRow:
    """A paragraph or a bullet."""

    row: Row
    sentences: list[ShownSentence]
    answer: str = ""
    """On the last row of an answer to a form's question, that whole answer as plain text."""


@dataclass(frozen=True)
class DocumentView:
    """One section of the report."""

    version: Version
    anchor: str
    title: str
    rows: list[ShownRow]
    marks: Counter[str]
    restorable: list[DeletedSentence]
    downloads: dict[str, list[Download]]

    @property
    def plain_text(self) -> str:
        return plain_text(self.version.draft.blocks)

    @property
    def objections(self) -> list[ShownSentence]:
        return [shown for row in self.rows for shown in row.sentences if shown.note.standing == "refused"]


def document_views(application: Application, outputs: Outputs) -> list[DocumentView]:
    notes = SourceNotes(application)
    versions = outputs.versions or [
        Version(draft=draft, files=tuple(file.name for file in outputs.files if file.document == draft.document))
        for draft in application.shipped
    ]
    return [
        view_of(version, outputs, notes, f"{document}-{index + 1}" if index else document)
        for document, own in groupby(versions, lambda version: version.draft.document)
        for index, version in enumerate(own)
    ]


def view_of(version: Version, outputs: Outputs, notes: SourceNotes, anchor: str = "") -> DocumentView:
    rows, numbers, restorable = compare(version.draft, outputs.cut), count(), list(version.deleted)
    answers = dict(_answers(version.draft.blocks)) if version.draft.document == "form_answers" else {}
    shown: list[ShownRow] = []
    at, is_in_place = -1, False
    for row in rows:
        if not row.is_gone:
            at, is_in_place = at + 1, row.block.section != "contact"
            own = [*map(Sentence, sentences_of(row.block)[: bool(row.block.fixed)]), *row.sentences]
            sentences = [ShownSentence(it, notes.of(it.claim), next(numbers)) for it in own]
            shown.append(ShownRow(row, sentences, answers.get(at, "")))
            continue
        # What follows the heading of a section that has gone does not belong under the block above it.
        claim = row.sentences[0].claim
        is_in_place &= claim.evidence[0] not in notes.section_headings
        shown.append(
            ShownRow(row, [ShownSentence(row.sentences[0], notes.of(claim), len(restorable) if is_in_place else None)])
        )
        restorable += [_dropped(row, version.draft.blocks[at], at)] if is_in_place else []
    files = tuple(file for file in outputs.files if file.name in version.files)
    return DocumentView(version, anchor, _title(version), shown, count_marks(rows), restorable, downloads(files))


def plain_text(blocks: Sequence[Block]) -> str:
    """A blank line between paragraphs, as a form's text box takes them."""
    text, previous = "", None
    for block in blocks:
        words = " ".join("".join(part for part, _ in linked_parts(claim)) for claim in sentences_of(block))
        text += ("\n" if previous == block.kind == "bullet" else "\n\n") + "- " * (block.kind == "bullet") + words
        previous = block.kind
    return text.strip()


def _dropped(row: Row, above: Block, at: int) -> DeletedSentence:
    kind = "bullet" if above.part == "entry" else row.block.kind
    block = Block(kind=kind, level=row.block.level)
    return DeletedSentence(claim=row.sentences[0].claim, block=block, after=(at, len(sentences_of(above)) - 1))


def _answers(blocks: Sequence[Block]) -> Iterator[tuple[int, str]]:
    questions = [at for at, block in enumerate(blocks) if block.kind == "subheading"]
    for start, end in zip(questions, [*questions[1:], len(blocks)], strict=False):
        yield end - 1, plain_text(blocks[start + 1 : end])


def _title(version: Version) -> str:
    name = {"interview": "Interview sheet"}.get(version.draft.document, document_name(version.draft))
    in_a_phrase = name if name == "CV" else name.lower()
    if kind := FORMAT_NAMES.get(version.source.rpartition(".")[2]):
        return f"Your edited {in_a_phrase} ({kind}{', earlier draft' * version.is_earlier})"
    return f"Your edited {in_a_phrase} (earlier draft)" if version.is_earlier else name
