"""Lay a draft out in one column, so that a tracking system reads what a person reads."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from vouched.reports.links import linked_parts
from vouched.reports.wording import document_name
from vouched.schemas.applicants import Applicant, CvLine
from vouched.schemas.drafts import PLACEHOLDER, Block, BlockKind, Draft
from vouched.schemas.sheets import PageStyle, Row, RowKind, Sheet, Span
from vouched.tasks.draft.job.letterhead import ABOUT_THE_FILE, LONGEST_CONTACT_LINE
from vouched.tasks.publish.entry_headings import with_headings_alike
from vouched.tasks.publish.short_lines import (
    as_one_list,
    with_dates_cell_aside,
    with_details_beside_their_lead,
    with_tables,
)
from vouched.tasks.publish.structure import structure_of
from vouched.tasks.text.dates import CALENDAR_DATE
from vouched.tasks.text.languages import language_of
from vouched.tasks.text.lists import pattern
from vouched.tasks.text.spans import DOT, between, joined
from vouched.tasks.understand.cv.contact import EMAIL, WEB_ADDRESS, is_address, is_contact
from vouched.tasks.understand.cv.entries import is_label
from vouched.tasks.understand.cv.heading_parts import DATES
from vouched.tasks.understand.cv.region import is_north_american
from vouched.tasks.understand.cv.skills import GROUP_LABEL

KINDS: dict[BlockKind, RowKind] = {
    "title": "name",
    "headline": "headline",
    "heading": "section",
    "subheading": "entry",
    "note": "note",
}
SEPARATOR = r"\s*[|·•,–—-]\s+"
DATES_LAST = re.compile(rf"(?:{SEPARATOR}|\s+|^)(?P<open>\()?(?P<dates>{DATES})(?(open)\))$", re.IGNORECASE)
DATES_FIRST = re.compile(rf"(?P<dates>{DATES})(?:\s*[|·•]\s+|$)", re.IGNORECASE)
BIDS = ("executive_summary", "case_for_support", "response", "document", "attachments", "price")
LISTS = ("skills", "credentials", "education", "other")


def lay_out(draft: Draft, look: PageStyle) -> Sheet:
    person = structure_of(draft)
    if draft.document == "cv":
        rows = _cv_rows(draft, person)
    elif draft.document == "letter":
        rows = _letter_rows(draft, person)
    elif draft.document in BIDS:
        rows = _after_the_cover(with_tables([_labelled_row(block) for block in draft.blocks]))
    else:
        rows = with_tables([_row(block) for block in draft.blocks])
    rows = [row for row in rows if not (row.kind == "contact" and ABOUT_THE_FILE.fullmatch(row.text))]
    author = (person.name or "") if draft.document in ("cv", "letter") else ""
    language = language_of(draft.text)
    contact = " | ".join(row.text for row in rows if row.kind == "contact") or draft.text
    is_letter = is_north_american(contact)
    return Sheet(
        document=draft.document,
        title=" – ".join(filter(None, [author, document_name(draft)])),
        author=author,
        language=language if language and language != "other" else "en",
        branding=look.branding,
        style=look.style,
        paper=("letter" if is_letter else "a4") if look.paper == "auto" else look.paper,
        rows=tuple(_with_contacts_joined(rows)),
    )


def _cv_rows(draft: Draft, person: Applicant) -> list[Row]:
    by_line = with_headings_alike(_with_tagline([*map(_cv_row, draft.blocks, person.cv)], person), person)
    rows: list[Row] = []
    places = zip(by_line, person.cv, strict=True)
    for (section, is_heading), run in groupby(places, lambda it: (it[1].section, it[1].part == "section")):
        found = list(_with_dates_aside([row for own, _ in run for row in own]))
        if section != "contact" and not is_heading:
            found = [*map(with_dates_cell_aside, with_tables(found))]
        if section in LISTS and not is_heading:
            found = with_details_beside_their_lead(as_one_list(found) if section in ("skills", "other") else found)
        rows += found
    followed = zip(rows, [*rows[1:], None], strict=False)
    return [row for row, below in followed if row.kind != "section" or (below and below.kind != "section")]


def _with_tagline(rows: list[Row], person: Applicant) -> list[Row]:
    """A job title right under the name is a headline, not a contact detail."""
    if len(rows) < 2 or (rows[0].kind, rows[1].kind) not in (("name", "contact"), ("name", "text")):
        return rows
    line = person.cv[1].line
    is_title = pattern("job_titles").search(line.text) and is_label(line) and not (is_contact(line) or is_address(line))
    has_headline = any(row.kind == "headline" for row in rows)
    if has_headline or not is_title or line.text.endswith(("|", ",", "&")):  # It goes on in the next line.
        return rows
    return [rows[0], rows[1].having(kind="headline"), *rows[2:]]


def _cv_row(block: Block, item: CvLine) -> Row:
    row = _row(block)
    if item.section == "contact" and row.kind in ("text", "bullet", "entry"):
        return row.having(kind="contact")
    if item.part == "entry" and row.kind == "text":
        return row.having(kind="detail")
    is_skill = item.section == "skills" and row.kind in ("text", "bullet")
    if label := block.label or (is_skill and (found := GROUP_LABEL.match(row.text)) and found[0]):
        bold = tuple(span.having(bold=True) for span in between(row.spans, 0, len(label)))
        return row.having(spans=(*bold, *between(row.spans, len(label))))
    return row


def _labelled_row(block: Block) -> Row:
    row = _row(block)
    bold = tuple(span.having(bold=True) for span in between(row.spans, 0, len(block.label)))
    return row.having(spans=(*bold, *between(row.spans, len(block.label)))) if block.label else row


def _after_the_cover(rows: list[Row]) -> list[Row]:
    """A cover that lists the contents has a page of its own. That still shows once the Markdown has been edited."""
    first = next((at for at, row in enumerate(rows) if row.kind == "section"), 0)
    if not any(row.kind == "bullet" and row.text == rows[first].text for row in rows[:first]):
        return rows
    return [*rows[:first], rows[first].having(starts_page=True), *rows[first + 1 :]]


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
    """In a heading that was not taken apart, dates go to the right margin if they end a line or begin the next."""
    pending = rows[::-1]
    while pending:
        row = pending.pop()
        if row.kind in ("entry", "detail") and not row.aside:
            if (last := DATES_LAST.search(row.text)) and last.start() and not row.spans[-1].url:
                row = row.having(spans=between(row.spans, 0, last.start()), aside=last["dates"])
            elif pending and pending[-1].kind == "detail" and (first := _opening_dates(pending[-1])):
                below = pending.pop()
                row = row.having(aside=first["dates"])
                pending += [below.having(spans=rest)] if (rest := between(below.spans, first.end())) else []
        yield row


def _opening_dates(row: Row) -> re.Match[str] | None:
    return None if row.aside or row.spans[0].url else DATES_FIRST.match(row.text)


def _with_contacts_joined(rows: list[Row]) -> list[Row]:
    """A column of short contact details takes room from the work."""
    result: list[Row] = []
    for row in rows:
        last = result[-1] if result else None
        if last and last.kind == row.kind == "contact" and len(last.text) + len(row.text) < LONGEST_CONTACT_LINE:
            result[-1] = last.having(spans=joined([last.spans, row.spans], " " if last.text.endswith("|") else DOT))
        else:
            result.append(row)
    return result
