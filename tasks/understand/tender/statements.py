"""Prepare a tender's lines for the survey, by giving each its context."""

import re
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from vouched.schemas.documents import Line, Lines
from vouched.tasks.understand.tender.sections import LEADER, heading_of, sections_of
from vouched.tasks.understand.tender.wording import says, wording

NUMBERED_AMENDMENT = re.compile(r"(?:amendment|addendum|corrigendum) *(?:no\.? *|#)?(\d{1,4})\b(?!\.\d)", re.IGNORECASE)
QUESTION = re.compile(r"\?[\"”)]?(?:\s|$)|^(?:Q ?\d*|Question ?\d*)[:.]")
ENUMERATED = re.compile(r"\(?(?:[a-z]|[ivx]+|\d{1,2})\) ")
TOP = 8


class Statement(NamedTuple):
    """A line of a tender, with its section, its list's opening and its amendment."""

    line: Line
    section: str
    is_heading: bool
    lead_in: str
    """The sentence that opens the list, if this is an item of one."""
    before: str
    """The line before, which may be its label."""
    amendment: int
    """0 in the original. A later amendment has a higher number."""
    columns: str
    """The first row of the table, if this is a row of one."""

    @property
    def text(self) -> str:
        return self.line.text


def statements_of(lines: Lines) -> list[Statement]:
    """Without flagged lines, tables of contents, and the questions that bidders asked."""
    found: list[Statement] = []
    for _, group in groupby(lines, lambda line: line.document):
        document = tuple(line for line in group if not line.is_flagged)
        if document:
            found += _in_document(document, _amendment(document, max((s.amendment for s in found), default=0)))
    return found


def _in_document(lines: Lines, amendment: int) -> list[Statement]:
    found, lead_in, before, lead_level, is_question, amended = [], "", "", 0, False, amendment
    columns = ""
    for line, section in zip(lines, sections_of(lines), strict=True):
        columns = (columns or line.text) if line.kind == "row" else ""
        is_heading = bool(heading_of(line))
        is_item = (line.kind == "bullet" and line.level > lead_level) or bool(ENUMERATED.match(line.text))
        is_item = is_item and not (is_heading and len(line.text) > 5 and not line.stands_out)
        if not is_item and not line.continues:
            lead_in = ""
        if numbered := NUMBERED_AMENDMENT.match(section):
            amended = int(numbered[1])
        elif line.kind == "heading":
            amended = amendment
        is_question = bool(QUESTION.search(line.text)) or (is_question and line.continues and before[:1] == "Q")
        is_listed = wording("contents").fullmatch(section) and len(line.text.split()) < 15 and line.text[-1] != "."
        if not (is_question or is_listed or LEADER.search(line.text)):
            item_of = lead_in if is_item and not line.continues else ""
            found.append(Statement(line, section, is_heading, item_of, before, amended, columns))
        if not (is_item and lead_in) and re.search(r":$|\b(?:the following|as follows)\b[^:]*$", line.text):
            lead_in, lead_level = line.text, line.level if line.kind == "bullet" else 0
        before = line.text
    return found


def _amendment(lines: Lines, latest: int) -> int:
    name = re.sub(r"[_-]", " ", PurePath(lines[0].document).stem)
    titles = [line.text for line in lines[:TOP] if len(line.text) < 80 and not line.text.endswith(".")]
    titles = [title for title in titles if re.match(r"(?:\S+ ){0,2}(?:amendment|addendum|corrigendum)\b", title, re.I)]
    if not titles and not says("amendment", name):
        return 0
    numbered = NUMBERED_AMENDMENT.search(" | ".join([*titles, name]))
    return int(numbered[1]) if numbered else latest + 1
