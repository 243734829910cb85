"""Which lines of a document are claims, which head a role, and which are only its frame."""

import re
from collections.abc import Iterator

from vouched.schemas.applicants import CvLine
from vouched.schemas.documents import Line, Lines
from vouched.tasks.text.dates import CALENDAR_DATE, PERIOD
from vouched.tasks.text.lists import label_of
from vouched.tasks.understand.cv.contact import is_contact
from vouched.tasks.understand.cv.rules import find_outline, label_lines
from vouched.tasks.understand.cv.tidy import tidied
from vouched.tasks.verify.no_claim import is_courtesy


def is_letter(lines: Lines) -> bool:
    return any(label_of("letter_courtesies", line.text, whole=True) == "greeting" for line in lines)


def labelled(lines: Lines) -> Iterator[CvLine]:
    """A CV keeps its structure. In a letter, the lines that address it have the part `name`."""
    courtesies = [label_of("letter_courtesies", line.text, whole=True) for line in lines]
    if "greeting" not in courtesies and (cv := _as_cv(tidied(lines))):
        yield from (item for item in cv if not _is_frame(item.line))
        return
    first = courtesies.index("greeting") if "greeting" in courtesies else -1
    last = max((index for index, kind in enumerate(courtesies) if kind == "farewell"), default=len(lines))
    for index, line in enumerate(lines):
        if index in (first, last) or _is_frame(line):
            continue
        if index == last + 1 or (not first < index < last and (index == 0 or is_contact(line) or line.links)):
            yield CvLine(line=line, part="text", section="contact")
        else:
            yield CvLine(
                line=line,
                part="name" if index < first else "bullet" if line.kind == "bullet" else "text",
                section="other",
            )


def _as_cv(lines: Lines) -> tuple[CvLine, ...]:
    outline = find_outline(lines)
    heads = [lines[index].text for entry in outline.entries for index in entry]
    has_role = any(map(PERIOD.search, heads)) and not heads[0].endswith(".")
    return label_lines(lines, outline) if has_role or set(outline.sections.values()) - {"other"} else ()


def _is_frame(line: Line) -> bool:
    """A date, a section's usual heading, a stock phrase or a pure courtesy."""
    text = line.text.strip(" :.")
    is_date = CALENDAR_DATE.fullmatch(re.sub(r"^\w+, (?:den )?(?=\d|[A-Z])", "", text))
    return bool(
        is_date
        or is_courtesy(text)
        or label_of("plain_headings", text, whole=True)
        or label_of("cv_sections", text, whole=True)
        or label_of("letter_courtesies", text, whole=True) == "stock"
    )
