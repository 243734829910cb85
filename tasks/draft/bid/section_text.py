"""A section as its writer wrote it. The format is that of a CV's `Manuscript`, with tables.

    ### Mobilisation
    We will start the visits within 4 weeks. [N5] Your tenants can book by text. [N2 B3]
    | Risk | What we will do |
    | Missed visits | We will remind each tenant by text. | [N2]
    C41-C43

A line that holds only ids stands for a copy of the applicant's lines.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count

from vouched.schemas.documents import Line
from vouched.schemas.drafts import CELL_BREAK
from vouched.tasks.draft.job.manuscript import BOLD_START, CITATION, MARKER, Manuscript, Passage, Row

SectionText = tuple[Row, ...]
"""A subheading is an `entry`, and a table's row is a `bullet` that begins with `TABLE_ROW`."""

TABLE_ROW = "| "
NUMBERED_ITEM = re.compile(r"^\d{1,2}[.)] ")
KEYS_PER_SECTION = 1000


def parse(lines: Iterable[str], number: int, evidence: Mapping[str, Line]) -> SectionText:
    """`number` is the section's, from 0, and makes the keys of its passages differ from those of any other."""
    keys = (f"S{key}" for key in count(number * KEYS_PER_SECTION + 1))
    rows = []
    for row in (row for text in lines for line in text.splitlines() for row in _rows(line.strip())):
        passages = (copy for passage in row.passages for copy in _with_copies(passage, evidence))
        rows.append(replace(row, passages=tuple(replace(passage, key=next(keys)) for passage in passages)))
    return tuple(row for row in rows if row.passages)


def patched(text: SectionText, changes: Mapping[str, str], number: int, evidence: Mapping[str, Line]) -> SectionText:
    """Each change replaces the passage that has its key: by nothing, by other sentences, or by several lines."""

    def line(row: Row) -> str:
        new = " ".join(changes.get(item.key, written(row, item)).strip(" ") for item in row.passages).strip()
        has_lost_its_mark = new and row.kind != "paragraph" and not (MARKER.match(new) or new.startswith("|"))
        return f"{written(row, row.passages[0]).partition(' ')[0]} {new}" if has_lost_its_mark else new

    return parse(map(line, text), number, evidence)


def written(row: Row, passage: Passage) -> str:
    """As the writer would write it."""
    return row.written(passage).removeprefix("- ") if is_table_row(row) else row.written(passage)


def is_table_row(row: Row) -> bool:
    return row.passages[0].text.startswith(TABLE_ROW)


def is_table_header(text: SectionText, at: int) -> bool:
    return is_table_row(text[at]) and not (at and is_table_row(text[at - 1]))


def _rows(line: str) -> Iterator[Row]:
    line = re.sub(r"^#+ ", "### ", NUMBERED_ITEM.sub("- ", line))
    line = re.sub(r"(?i)\[to supply:? *", "[To supply: ", line)
    if line.startswith("|"):
        cells = [cell.strip() or "–" for cell in CITATION.sub("", line).strip("| ").split("|")]
        line = f"- {TABLE_ROW}{CELL_BREAK.join(cells)} {''.join(CITATION.findall(line))}"
    elif (bold := BOLD_START.match(line)) and not CITATION.sub("", line[bold.end() :]).strip():
        line = f"### {line}"
    if MARKER.match(line):
        rows = Manuscript.parse([line], []).cv
        yield from (replace(row, label="") if row.kind == "entry" else row for row in rows)
    else:
        label = "".join(bold.groups()) if (bold := BOLD_START.match(line)) else ""
        for row in Manuscript.parse([], [line]).letter:
            yield replace(row, label=label if row.passages[0].text.startswith(label) else "")


def _with_copies(passage: Passage, evidence: Mapping[str, Line]) -> Iterator[Passage]:
    if passage.text:
        yield passage
    else:
        yield from (Passage("", evidence[key].text, (key,)) for key in passage.cites if key in evidence)
