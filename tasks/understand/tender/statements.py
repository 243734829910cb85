"""Prepare a tender's lines for the survey, by giving each its context."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from vouched.schemas.briefs import brief_id
from vouched.schemas.documents import Line, Lines, Quote
from vouched.tasks.understand.tender.sections import LEADER, heading_of, paths_of, sections_of
from vouched.tasks.understand.tender.wording import says, wording
from vouched.tasks.understand.tender.zones import Zone, zone_of

NUMBERED_AMENDMENT = re.compile(r"(?:amendment|addendum|corrigendum) *(?:no\.? *|#)?(\d{1,4})\b(?!\.\d)", re.IGNORECASE)
QUESTION = re.compile(r"\?[\"”)]?(?:\s|$)|^(?:Q ?\d*|Question ?\d*)[:.]")
ANSWER = re.compile(r"(?:A ?\d*|(?:\w+ )?(?:Answer|Response) ?\d*)(?::|(?<=\d)\.) +\w")
ENUMERATED = re.compile(r"\(?(?:[a-z]|[ivx]+|\d{1,2})\) |[a-z]\. ")
OPENS_A_LIST = re.compile(r"[:—]$|\b(?:the following|as follows)\b[^:]*$", re.IGNORECASE)
TOP = 8


class Statement(NamedTuple):
    """A line of a tender, with its section, its list's opening and its amendment."""

    key: str
    """The line's id, such as `B12`."""
    line: Line
    path: tuple[str, ...]
    """The headings that it stands under, outermost first."""
    zone: Zone
    is_heading: bool
    is_item: bool
    """It is an item of a list."""
    lead_in: str
    """The sentence that opens the list, if this is an item of one."""
    before: str
    """The line before, which may be its label."""
    amendment: int
    """0 in the original. A later amendment has a higher number."""
    columns: str
    """The first row of the table, if this is a row of one."""
    is_aside: bool
    """It is in a table of contents, or is a question that a bidder asked."""

    @property
    def text(self) -> str:
        return self.line.text

    @property
    def section(self) -> str:
        return self.path[-1] if self.path else ""

    @property
    def is_example(self) -> bool:
        return says("example", self.text) or says("example", self.section.rpartition(": ")[2])

    @property
    def source(self) -> Quote:
        return self.line.quote()


def statements_of(lines: Lines) -> list[Statement]:
    """Without flagged lines, tables of contents, and the questions that bidders asked."""
    return [item for item in with_asides(lines) if not item.is_aside]


def with_asides(lines: Lines) -> list[Statement]:
    """A statement for every line that is not flagged."""
    found: list[Statement] = []
    for _, group in groupby(enumerate(lines), lambda at: at[1].document):
        if document := {brief_id(index): line for index, line in group if not line.is_flagged}:
            latest = max((item.amendment for item in found), default=0)
            found += _in_document(document, _amendment(tuple(document.values()), latest), is_main=not found)
    return found


def _in_document(document: dict[str, Line], amendment: int, *, is_main: bool) -> Iterator[Statement]:
    lines = tuple(document.values())
    paths, asked = paths_of(lines, sections_of(lines)), _asked_by_bidders(lines, bool(amendment) and not is_main)
    lead_in, before, lead_level, amended, columns = "", "", 0, amendment, ""
    for (key, line), path, is_question in zip(document.items(), paths, asked, strict=True):
        section = path[-1] if path else ""
        columns = (columns or line.text) if line.kind == "row" else ""
        is_heading = bool(heading_of(line))
        is_item = line.kind == "bullet" or bool(ENUMERATED.match(line.text))
        is_item = is_item and not (is_heading and len(line.text) > 5 and not line.stands_out)
        is_inside = is_item and (line.kind != "bullet" or line.level > lead_level)
        if not is_inside and not line.continues:
            lead_in = ""
        if numbered := NUMBERED_AMENDMENT.match(section):
            amended = int(numbered[1])
        elif line.kind == "heading":
            amended = amendment
        is_listed = any(map(wording("contents").fullmatch, path[-2:])) and len(line.text.split()) < 15
        is_aside = is_question or (is_listed and line.text[-1] != ".") or bool(LEADER.search(line.text))
        item_of = lead_in if is_inside and not line.continues else ""
        zone = zone_of(path[1:] if is_main and path[:1] == paths[0][:1] and lines[0].level == 1 else path)
        yield Statement(key, line, path, zone, is_heading, is_item, item_of, before, amended, columns, is_aside)
        if OPENS_A_LIST.search(line.text) and (not (is_inside and lead_in) or line.text.endswith(":")):
            # Some files nest a list's items no deeper than the item that opens it.
            lead_in, lead_level = line.text, line.level - line.text.endswith(":") if line.kind == "bullet" else 0
        before = line.text


def _asked_by_bidders(lines: Lines, is_amendment: bool) -> list[bool]:
    """A question is a bidder's if the document answers it. Otherwise the buyer asks it."""
    answers = [bool(ANSWER.match(line.text)) for line in lines]
    name = re.sub(r"[\W_]+", " ", PurePath(lines[0].document).stem)
    is_all_answers = is_amendment or bool(re.search(r"\b(?:q ?(?:and )?a|answers|clarifications?|faqs?)\b", name, re.I))
    found: list[bool] = []
    for at, line in enumerate(lines):
        is_answered = is_all_answers or any(answers[at + 1 : at + 4])
        goes_on = bool(found) and found[-1] and line.continues and lines[at - 1].text[:1] == "Q"
        is_before_answer = is_all_answers and answers[at + 1 : at + 2] == [True] and line.kind != "heading"
        found.append(
            not answers[at] and (goes_on or is_before_answer or (is_answered and bool(QUESTION.search(line.text))))
        )
    return found


def _amendment(lines: Lines, latest: int) -> int:
    name = re.sub(r"[_-]", " ", PurePath(lines[0].document).stem)
    titles = [line.text for line in lines[:TOP] if len(line.text) < 80 and not line.text.endswith(".")]
    titles = [title for title in titles if re.match(r"(?:\S+ ){0,2}(?:amendment|addendum|corrigendum)\b", title, re.I)]
    if not titles and not says("amendment", name):
        return 0
    numbered = NUMBERED_AMENDMENT.search(" | ".join([*titles, name]))
    return int(numbered[1]) if numbered else latest + 1
