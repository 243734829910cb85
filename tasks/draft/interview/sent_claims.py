"""Find the claims in the files that were sent: Vouched's with their sources, and those that the user wrote by hand."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vouched.schemas.drafts import Block, Claim, Draft
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.marks import SentCopy
from vouched.schemas.outputs import CHANGES
from vouched.tasks.ingest.read.files import read_document
from vouched.tasks.text.sentences import sentences
from vouched.tasks.verify.bids.placeholders import without_placeholders


class SentDocument(NamedTuple):
    """What one document said when it was sent."""

    draft: Draft
    claims: tuple[Claim, ...]
    """Those of the draft that state something of the applicant, and that the file still had."""
    edits: tuple[str, ...] = ()
    """The sentences that the user changed or added."""
    is_unread: bool = False
    """Its file has gone or is damaged, so `claims` is all that Vouched had written."""


def sent_documents(folder: Path, sent: SentCopy) -> list[SentDocument]:
    """`folder` is the application's. An outline that was left as it was cannot have been sent."""
    found = []
    for draft in (draft for draft in sent.drafts if draft.document != "interview"):
        name = _file_of(draft, sent)
        if name and (name in sent.edited or not draft.is_outline):
            found.append(_as_sent(draft, folder / sent.folder, name, is_edited=name in sent.edited))
    return found


def _file_of(draft: Draft, sent: SentCopy) -> str | None:
    """An edited file before any other, a Word file being the later edit. Otherwise the newest Markdown."""
    own = [name for name in sent.files if name.partition(".")[0] == draft.document and CHANGES not in name.split(".")]
    own = [name for name in own if name.endswith((".md", ".docx"))]
    edited = [name for name in own if name in sent.edited]
    return max(edited or own, key=lambda it: (it.endswith(".docx" if edited else ".md"), len(it), it), default=None)


def _as_sent(draft: Draft, folder: Path, name: str, *, is_edited: bool) -> SentDocument:
    """The file is read even if nobody edited it, since a page limit may have cut lines of the draft."""
    claims = tuple(dict.fromkeys(_statements(draft)))
    with suppress(UnreadableDocument):
        lines = without_placeholders(read_document(folder, name).lines)
        texts = [text for line in lines for text in sentences(line.text)]
        edits = tuple(_not_written(texts, draft)) if is_edited else ()
        rest = _plain(" ".join(text for text in texts if text not in edits))
        return SentDocument(draft, tuple(claim for claim in claims if _plain(claim.text) in rest), edits)
    return SentDocument(draft, claims, is_unread=True)


def _not_written(texts: list[str], draft: Draft) -> Iterator[str]:
    """A Word file joins and reorders the parts of a heading, so headings are compared by their words alone."""
    written = (text for block in draft.blocks for text in (block.fixed, *(claim.text for claim in block.claims)))
    known = {_plain(sentence) for text in written for sentence in sentences(text)}
    frame = set(_plain(" ".join(block.text for block in draft.blocks if _is_frame(block, draft))).split())
    yield from (text for text in texts if _plain(text) not in known and not frame.issuperset(_plain(text).split()))


def _statements(draft: Draft) -> Iterator[Claim]:
    claims = (claim for block in draft.blocks if not _is_frame(block, draft) for claim in block.claims)
    return (claim for claim in claims if claim.kind in ("fact", "note") and claim.evidence and not claim.is_flagged)


def _is_frame(block: Block, draft: Draft) -> bool:
    """A name, a contact detail, a heading or a courtesy. A paragraph that a letter copies is its letterhead."""
    is_copied = block.kind == "paragraph" and all(claim.status == "verbatim" for claim in block.claims)
    is_heading = block.kind in ("title", "heading", "subheading") or block.part == "entry"
    return is_heading or block.section == "contact" or not block.claims or (is_copied and draft.document == "letter")


def _plain(text: str) -> str:
    return " " + " ".join(re.findall(r"[\w%$€£+#]+", text.lower())) + " "
