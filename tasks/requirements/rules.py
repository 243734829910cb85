"""A brief's requirements, from its headings and wording."""

import re
from collections import Counter
from typing import cast

from vouched.schemas.briefs import Priority, Requirement
from vouched.schemas.documents import Line, Lines
from vouched.tasks.language.lists import label_of, pattern
from vouched.tasks.language.names import named_things
from vouched.tasks.language.words import content_words, terms
from vouched.tasks.read.headings import is_table_header
from vouched.tasks.requirements.zones import ASKING, without_label

MOST_KEY_TERMS = 20
LONGEST_REQUIREMENT = 600
LONGEST_CHOICE = 120
OFFERS_ALTERNATIVE = re.compile(r"\bor$", re.IGNORECASE)
CHOICES_FOLLOW = re.compile(r"\b(?:one|two|three|any) (?:or more )?of the following\b[^:]*[:.]$", re.IGNORECASE)


def find_requirements(lines: Lines, line_zones: list[str]) -> tuple[Requirement, ...]:
    found: list[Requirement] = []
    lists_choices = False
    for line, zone in zip(lines, line_zones, strict=True):
        lists_choices = lists_choices and zone in ASKING and line.kind == "bullet" and len(line.text) < LONGEST_CHOICE
        if lists_choices or (found and zone in ASKING and OFFERS_ALTERNATIVE.search(found[-1].text)):
            joint = "; " if lists_choices and not found[-1].text.endswith((":", ".")) else " "
            found[-1] = found[-1].having(text=found[-1].text + joint + line.text)
        elif _is_requirement(line, zone):
            text = without_label(line.text)
            found.append(Requirement(text=text, priority=_priority(text, zone), source=line.quote()))
            lists_choices = bool(CHOICES_FOLLOW.search(text))
    return tuple({requirement.text.lower(): requirement for requirement in found}.values())


def _is_requirement(line: Line, zone: str) -> bool:
    text = line.text
    is_lead_in = text.endswith((":", "?", "!")) and not CHOICES_FOLLOW.search(text)
    if zone in ("heading", "flagged") or is_lead_in or len(text) > LONGEST_REQUIREMENT:
        return False
    if is_table_header(line):
        return False
    if zone in ASKING:
        return len(content_words(text)) > 1 or bool(terms(text))
    if pattern("boilerplate").search(text):
        return False
    if zone in ("other", "employer"):
        return label_of("priorities", text) == "knockout" and bool(pattern("requirement_cues").search(text))
    return bool(pattern("requirement_cues").search(text))


def _priority(text: str, zone: str) -> Priority:
    if zone == "nice":
        return "nice"
    stated = label_of("priorities", text)
    # In "Experience with accounting software, Sage preferred" only the last part is optional.
    if stated == "nice" and re.search(r"\b(?<!not )required\b|[,;(]\s*(?:[\w/'’]+ ){1,2}preferred\W*$", text, re.I):
        return "must"
    return cast(Priority, stated or "must")


def find_key_terms(lines: list[Line], not_skills: str) -> tuple[str, ...]:
    """The words that a brief comes back to, named skills first. `not_skills` is its employer and place."""
    counts: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for line in lines:
        named = {term: name for name in named_things(line.text) for term in terms(name)}
        spelling = content_words(line.text) | spelling | named
        for term in sorted(terms(line.text) - terms(not_skills)):
            counts[term] += 2 if term in named else 1
    return tuple(spelling[term] for term, _ in counts.most_common(MOST_KEY_TERMS))
