"""The surveyor agent: reads a tender part by part, beside code's marks, and says what to correct."""

import datetime
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from vouched.schemas.analyses import ChangeKind, ChecklistKind, DateKind, Limit, LimitUnit
from vouched.schemas.documents import Quote
from vouched.tasks.llm.question import BriefId, Phrase, Question, Sentence, numbered, tagged, tokens_in, unknown_ids
from vouched.tasks.text.words import content_words
from vouched.tasks.understand.tender.amendments import referred_to, superseded_by
from vouched.tasks.understand.tender.obligations import Duty
from vouched.tasks.understand.tender.statements import Statement
from vouched.tasks.understand.tender.survey import Markup

PART_TOKENS = 10_000
"""A model that is given more at once overlooks lines."""
MOST_LINES = 1500
LIKEST_LINES, FEWEST_SHARED_WORDS = 2, 2


class Marked(BaseModel):
    mark: Literal[Duty, "gate", "none"]
    lines: list[BriefId] = Field(max_length=MOST_LINES)


class Checked(BaseModel):
    kind: Literal[ChecklistKind, "none"]
    lines: list[BriefId] = Field(max_length=100)


class Scored(BaseModel):
    line: BriefId
    name: Sentence
    weight: float | None = None
    weight_line: BriefId | None = None


class Length(BaseModel):
    line: BriefId
    most: int
    unit: LimitUnit


class Headed(BaseModel):
    line: BriefId
    heading: Sentence
    last_line: BriefId | None = None
    limit: Length | None = None
    sent_in: Literal["attachments", "price"] | None = None


class Dated(BaseModel):
    line: BriefId
    date: datetime.date
    kind: DateKind


class Changed(BaseModel):
    line: BriefId
    kind: Literal[ChangeKind, "none"]
    supersedes: list[BriefId] = Field(default=[], max_length=100)


class Corrections(BaseModel):
    marks: list[Marked] = Field(default=[], max_length=40)
    checklist: list[Checked] = Field(default=[], max_length=20)
    criteria: list[Scored] | None = Field(default=None, max_length=60)
    outline: list[Headed] | None = Field(default=None, max_length=60)
    limit: Length | None = None
    dates: list[Dated] = Field(default=[], max_length=40)
    changes: list[Changed] = Field(default=[], max_length=100)
    buyer: Phrase = ""
    reference: Phrase = ""


class Part(NamedTuple):
    """The lines that the surveyor reads in one call, by id."""

    lines: dict[str, Statement]
    earlier: dict[str, Statement]
    """For an amendment, the lines of other parts that it may change."""

    @property
    def name(self) -> str:
        first, *_, last = [item.section or item.line.document for item in self.lines.values()] * 2
        return f"“{first}”" if first == last else f"“{first}” to “{last}”"


def parts_of(markup: Markup, most_tokens: int) -> list[Part]:
    """Split between sections. Amendments start a new part, so that the answers about the original stay cached."""
    most, groups, room = min(most_tokens, PART_TOKENS), list[list[Statement]](), 0
    original = markup.statements[0].amendment if markup.statements else 0
    for _, run in groupby(markup.statements, lambda item: item.amendment > original):
        room = 0
        for piece in _pieces(list(run), most):
            if (size := _size(piece)) > room:
                groups.append([])
                room = most
            groups[-1] += piece
            room -= size
    return [
        Part({item.key: item for item in group}, _earlier(group, markup, most) if group[0].amendment > original else {})
        for group in groups
    ]


def surveyor_question(part: Part, markup: Markup) -> Question[Corrections]:
    citable = part.lines | part.earlier

    def problems(answer: Corrections) -> list[str]:
        own = [key for group in answer.marks for key in group.lines]
        own += [key for group in answer.checklist for key in group.lines]
        for items in (answer.criteria or (), answer.outline or (), answer.dates, answer.changes):
            own += [item.line for item in items]
        old = [key for change in answer.changes for key in change.supersedes]
        return unknown_ids(own, part.lines) + unknown_ids(old, citable)

    prompt = tagged(
        found_by_code=_found(part, markup),
        part=_rows(part, markup),
        earlier_lines=numbered({key: item.line for key, item in part.earlier.items()}),
    )
    return Question("surveyor", "strong", __package__, prompt, Corrections, problems, citable)


