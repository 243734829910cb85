"""Which lines head a CV's sections."""

import re
from collections import Counter
from typing import cast

from vouched.schemas.applicants import SectionKind
from vouched.schemas.documents import Line, Lines
from vouched.tasks.text.lists import label_of

USUAL_RANK = 2


def with_margin_headings_apart(lines: Lines) -> Lines:
    """A heading in a table's left column, or in the margin, comes as the first cell of a row."""
    apart: list[Line] = []
    for line in lines:
        first, _, rest = line.text.partition(" | ")
        kind = _kind(line.having(text=first)) if line.kind == "row" else None
        if kind and (kind not in ("skills", "other") or "skills" in first.lower()):
            apart += [line.having(text=first, kind="text", links=(), stands_out=True), line.having(text=rest, style="")]
        else:
            apart.append(line)
    return tuple(apart)


def find_sections(lines: Lines, name_at: int) -> dict[int, SectionKind]:
    """Headings that are known by their words, and any others that are marked or styled like them."""
    known = {index: kind for index, line in enumerate(lines) if (kind := _kind(line)) and index != name_at}
    ranks = [lines[index].level for index in known if lines[index].kind == "heading"]
    rank = min(ranks, default=USUAL_RANK)
    style = _heading_style(lines, known)
    sections: dict[int, SectionKind] = {}
    for index, line in enumerate(lines):
        is_tagline = bool(known) and not sections and index not in known and index <= name_at + 2
        if index == name_at or is_tagline or (index < name_at and known.get(index) != "contact"):
            continue
        if (line.kind == "heading" and line.level <= rank) or (
            len(ranks) < 2 and style and _could_head(line) and _style(line) == style
        ):
            sections[index] = known.get(index) or _kind_by_words(line)
        elif len(ranks) < 2 and index in known and not (style and _is_subheading(line, known[index], sections)):
            sections[index] = known[index]
    return sections


def _kind(line: Line) -> SectionKind | None:
    if line.kind == "bullet" or line.continues or len(line.text) > 60:
        return None
    return cast(SectionKind | None, label_of("cv_sections", re.sub(r"^\W+|[\s:]+$", "", line.text), whole=True))


def _kind_by_words(heading: Line) -> SectionKind:
    """For a line that is certainly a heading, in which one telling word is enough."""
    kind = label_of("cv_sections", heading.text)
    is_telling = kind in ("education", "credentials", "skills") or re.search(
        "experience|employment", heading.text, re.I
    )
    return cast(SectionKind, kind) if kind and is_telling else "other"


def _style(line: Line) -> tuple[str, bool]:
    return line.style, line.text.isupper()


def _heading_style(lines: Lines, known: dict[int, SectionKind]) -> tuple[str, bool] | None:
    """How this CV's headings look, if that sets them apart from what stands under them."""
    styles = Counter(_style(lines[index]) for index in known).most_common(1)
    if not styles or styles[0][1] < 2 or not any(style := styles[0][0]):
        return None
    commonest, count = Counter(map(_style, lines)).most_common(1)[0]
    if commonest == style and count > 3 * len(known):
        return None
    first_lines = [lines[index + 1] for index in known if index + 1 < len(lines) and index + 1 not in known]
    return None if any(_style(line) == style for line in first_lines) else style


def _could_head(line: Line) -> bool:
    is_short = len(line.text.split()) <= 5 and len(line.text) > 3
    return (
        line.kind == "text"
        and is_short
        and not any(character.isdigit() or character in ",|@" for character in line.text)
    )


def _is_subheading(line: Line, kind: SectionKind, sections: dict[int, SectionKind]) -> bool:
    """A known word in another style, such as "Leadership" or "Tools", is a label within the section that it is in."""
    return kind not in ("experience", "education") and bool(sections) and not line.stands_out
