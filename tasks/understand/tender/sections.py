"""Find the heading that each line of a tender stands under, whether or not its format marks headings."""

import re
from typing import NamedTuple

from vouched.schemas.documents import Line, Lines

NUMBER = (
    r"(?:(?i:section|sec\.|article|part|clause|schedule|appendix|annex|attachment|exhibit|factor|criterion"
    r"|amendment|addendum)(?: No\.)? (?:\d+(?:\.\d+)*|[IVX]+|[A-Z])\b[.:]?"
    r"|(?:[A-Z]\.)?\d{1,2}(?:\.\d{1,2})+\.?|[A-Z]\.\d{1,2}|\d{1,2}\.|[IVX]+\.)"
)
NUMBERED = re.compile(rf"(?P<number>{NUMBER}|\d{{1,2}}(?= [A-Z][^\d]+$))(?: ?[-–—:])?(?: |(?<=\d\.))(?P<title>[A-Z].*)")
ONLY_NUMBER = re.compile(NUMBER)
VERB = re.compile(r"\b(?:shall|must|will|may|is|are|has|have|agrees?)\b", re.IGNORECASE)
ITEM_LABEL = re.compile(r"([A-Z][A-Za-z ,&/-]{4,60})\. [A-Z]")
PART = re.compile(r"(?:section|part|schedule|appendix|annex|attachment|exhibit|factor) \w{1,3}\b|[IVX]+\. ", re.I)
LEADER = re.compile(r"(?:\. ?){4}\s*\d*$")
LONGEST_HEADING = 90
MOST_WORDS = 10


def sections_of(lines: Lines) -> list[str]:
    """One for each line. A heading stands under itself, and what comes before a document's first under nothing."""
    found, section, document, number = [], "", "", ""
    for at, line in enumerate(lines):
        if line.document != document:
            section, document, number = "", line.document, ""
        if line.is_flagged:
            number = ""
        elif ONLY_NUMBER.fullmatch(line.text) and not (line.continues and line.text[0].isalpha()):
            section = number = line.text
        else:
            if number and _is_title(line.text.rstrip(".:")):
                section = f"{number} {line.text.rstrip('.:')}"
            else:
                section = heading_of(line) or _run_in_heading(line) or _caption(lines, at) or section
            number = ""
        found.append(section)
    return found


class _Open(NamedTuple):
    """A section that has not ended yet."""

    title: str
    level: int | None
    """Its heading's rank, if the format gives one."""
    number: tuple[str, ...]


def paths_of(lines: Lines, sections: list[str]) -> list[tuple[str, ...]]:
    """For each line of one document, the headings that it stands under, outermost first."""
    found: list[tuple[str, ...]] = []
    stack: list[_Open] = []
    for line, title in zip(lines, sections, strict=True):
        if title and (not stack or stack[-1].title != title):
            new = _Open(title, line.level if line.kind == "heading" else None, number_of(title))
            while stack and not _holds(stack[-1], new):
                stack.pop()
            stack.append(new)
        found.append(tuple(section.title for section in stack))
    return found


def number_of(text: str) -> tuple[str, ...]:
    """The number that a heading or a clause begins with: ("3", "2") for "Section 3.2 Staff", and ("3",) for "3.0"."""
    numbered = re.match(r"(?i:(?:section|sec\.|article|clause|part) )?(\d{1,2}(?:\.\d{1,2})*)[.:)]?(?: |$)", text)
    return tuple(re.sub(r"(?:\.0)+$", "", numbered[1]).split(".")) if numbered else ()


def _holds(outer: _Open, inner: _Open) -> bool:
    if outer.number and inner.number[: len(outer.number)] == outer.number:
        return len(inner.number) > len(outer.number)
    if outer.level is not None:
        return inner.level is None or inner.level > outer.level
    if inner.level is not None or (outer.number and inner.number):
        return False
    is_major = bool(outer.number) or outer.title.isupper() or bool(PART.match(outer.title))
    return is_major and not PART.match(inner.title) and (not inner.title.isupper() or bool(outer.number))


def heading_of(line: Line) -> str:
    """The line as a heading, or nothing if it is more than one."""
    text = line.text.strip("#* ")
    if line.kind == "heading" or re.match(r"#{2,} ?\w", line.text):
        return text[: 2 * LONGEST_HEADING]
    title = text.rstrip(".:")
    if line.kind == "row" or len(text) > LONGEST_HEADING or LEADER.search(text) or VERB.search(text):
        return ""
    if numbered := NUMBERED.fullmatch(title):
        is_short = len(numbered["title"].split()) <= 6 and not text.endswith((".", ",", ";"))
        return title if _is_title(numbered["title"]) or is_short else ""
    if line.continues or not _is_title(title) or re.search(r"\d{3}|: |@", title):
        return ""
    in_capitals = title.isupper() and bool(re.search(r"[A-Z]{4}", title))
    if line.kind == "bullet":
        return title if (in_capitals and len(title) > 7) or line.stands_out else ""
    return title if in_capitals or (line.stands_out and not text.endswith(".")) else ""


def _run_in_heading(line: Line) -> str:
    """As in "7.2 Insurance: The Supplier shall…" and "7 INSURANCE The Supplier shall…"."""
    if line.kind == "bullet" and line.level <= 1 and (label := ITEM_LABEL.match(line.text)) and _is_title(label[1]):
        return label[1]
    if line.kind == "bullet" and (label := re.match(r"([A-Z]{4}[A-Z ,&/-]{4,}) [A-Z][a-z]", line.text)):
        return label[1]
    if line.kind == "row" or not (numbered := NUMBERED.fullmatch(line.text)) or LEADER.search(line.text):
        return ""
    title = re.match(r"[A-Z][A-Z ,&/-]{4,}(?= [A-Z][a-z]| \d)|[^.:]+(?=[.:] \S)", numbered["title"])
    return f"{numbered['number']} {title[0]}" if title and _is_title(title[0]) else ""


def _caption(lines: Lines, at: int) -> str:
    """A title inside a paragraph, whose number may end the sentence before: "…as follows: 1. Payment Terms. The…"."""
    title = lines[at].text.removesuffix(".")
    opens_text = at + 1 < len(lines) and lines[at + 1].continues and title != lines[at].text
    if not (opens_text and re.fullmatch(r"[A-Za-z ,;&/-]{4,60}", title) and _is_title(title)):
        return ""
    number = (
        re.search(r"[.:;] (\d{1,2}(?:\.\d+)*\.)$", lines[at - 1].text) if at and not lines[at - 1].is_flagged else None
    )
    is_capitalised = all(word[0].isupper() for word in title.split() if len(word) > 3)
    return f"{number[1]} {title}" if number else title if is_capitalised else ""


def _is_title(text: str) -> bool:
    words = text.split()
    if not 0 < len(words) <= MOST_WORDS or VERB.search(text) or not text[0].isupper() or text.endswith((",", ";")):
        return False
    return not any(word[0].islower() and len(word) > 4 for word in words)