def _pieces(statements: list[Statement], most: int) -> Iterator[list[Statement]]:
    """The largest sections that leave a part room for others, so that the response's sections stay together."""

    def split(items: list[Statement], depth: int) -> Iterator[list[Statement]]:
        for _, group in groupby(items, lambda item: (item.line.document, item.path[:depth])):
            section = list(group)
            if _size(section) <= most // 2:
                yield section
            elif any(len(item.path) > depth for item in section):
                yield from split(section, depth + 1)
            else:
                yield from ([item] for item in section)

    return split(statements, 1)


def _size(statements: list[Statement]) -> int:
    return tokens_in(item.text for item in statements)


def _earlier(own: list[Statement], markup: Markup, room: int) -> dict[str, Statement]:
    """The lines that code takes the amendment to change, the clauses that it names, and the lines most like its own."""
    keys, latest = {item.key for item in own}, max(item.amendment for item in own)
    others = [item for item in markup.statements if item.amendment < latest and item.key not in keys]
    superseded = superseded_by(markup.changes) | {day.source for day in markup.dates if day.kind != "other"}
    wanted = [item for item in others if item.source in superseded]
    wanted += [other for item in own for other in referred_to(item, others)]
    words = [(other, set(content_words(other.text))) for other in others if other.key in markup.duties]
    for item in own:
        said = set(content_words(item.text))
        alike = [
            (len(said & theirs) / len(said | theirs), other)
            for other, theirs in words
            if len(said & theirs) >= FEWEST_SHARED_WORDS
        ]
        wanted += [other for _, other in sorted(alike, key=lambda at: -at[0])[:LIKEST_LINES]]
    kept = set()
    for key, item in {item.key: item for item in wanted}.items():
        if (room := room - _size([item])) >= 0:
            kept.add(key)
    return {item.key: item for item in others if item.key in kept}


def _rows(part: Part, markup: Markup) -> Iterator[str]:
    ids = _ids(part.lines | part.earlier)
    notes: dict[Quote, list[str]] = {}
    for day in markup.dates:
        notes.setdefault(day.source, []).append(f"{day.date} {day.kind}")
    for change in markup.changes:
        notes.setdefault(change.source, []).append(
            " ".join([change.kind, *filter(None, map(ids.get, change.supersedes))])
        )
    for _, group in groupby(part.lines.values(), lambda item: item.line.document):
        items = list(group)
        # A file's name is left out, so that renaming it costs nothing.
        yield f"({' > '.join(['An amendment' if items[0].amendment else 'A document', *items[0].path[:-1]])})"
        for item, row in zip(items, numbered({item.key: item.line for item in items}), strict=True):
            check = markup.checks.get(item.key)
            mark = "gate" if item.key in markup.gates else markup.duties.get(item.key)
            marks = "; ".join(filter(None, [mark, check and f"checklist {check}", *notes.get(item.source, ())]))
            yield row.replace(" ", f" [{marks}] ", 1) if marks else row


def _found(part: Part, markup: Markup) -> Iterator[str]:
    ids = _ids(part.lines)

    def where(source: Quote) -> str:
        return ids.get(source, "in another part")

    def length(limit: Limit | None) -> str:
        return f"{limit} ({where(limit.source)})" if limit else "none"

    yield f"buyer: {markup.buyer or 'none'}"
    yield f"reference: {markup.reference or 'none'}"
    yield f"limit: {length(markup.limit if markup.limit and markup.limit.source in ids else None)}"
    for criterion in markup.criteria:
        yield f"criterion ({where(criterion.source)}): {criterion.name} {criterion.weight_in_words}".strip()
    for heading in markup.outline:
        yield f"outline ({where(heading.source)}): {heading.heading}; limit: {length(heading.limit)}"


def _ids(lines: dict[str, Statement]) -> dict[Quote, str]:
    return {item.source: key for key, item in reversed(lines.items())}
