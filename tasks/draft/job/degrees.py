"""Guard the degrees of a CV whose education the writer has arranged.

Every finished degree is there, and none is shown without what may limit it. Under a degree with a year of award, that
is a remark on its progress. Under any other it is every short remark, since an unknown one may say that it is not held.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile

from vouched.tasks.draft.job.layout import Item, Section, copied_items, lines_of
from vouched.tasks.draft.job.original import (
    SCHOOL,
    SCHOOL_LEVEL,
    OriginalCv,
    OriginalSection,
    is_not_held,
    is_other_training,
)
from vouched.tasks.text.dates import PERIOD, YEAR
from vouched.tasks.text.lists import label_of
from vouched.tasks.text.vocabulary import located_words, vocabulary_of

LIMITING = re.compile(
    r"\b(?:no|not|never|without|but|only|towards?|until|left|withdr\w+|outstanding|pending|began|on hold|\d+ of \d+)\b",
    re.IGNORECASE,
)
LABELLED_EXTRA = re.compile(r"[\w ]{3,25}: |GPA\b|(?:Minor|Course(?:work|s))\b")
"""As in "Activities: chess". "Status:" and the like still count by their limiting words."""


@dataclass(frozen=True)
class Degree:
    """A line that names a degree, and the ids of the lines around it."""

    id: str
    level: int
    heading: tuple[str, ...]
    """With its school and dates, if those have lines of their own."""
    limits: tuple[str, ...]


def guard_degrees(
    original: OriginalCv, sections: list[Section], section_for: Callable[[OriginalSection], Section]
) -> None:
    """`original` has the entries of its education. `section_for` says where a line of an original section belongs."""
    homes = [home for home in original.sections if home.kind == "education"]
    degrees = [_degree(original, key) for home in homes for key in home.ids if _level(original.text(key))]
    highest = max((degree.level for degree in degrees), default=0)
    for degree in degrees:
        places = [(it, item) for it in sections if it.kind != "summary" for item in it.items if _shows(item, degree)]
        for section, item in (place for place in places if place[1] in place[0].items):
            at = section.items.index(item)
            limited = _with_its_limits(original, item, degree)
            # A remark that the writer copied as a line of its own moves to its degree.
            moved = [other.parts for other in limited[1:]]
            section.items[at + 1 :] = (other for other in section.items[at + 1 :] if other.parts not in moved)
            section.items[at : at + 1] = limited
        is_held = not any(_limiting_words(original.text(key)) for key in (degree.id, *degree.limits))
        if not places and is_held and (degree.level > SCHOOL_LEVEL or highest <= SCHOOL_LEVEL):
            section_for(original.section_of[degree.id]).items += _copied(original, degree)
    shown = {key for it in sections for item in it.items for part in item.parts for key in lines_of(part)}
    for home in (home for home in homes if not degrees and shown.isdisjoint(home.ids)):
        section_for(home).items += copied_items(original, home.ids)  # Code knows none of the names.


def _degree(original: OriginalCv, line_id: str) -> Degree:
    entry = original.entry_of.get(line_id)
    around = [*entry.heading, *entry.body] if entry else original.paragraph_of(line_id)
    heading = [key for key in entry.heading if not _level(original.text(key))] if entry else []
    is_whole = SCHOOL.search(original.text(line_id)) and re.search(YEAR, original.text(line_id))
    is_part_of_a_heading = entry and line_id in entry.heading and not is_whole
    heading = sorted([*heading, line_id], key=around.index) if is_part_of_a_heading else [line_id]
    after = takewhile(lambda key: not _is_other_study(original, key, heading), around[around.index(line_id) + 1 :])
    is_awarded = re.search(YEAR, original.text(*heading)) and not PERIOD.search(original.text(*heading))

    def may_limit(key: str) -> bool:
        text = original.text(key)
        if is_other_training(text) or "expired" in text.lower():  # Degrees do not expire.
            return False
        is_unknown = key not in heading and not is_awarded and not LABELLED_EXTRA.match(text)
        return is_not_held(text) or bool(LIMITING.search(text)) or (is_unknown and original.may_limit(key))

    others = dict.fromkeys(key for key in (*heading, *after) if key != line_id)
    return Degree(line_id, _level(original.text(line_id)), tuple(heading), tuple(filter(may_limit, others)))


def _is_other_study(original: OriginalCv, line_id: str, heading: list[str]) -> bool:
    line = original.lines[line_id].line
    is_elsewhere = line_id not in heading and line.kind != "bullet" and not line.continues and SCHOOL.search(line.text)
    return bool(_level(line.text) or is_elsewhere)


def _shows(item: Item, degree: Degree) -> bool:
    written = (part for part in item.parts if not isinstance(part, str) and {*degree.heading} & {*part.cites})
    return degree.id in item.parts or any(_level(part.text) == degree.level for part in written)


def _with_its_limits(original: OriginalCv, item: Item, degree: Degree) -> list[Item]:
    text = " ".join(original.text(part) if isinstance(part, str) else part.text for part in item.parts)
    if is_not_held(text):
        return [item]
    own = original.text(degree.id)
    if not _limiting_words(own) <= _limiting_words(text):
        return _copied(original, degree)
    said = vocabulary_of(text)

    def is_lost(key: str) -> bool:
        remark = original.text(key)
        has_words = all(map(said.holds_root, located_words(remark)))
        return is_not_held(remark) or not (has_words and _limiting_words(remark) <= _limiting_words(text))

    return [item, *(Item("bullet", [key], level=2) for key in degree.limits if key not in item.parts and is_lost(key))]


def _copied(original: OriginalCv, degree: Degree) -> list[Item]:
    first, *rest = dict.fromkeys((*degree.heading, *degree.limits))
    return [Item("bullet", [first]), *(Item("bullet", [key], level=2) for key in rest)]


def _limiting_words(text: str) -> set[str]:
    return {*LIMITING.findall(text.lower()), *["not held"] * is_not_held(text)}


def _level(text: str) -> int:
    return int(label_of("degrees", text) or 0)
