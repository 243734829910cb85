"""Put a CV's sections in the order in which one column is read, whatever columns the original had."""

import re
from itertools import takewhile

from vouched.tasks.draft.job.layout import Section
from vouched.tasks.draft.job.original import OriginalCv

SECTIONS_IN_A_SIDEBAR = 3
REFERENCES = re.compile(r"r[eé]f[eé]ren(?:ces?|zen|cias)|referees", re.IGNORECASE)


def side_sections(sections: list[Section]) -> list[Section]:
    """Those that stand before the roles only because their column came first.

    They come before the summary, or there are many. A student or an academic opens with Education on purpose.
    """
    first_role = next((at for at, section in enumerate(sections) if section.kind == "experience"), 0)
    summary = next((at for at, section in enumerate(sections[:first_role]) if section.kind == "summary"), 0)
    if before_summary := [section for section in sections[:summary] if section.heading]:
        return before_summary
    early = [section for section in sections[:first_role] if section.heading and section.kind != "summary"]
    return early if len(early) >= SECTIONS_IN_A_SIDEBAR and early[0].kind != "education" else []


def in_reading_order(original: OriginalCv, sections: list[Section]) -> list[Section]:
    """The summary comes first, the side column after the roles and whatever is dated like them, and references last."""
    side = side_sections(sections)
    rest = [section for section in sections if not any(section is other for other in side)]
    after = next((at + 1 for at, section in enumerate(rest) if section.kind == "experience"), len(rest))
    after += len(list(takewhile(lambda section: section.entries or not section.heading, rest[after:])))
    ordered = [*rest[:after], *side, *rest[after:]]
    opening = len(list(takewhile(lambda section: not section.heading, ordered)))

    def rank(section: Section) -> int:
        is_references = section.heading and REFERENCES.fullmatch(original.text(str(section.heading)))
        return -1 if section.kind == "summary" and section.heading else int(bool(is_references))

    # A section with no heading would seem to belong to whatever came to stand above it.
    is_movable = all(section.heading for section in ordered[opening:])
    return [*ordered[:opening], *sorted(ordered[opening:], key=rank)] if is_movable else ordered
