"""`response-outline.md`, in which the user sets a bid's headings, their limits and what goes under each.

It is read with the brief's notes, so it is never taken for a document of the tender.
"""

import re
from collections.abc import Iterable

from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Line, Lines
from vouched.schemas.folder import OUTLINE_FILE, is_outline_file
from vouched.tasks.draft.bid.section import Section, limit_in

LIMIT = re.compile(r" ?\((?:[a-z.]+ ){0,3}([1-9][\d,]*) (word|page|character)s?(?: max\w*\.?)?\)$", re.IGNORECASE)
OBLIGATION_ID = re.compile(r"\bOBL-\d+")
ADVICE = (
    f"To change the outline, copy this file into the tender's own folder as {OUTLINE_FILE}, edit it, and run again. "
    "Rename, reorder, add or remove headings. End one with a limit, such as (300 words). Move an obligation to have it "
    "answered elsewhere. Any other text under a heading is an instruction for that section."
)


def without_outline_file(brief: Brief) -> Brief:
    return brief.having(notes=tuple(line for line in brief.notes if not is_outline_file(line.document)))


def users_sections(notes: Lines) -> list[tuple[Section, list[str]]]:
    """Each with the ids of the obligations that stand under it. In a file without headings, each line is one."""
    lines = [line for line in notes if is_outline_file(line.document)]
    headings = [line for line in lines if line.kind == "heading"]
    if headings[1:] and all(line.level > headings[0].level for line in headings[1:]):
        headings = headings[1:]  # The first is the file's title.
    top = min((line.level for line in headings), default=0)
    groups: list[list[Line]] = []
    for line in lines:
        if (line in headings and line.level == top) or not (headings or OBLIGATION_ID.match(line.text)):
            groups.append([line])
        elif groups:
            groups[-1].append(line)
    return [
        (_section(first, rest), [it for line in rest for it in OBLIGATION_ID.findall(line.text)])
        for first, *rest in groups
    ]


def offered_outline(sections: Iterable[Section]) -> str:
    parts = ["# Outline of the response", ADVICE]
    for section in sections:
        parts.append(f"## {section.heading}" + f" ({section.limit})" * bool(section.limit))
        parts += ["\n".join(f"- {it.obligation_id}: {it.source.text}" for it in section.obligations)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _section(heading: Line, below: list[Line]) -> Section:
    found, limit = LIMIT.search(heading.text), None
    if found:
        limit = limit_in(found, heading.quote())
    instructions = tuple(line.text for line in below if not OBLIGATION_ID.match(line.text))
    return Section(LIMIT.sub("", heading.text), limit=limit, instructions=instructions)
