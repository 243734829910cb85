"""The writer's format: lines of Markdown in which every sentence ends with the ids of the lines that it rests on.

    **Electrician | Motor Controls** [C2 C11]
    ## Experience
    ### C10
    - C11
    - Wired and tested 40 control panels. [C12 C14]

A line that holds only ids stands for a copy of the applicant's lines.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal, Self

from vouched.tasks.text.cleaning import clean
from vouched.tasks.text.sentences import sentences

RowKind = Literal["headline", "heading", "entry", "bullet", "paragraph"]

ID = r"[BCN]\d{1,5}"
CITATION = re.compile(rf" ?\[(?:{ID}|[ ,;–-])*\]")
ONLY_IDS = re.compile(rf"{ID}(?:[ ,;–-]+{ID})*\.?")
ID_OR_RANGE = re.compile(r"([BCN])(\d+)(?: ?[–-] ?\1(\d+))?")
LONGEST_RANGE = 30
MARKER = re.compile(r"(#{1,6}|[-*•+]) ")
MARKERS: dict[RowKind, str] = {"headline": "# ", "heading": "## ", "entry": "### ", "bullet": "- ", "paragraph": ""}
BOLD_START = re.compile(r"\*\*(.+?)\*\*(:?)")
EMPHASIS = re.compile(r"\*\*|(?<![\w*])\*(?=\w)|(?<=[\w.)])\*(?![\w*])(?<![A-Z]\*)")


@dataclass(frozen=True)
class Passage:
    """One sentence of a paragraph, or the whole of any other row. With no text, it copies the lines that it cites."""

    key: str
    """What a patch calls it, such as S12."""
    text: str
    cites: tuple[str, ...]


@dataclass(frozen=True)
class Row:
    """A heading, a bullet or a paragraph."""

    kind: RowKind
    passages: tuple[Passage, ...]
    label: str = ""
    """The words at its start that are in bold."""

    def written(self, passage: Passage) -> str:
        """One of its passages as the writer would write it."""
        text, ids, is_first = passage.text, " ".join(passage.cites), passage is self.passages[0]
        if is_first and self.label:
            text = f"**{self.label}**{text.removeprefix(self.label)}"
        cited = text if self.kind == "heading" and text else f"{text} [{ids}]" if text else ids
        return MARKERS[self.kind] * is_first + cited


@dataclass(frozen=True)
class Manuscript:
    """A CV and a letter as the writer wrote them, before any check."""

    cv: tuple[Row, ...]
    letter: tuple[Row, ...]
    addressee: str = ""
    terms: tuple[tuple[str, str], ...] = ()
    """Terms of the posting, each with the id of the applicant's line that may describe it in other words."""

    @classmethod
    def parse(cls, cv: Iterable[str], letter: Iterable[str]) -> Self:
        keys = (f"S{number}" for number in count(1))
        cv_rows = [_row(line, keys) for line in _lines(cv)]
        letter_rows = [_row(line.removeprefix("- "), keys, is_prose=True) for line in _lines(letter)]
        if cv_rows and _is_all_bold(first := cv_rows[0]):
            cv_rows[0] = Row("headline", first.passages)
        return cls(tuple(it for it in cv_rows if it.passages), tuple(it for it in letter_rows if it.passages))

    def patched(self, changes: Mapping[str, str]) -> Self:
        """Each change replaces the passage that has its key: by nothing, by other sentences, or by several lines."""

        def lines(row: Row) -> str:
            text = " ".join(changes.get(item.key, row.written(item)).strip(" ") for item in row.passages).strip()
            return text if not text or MARKER.match(text) else MARKERS[row.kind] + text

        changed = self.parse(map(lines, self.cv), map(lines, self.letter))
        return replace(self, cv=changed.cv, letter=changed.letter)


def _lines(texts: Iterable[str]) -> list[str]:
    lines = (clean(line) for text in texts for line in text.splitlines())
    return [line for line in lines if re.search(r"[^\W_]", line)]


def _row(line: str, keys: Iterator[str], *, is_prose: bool = False) -> Row:
    marker = None if is_prose else MARKER.match(line)
    kind, line = _kind(marker[1] if marker else ""), line[marker.end() if marker else 0 :]
    bold = BOLD_START.match(line) if kind in ("bullet", "paragraph") and not is_prose else None
    label = CITATION.sub("", "".join(bold.groups())).strip() if bold else ""
    line = EMPHASIS.sub("", line)
    if ONLY_IDS.fullmatch(line) or not CITATION.sub("", line).strip(" ."):
        return Row(kind, (Passage(next(keys), "", _ids(line)),) if _ids(line) else ())
    passages = _cited_sentences(line, is_one=kind != "paragraph" or bool(label))
    return Row(kind, tuple(Passage(next(keys), text, cites) for text, cites in passages), label)


def _kind(marker: str) -> RowKind:
    if marker.startswith("#"):
        return "headline" if marker == "#" else "heading" if marker == "##" else "entry"
    return "bullet" if marker else "paragraph"


def _is_all_bold(row: Row) -> bool:
    return row.kind == "paragraph" and [row.label] == [passage.text for passage in row.passages] and bool(row.label)


def _cited_sentences(line: str, *, is_one: bool) -> list[tuple[str, tuple[str, ...]]]:
    """A citation belongs to the sentence that it stands in or after. A sentence with none shares the next one's."""
    text, citations = "", []
    for words, citation in zip(CITATION.split(line), [*CITATION.findall(line), None], strict=True):
        text += words if text else words.lstrip()
        citations += [(len(text), _ids(citation))] if citation is not None else []
    found, start = [], -1
    for sentence in [text] if is_one else sentences(text):
        end = text.index(sentence, max(start, 0)) + len(sentence)
        own = [ids for at, ids in citations if start < at <= end] or [ids for at, ids in citations if at > end][:1]
        found.append((sentence.strip(), tuple(dict.fromkeys(line_id for ids in own for line_id in ids))))
        start = end
    return [item for item in found if item[0]]


def _ids(citation: str) -> tuple[str, ...]:
    ids = []
    for letter, first, last in ID_OR_RANGE.findall(citation):
        numbers = range(int(first), int(last or first) + 1)
        ids += [f"{letter}{number}" for number in (numbers if 0 < len(numbers) <= LONGEST_RANGE else (first, last))]
    return tuple(dict.fromkeys(ids))
