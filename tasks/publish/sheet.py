"""Lay a draft out. Its words keep their order, so that a tracking system reads what a person reads."""

import re
from collections.abc import Iterator
from itertools import takewhile

from vouched.reports.links import linked_parts
from vouched.reports.wording import document_name
from vouched.schemas.applicants import Applicant, CvLine
from vouched.schemas.drafts import Block, BlockKind, Draft
from vouched.schemas.sheets import PageStyle, Row, RowKind, Sheet, Span
from vouched.tasks.publish.structure import structure_of
from vouched.tasks.text.dates import CALENDAR_DATE, PERIOD
from vouched.tasks.text.languages import language_of
from vouched.tasks.understand.cv.contact import EMAIL, WEB_ADDRESS, is_address, is_contact
from vouched.tasks.understand.cv.entries import is_label
from vouched.tasks.understand.cv.region import is_north_american
from vouched.tasks.understand.cv.role_headings import WHEN
from vouched.tasks.verify.bids.placeholders import PLACEHOLDER

KINDS: dict[BlockKind, RowKind] = {
    "title": "name",
    "headline": "headline",
    "heading": "section",
    "subheading": "entry",
    "note": "note",
}
SEPARATOR = r"\s*[|·•,–—-]\s+"
DATES = rf"(?:{PERIOD.pattern}|{WHEN.pattern})"
DATES_LAST = re.compile(rf"(?:{SEPARATOR}|\s+|^)(?P<open>\()?(?P<dates>{DATES})(?(open)\))$", re.IGNORECASE)
DATES_FIRST = re.compile(rf"(?P<dates>{DATES})(?:\s*[|·•]\s+|$)", re.IGNORECASE)
HEADING_BREAKS = (re.compile(r" [|·•–—] "), re.compile(r", (?!Inc|LLC|LLP|Ltd)"))
# In characters. Every style has room for this much, also in Word's fonts.
LONGEST_HEADING, LONGEST_CONTACT = 82, 88
LABEL = re.compile(r"[^:.,]{2,40}:(?= )")


def lay_out(draft: Draft, look: PageStyle) -> Sheet:
    person = structure_of(draft)
    if draft.document == "cv":
        rows = _with_long_headings_split(list(_with_dates_aside([*map(_cv_row, draft.blocks, person.cv)])))
    elif draft.document == "letter":
        rows = _letter_rows(draft, person)
    else:
        rows = [_row(block) for block in draft.blocks]
    author = (person.name or "") if draft.document in ("cv", "letter") else ""
    language = language_of(draft.text)
    contact = " | ".join(row.text for row in rows if row.kind == "contact") or draft.text
    is_letter = is_north_american(contact)
    return Sheet(
        document=draft.document,
        title=" – ".join(filter(None, [author, document_name(draft)])),
        author=author,
        language=language if language and language != "other" else "en",
        style=look.style,
        paper=("letter" if is_letter else "a4") if look.paper == "auto" else look.paper,
        rows=tuple(_with_contacts_joined(rows)),
    )


def _cv_row(block: Block, item: CvLine) -> Row:
    row = _row(block)
    if item.section == "contact" and row.kind in ("text", "bullet", "entry"):
        return row.having(kind="contact")
    if item.part == "entry" and row.kind == "text":
        return row.having(kind="detail")
    is_skill = item.section == "skills" and row.kind in ("text", "bullet")
    if label := block.label or (is_skill and (found := LABEL.match(row.text)) and found[0]):
        bold = tuple(span.having(bold=True) for span in _between(row, 0, len(label)))
        return row.having(spans=(*bold, *_between(row, len(label), None)))
    return row


