"""Which part of a brief each line is in. The kinds are those of `brief_sections.txt`."""

import re
from itertools import groupby

from vouched.schemas.documents import Line, Lines
from vouched.tasks.language.lists import label_of, pattern

ASKING = ("must", "nice")
LONGEST_HEADING = 70


def zones(lines: Lines) -> list[str]:
    """For each line, `heading`, `flagged` or the kind of its section."""
    found, zone = [], "work"
    for line in lines:
        label, colon, _ = line.text.partition(":")
        if line.is_flagged:
            found.append("flagged")
        elif kind := _opens(line, zone):
            zone = kind
            found.append("heading")
        elif colon and line.kind != "bullet" and (kind := heading_kind(label)):
            # "Salary: $50,000" speaks for its own line, and "Requirements: …" for what follows too.
            zone = kind if kind in ASKING else zone
            found.append(kind)
        elif zone != "employer" and pattern("boilerplate").search(line.text):
            found.append("other")
        else:
            found.append("employer" if zone != "other" and pattern("employer_voice").search(line.text) else zone)
    return _with_unheaded_requirements(lines, found)


def heading_kind(text: str) -> str | None:
    return label_of("brief_sections", text.strip(" :.!?…*-–"), whole=True) if len(text) < LONGEST_HEADING else None


def without_label(text: str) -> str:
    label, _, rest = text.partition(":")
    return without_label(rest.strip()) if rest.strip() and heading_kind(label) else text


def _opens(line: Line, zone: str) -> str | None:
    """The kind of section that this line heads, if it heads one."""
    text = line.text
    is_lead_in = text.endswith(":") and "of the following" not in text
    if line.kind == "bullet" and not is_lead_in:
        return None
    if kind := heading_kind(text):
        return kind
    looks_like_one = (text.isupper() and len(text) > 12) or (line.stands_out and not text.endswith((".", ":")))
    if line.kind == "heading" or (looks_like_one and len(text) < LONGEST_HEADING and line.kind == "text"):
        return label_of("heading_hints", text) or ("other" if zone == "other" and text.isupper() else "work")
    # Procedure is full of lead-ins that mention requirements. One that speaks to the reader starts a list.
    if is_lead_in and (zone != "other" or re.search(r"\b(?:you|we)\b", text, re.IGNORECASE)):
        return label_of("heading_hints", text)
    return None


def _with_unheaded_requirements(lines: Lines, found: list[str]) -> list[str]:
    """A list under a heading that says nothing is a list of requirements if most of it reads like one."""
    result = []
    for (zone, is_list), run in groupby(zip(lines, found, strict=True), lambda at: (at[1], at[0].kind == "bullet")):
        asks = [bool(pattern("requirement_cues").search(line.text)) for line, _ in run]
        result += ["must" if zone == "work" and is_list and 2 * sum(asks) >= len(asks) else zone] * len(asks)
    return result
