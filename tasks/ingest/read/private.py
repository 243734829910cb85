"""Take out the lines that the user marked "Private:". Every document passes here, so no model can be shown one."""

import re

from vouched.schemas.documents import Line

# At the start of a line in any letter case, or with its capital where wrapped text has run into the line before.
MARK = re.compile(r"^\W*(?i:private)\W{0,3}[:：]|(?<!\w)(?:Private|PRIVATE):")
HEADING = re.compile(r"\W*private\W*", re.IGNORECASE)
WRAPS_FROM = 60


def without_private(lines: list[Line]) -> list[Line]:
    """`lines` are whole paragraphs. A mark covers its paragraph, and what is listed or wrapped under it."""
    kept: list[Line] = []
    marked: Line | None = None
    previous = ""
    for line in lines:
        if not (marked and _is_covered(line, marked, previous)):
            marked = None
            if (mark := MARK.search(line.text)) or (line.kind == "heading" and HEADING.fullmatch(line.text)):
                marked = line.having(text=line.text[mark.start() :] if mark else line.text)
                if before := line.text.removesuffix(marked.text).strip():
                    kept.append(line.having(text=before, links=()))
            else:
                kept.append(line)
        previous = line.text
    return kept


def _is_covered(line: Line, marked: Line, previous: str) -> bool:
    if marked.kind == "heading":
        return line.kind != "heading" or line.level > marked.level
    if line.kind == "bullet":
        return marked.kind != "bullet" or line.level > marked.level
    is_unfinished = previous.endswith((":", ",")) or (len(previous) >= WRAPS_FROM and previous[-1].isalnum())
    return line.kind != "heading" and (line.text[:1].islower() or is_unfinished)
