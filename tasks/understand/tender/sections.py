"""Find the heading that each line of a tender stands under, whether or not its format marks headings."""

import re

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
