"""Split a long tender into parts that each fit one call to a specialist."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from vouched.tasks.advise.specialists.reading import AnalysedBrief
from vouched.tasks.llm.question import numbered, tagged, tokens_in
from vouched.tasks.text.words import content_words

AMENDMENT = re.compile(r"amendment|addend|corrigend", re.IGNORECASE)
LONGEST_OUTLINE = 300
LEAST_CONTEXT_TOKENS = 1500
MOST_LINES_OF_A_RARE_WORD = 8


class Chunk(NamedTuple):
    """What a specialist reads in one call: the whole document, or some of its sections."""

    name: str
    """Its sections, as a report names them."""
    text: str
    citable: frozenset[str]
    is_whole: bool


def chunks_of(reading: AnalysedBrief, most_tokens: int) -> list[Chunk]:
    parts = _parts(reading, most_tokens)
    if len(parts) != 1:
        return [_chunk(reading, parts, number, most_tokens) for number in range(len(parts))]
    text = tagged(
        title=[reading.view.heading],
        document=_rows(reading, parts[0]),
        dates_found_by_code=reading.date_rows(),
        conflicts_found_by_code=reading.conflict_rows(),
    )
    return [Chunk("the whole document", text, frozenset(parts[0]), is_whole=True)]


def _parts(reading: AnalysedBrief, most_tokens: int) -> list[list[str]]:
    """Only a section that is too long by itself is split, between its lines."""
    parts: list[list[str]] = []
    room = 0
    for section in _sections(reading, reading.lines):
        for piece in [section] if _size(reading, section) <= most_tokens else [[key] for key in section]:
            if (size := _size(reading, piece)) > room:
                parts.append([])
                room = most_tokens
            parts[-1] += piece
            room -= size
    return parts


def _chunk(reading: AnalysedBrief, parts: list[list[str]], number: int, most_tokens: int) -> Chunk:
    own = parts[number]
    elsewhere = _from_elsewhere(reading, set(own), max(most_tokens // 4, LEAST_CONTEXT_TOKENS))
    citable = frozenset([*own, *elsewhere])
    place = (
        f"This is part {number + 1} of {len(parts)}: lines {own[0]} to {own[-1]}. The document is complete, and "
        "colleagues read the other parts, which the outline lists."
    )
    text = tagged(
        title=[reading.view.heading],
        outline=_outline(reading, parts, number),
        place=[place],
        document=_rows(reading, own),
        lines_from_other_parts=_rows(reading, elsewhere),
        dates_found_by_code=_about(reading.date_rows(), citable),
        conflicts_found_by_code=_about(reading.conflict_rows(), citable),
    )
    first, last = (_heading(reading, key) for key in (own[0], own[-1]))
    span = f"“{first}”" if first == last else f"“{first}” to “{last}”"
    return Chunk(f"part {number + 1} of {len(parts)} ({span})", text, citable, is_whole=False)


def _outline(reading: AnalysedBrief, parts: list[list[str]], own: int) -> list[str]:
    sections = [_sections(reading, part) for part in parts]
    step = math.ceil(sum(map(len, sections)) / LONGEST_OUTLINE)
    return [
        f"Part {number + 1}{' (yours)' * (number == own)}: "
        + " | ".join(_heading(reading, section[0]) for section in part[::step])
        for number, part in enumerate(sections)
    ]


def _from_elsewhere(reading: AnalysedBrief, own: set[str], room: int) -> list[str]:
    """The lines that other sections most often contradict or depend on, the most telling first."""
    wanted = [
        *(key for _, ids in reading.conflicts for key in ids),
        *(key for date, key in reading.dates if date.kind != "other"),
        *(key for key, line in reading.lines.items() if AMENDMENT.search(f"{line.document} {reading.sections[key]}")),
        *(key for _, key in reading.dates),
        *reading.ids_of(*(term.source for term in reading.survey.terms)),
    ]
    listed = _fitting(reading, (key for key in dict.fromkeys(wanted) if key not in own), room)
    related = _fitting(reading, (key for key in _on_the_same_things(reading, own) if key not in listed), room // 2)
    return [key for key in reading.lines if key in listed or key in related]


def _on_the_same_things(reading: AnalysedBrief, own: set[str]) -> list[str]:
    """Other parts' lines that share this part's rare words, such as the name of a site or a system."""
    words = {key: set(content_words(line.text)) for key, line in reading.lines.items()}
    counts = Counter(word for found in words.values() for word in found)
    rare = {word for key in own for word in words[key] if counts[word] <= MOST_LINES_OF_A_RARE_WORD}

    def closeness(key: str) -> float:
        names = set(content_words(" ".join(re.findall(r"(?<=[a-z,] )[A-Z]\w+", reading.lines[key].text))))
        return sum((3 if word in names else 1) / counts[word] for word in sorted(words[key] & rare))

    return sorted((key for key in words if key not in own and words[key] & rare), key=closeness, reverse=True)


def _fitting(reading: AnalysedBrief, ids: Iterable[str], room: int) -> set[str]:
    kept = set()
    for key in ids:
        if (size := _size(reading, [key])) <= room:
            kept.add(key)
            room -= size
    return kept


def _rows(reading: AnalysedBrief, ids: list[str]) -> list[str]:
    rows = []
    for document, group in groupby(ids, lambda key: reading.lines[key].document):
        lines = {key: reading.lines[key] for key in group}
        rows.append(f"[File: {document.rpartition('/')[2]}]")
        marks = (" [overridden by an amendment]" * (key in reading.overridden) for key in lines)
        rows += [row + mark for row, mark in zip(numbered(lines), marks, strict=True)]
    return rows


def _about(rows: list[str], shown: frozenset[str]) -> list[str]:
    return [row for row in rows if shown.issuperset(re.findall(r"\bB\d+\b", row))]


def _sections(reading: AnalysedBrief, ids: Iterable[str]) -> list[list[str]]:
    return [list(keys) for _, keys in groupby(ids, lambda key: (reading.lines[key].document, reading.sections[key]))]


def _heading(reading: AnalysedBrief, key: str) -> str:
    return (reading.sections[key] or reading.lines[key].document)[:80]


def _size(reading: AnalysedBrief, ids: list[str]) -> int:
    return tokens_in(reading.lines[key].text for key in ids)