def _letter_rows(draft: Draft, person: Applicant) -> list[Row]:
    """The letterhead is the name and the labels under it, down to the last that holds an address of any kind."""
    rows = [_row(block) for block in draft.blocks]
    start = next((at + 1 for at, row in enumerate(rows) if row.kind == "name"), len(rows))
    lines = (item.line for item in person.cv[start:])
    labels = takewhile(
        lambda it: is_label(it) and not (it.text.endswith((",", ":")) or CALENDAR_DATE.fullmatch(it.text)), lines
    )
    count = max((at + 1 for at, line in enumerate(labels) if is_contact(line) or is_address(line)), default=0)
    return [row.having(kind="contact") if start <= at < start + count else row for at, row in enumerate(rows)]


def _row(block: Block) -> Row:
    parts: list[tuple[str, str | None]] = [(block.fixed, None)] if block.fixed else []
    for claim in block.claims:
        parts += [(" ", None)] * bool(parts) + linked_parts(claim)
    spans = (span for text, url in parts for span in ([Span(text=text, url=url)] if url else _marked_up(text)))
    kind = KINDS.get(block.kind) or ("bullet" if block.kind == "bullet" else "text")
    return Row(kind=kind, level=block.level if kind == "bullet" else 1, spans=tuple(spans))


def _marked_up(text: str) -> Iterator[Span]:
    """Addresses become links, and placeholders stand out."""
    for at, piece in enumerate(re.split(f"({EMAIL.pattern}|{WEB_ADDRESS.pattern}|{PLACEHOLDER.pattern})", text)):
        scheme = "mailto:" if EMAIL.fullmatch(piece) else "" if piece.startswith("http") else "https://"
        if PLACEHOLDER.fullmatch(piece):
            yield Span(text=piece, is_placeholder=True)
        elif piece:
            yield Span(text=piece, url=scheme + piece if at % 2 else None)


def _with_dates_aside(rows: list[Row]) -> Iterator[Row]:
    """Dates go to the right margin if they end a line of a role's heading, or begin the next one."""
    pending = rows[::-1]
    while pending:
        row = pending.pop()
        if row.kind in ("entry", "detail"):
            if (last := DATES_LAST.search(row.text)) and last.start() and not row.spans[-1].url:
                row = row.having(spans=_between(row, 0, last.start()), aside=last["dates"])
            elif pending and pending[-1].kind == "detail" and (first := _opening_dates(pending[-1])):
                below = pending.pop()
                row = row.having(aside=first["dates"])
                pending += [below.having(spans=rest)] if (rest := _between(below, first.end(), None)) else []
        yield row


def _opening_dates(row: Row) -> re.Match[str] | None:
    return None if row.spans[0].url else DATES_FIRST.match(row.text)


def _with_long_headings_split(rows: list[Row]) -> list[Row]:
    """If one role's heading would run into its dates, all take two lines, so that they look alike."""
    if not any(row.kind == "entry" and row.aside and len(row.text) > LONGEST_HEADING for row in rows):
        return rows
    split = []
    for row in rows:
        words = "".join(span.text for span in row.spans)
        found = next(filter(None, (place.search(words) for place in HEADING_BREAKS)), None)
        if row.kind == "entry" and row.aside and found:
            split.append(row.having(spans=_between(row, 0, found.start()), aside=""))
            split.append(row.having(kind="detail", spans=_between(row, found.end(), None)))
        else:
            split.append(row)
    return split


def _with_contacts_joined(rows: list[Row]) -> list[Row]:
    """A column of short contact details takes room from the work."""
    joined: list[Row] = []
    for row in rows:
        last = joined[-1] if joined else None
        if last and last.kind == row.kind == "contact" and len(last.text) + len(row.text) < LONGEST_CONTACT:
            joined[-1] = last.having(spans=(*last.spans, Span(text=" · "), *row.spans))
        else:
            joined.append(row)
    return joined


def _between(row: Row, start: int, end: int | None) -> tuple[Span, ...]:
    """The spans of a slice of the row's text."""
    spans, at = [], 0
    for span in row.spans:
        if text := span.text[max(0, start - at) : None if end is None else max(0, end - at)]:
            spans.append(span.having(text=text))
        at += len(span.text)
    return tuple(spans)
