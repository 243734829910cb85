"""Which lines head a CV's sections."""

import re
from collections import Counter
from functools import lru_cache
from typing import cast

from vouched.schemas.applicants import SectionKind
from vouched.schemas.documents import Line, Lines
from vouched.tasks.text.lists import label_of

USUAL_RANK = 2
MAIN_SECTIONS = ("experience", "education", "skills")


def find_sections(lines: Lines, name_at: int) -> dict[int, SectionKind]:
    """Headings that are known by their words, and any others that are marked or styled like them."""
    known = {index: kind for index, line in enumerate(lines) if (kind := heading_kind(line)) and index != name_at}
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


def heading_kind(line: Line) -> SectionKind | None:
    """The kind of section that a line's words usually head. They may have a number, an icon or a rule around them."""
    if line.kind == "bullet" or line.continues or len(line.text) > 60 or line.states:
        return None
    return _kind_of_words(line.text)


@lru_cache(maxsize=5_000)
def _kind_of_words(text: str) -> SectionKind | None:
    words = re.sub(r"^\W*(?:(?:\d\d?|[IVX]+)[.)] )?|[\s:=_*#–—-]+$", "", text)
    # In capitals, one known half is enough, as in "SCHULE UND STUDIUM".
    halves = re.split(r" (?:AND|UND|ET|Y|&) ", words) if words.isupper() and len(words.split()) <= 4 else []
    by_half = (kind for half in halves if (kind := label_of("cv_sections", half, whole=True)) in MAIN_SECTIONS)
    return cast(SectionKind | None, label_of("cv_sections", words, whole=True) or next(by_half, None))


def _kind_by_words(heading: Line) -> SectionKind:
    """For a line that is certainly a heading, in which one telling word is enough."""
    kind = label_of("cv_sections", heading.text)
    is_telling = kind in ("education", "credentials", "skills") or re.search(
        "exp[eé]rien|employment|erfahrung", heading.text, re.I
    )
    return cast(SectionKind, kind) if kind and is_telling else "other"


def looks_alike(one: Line, other: Line) -> bool:
    return _style(one) == _style(other)


def _style(line: Line) -> tuple[str, bool]:
    return line.style, line.text.isupper()


def _heading_style(lines: Lines, known: dict[int, SectionKind]) -> tuple[str, bool] | None:
    """How this CV's headings look, if that sets them apart from what stands under them."""
    styles = Counter(_style(lines[index]) for index in known).most_common(1)
    if not styles or not any(style := styles[0][0]):
        return None
    if styles[0][1] < 2 and not all(style):  # One heading shows a style only if it is both in capitals and set off.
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
