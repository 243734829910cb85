"""Find a brief's requirements from its headings and wording, with no model."""

import re
from typing import cast

from vouched.schemas.briefs import Priority, Requirement
from vouched.schemas.documents import Line, Lines
from vouched.tasks.ingest.read.common.headings import is_table_header
from vouched.tasks.text.lists import label_of, pattern
from vouched.tasks.text.sentences import sentences
from vouched.tasks.text.skills import skill_names
from vouched.tasks.text.words import terms
from vouched.tasks.understand.posting.conditions import as_requirement
from vouched.tasks.understand.posting.items import items_of, sought, without_optional_end
from vouched.tasks.understand.posting.wording import cue_in, is_narrative, is_plainly_something_else
from vouched.tasks.understand.posting.zones import ASKING, CHOICES_FOLLOW, without_label

LONGEST_REQUIREMENT = 700
LONGEST_ITEM = 130
OFFERS_ALTERNATIVE = re.compile(r"\bor$", re.IGNORECASE)
IS_ALTERNATIVE = re.compile(r"or\b", re.IGNORECASE)
SUBSTITUTES = re.compile(r"\b(?:may|can|will) (?:be )?(?:substitute|accepted in (?:lieu|place))", re.IGNORECASE)
PARTLY_OPTIONAL = re.compile(r"\b(?<!not )required\b.*\bpreferred|\([^()]+ preferred\W*$", re.IGNORECASE)
SPEAKS_OF_CANDIDATE = re.compile(r"\b(?:you|candidates?|needs? to|must|we (?:need|require|expect|ask))\b", re.I)


def find_requirements(lines: Lines, line_zones: list[str], *, is_english: bool = True) -> tuple[Requirement, ...]:
    """In another language, any line that names a skill is taken for one."""
    asked = _with_gaps_filled(lines, line_zones, list(map(_asked_in, lines, line_zones)))
    for index, line in enumerate(() if is_english else lines):
        if line_zones[index] == "work" and skill_names(line.text) and len(line.text) <= LONGEST_REQUIREMENT:
            asked[index] = asked[index] or [line.text]
    found: list[Requirement] = []
    choices: list[Line] = []  # A lead-in such as "One of these:", and the lines that have followed it.
    for line, zone, texts in zip(lines, line_zones, asked, strict=True):
        choices = [*choices, line] if choices and zone in ASKING and _is_another_choice(line, choices) else []
        is_alternative = found and (OFFERS_ALTERNATIVE.search(found[-1].text) or IS_ALTERNATIVE.match(line.text))
        if choices or (is_alternative and zone in ASKING):
            found[-1] = found[-1].having(text=found[-1].text + ("; " if choices[2:] else " ") + line.text)
        elif found and zone in ASKING and SUBSTITUTES.search(sentences(line.text)[0]):
            found[-1] = found[-1].having(text=f"{found[-1].text} Or: {line.text}")
        else:
            for text in texts:
                choices = [line] if CHOICES_FOLLOW.search(text) else []
                found += [
                    Requirement(text=item, priority=rank, source=line.quote())
                    for item, rank in ranked_items(text, zone)
                ]
    return tuple({item.text.lower(): as_requirement(item.text, item.priority, item.source) for item in found}.values())


def _is_another_choice(line: Line, so_far: list[Line]) -> bool:
    """Choices end with their indent or, in a list that has lost its marks, where a requirement of its own begins."""
    if len(line.text) > LONGEST_ITEM or line.level < so_far[-1].level:
        return False
    is_new = cue_in(line.text) == "plain" or len(line.text.split()) > 8
    return (line.kind == "bullet" and line.level > so_far[0].level) or not is_new


def ranked_items(text: str, zone: str) -> list[tuple[str, Priority]]:
    """In "Accounting software, Sage preferred" only the end is optional."""
    if CHOICES_FOLLOW.search(text) or OFFERS_ALTERNATIVE.search(text):
        return [(text, _priority(text, zone))]
    main, optional = without_optional_end(text)
    is_optional = _priority(main, zone) == "nice"
    items = items_of(main) if len(main) > LONGEST_ITEM else [main]
    ranked: list[tuple[str, Priority]] = [(item, "nice" if is_optional else _priority(item, zone)) for item in items]
    return [*ranked, (optional, "nice")] if optional else ranked


def _priority(text: str, zone: str) -> Priority:
    stated = "nice" if zone == "nice" else label_of("priorities", text)
    stated = "knockout" if stated == "internal" else stated
    is_partly_optional = zone != "nice" and stated == "nice" and PARTLY_OPTIONAL.search(text)
    return "must" if is_partly_optional else cast(Priority, stated or "must")


def _asked_in(line: Line, zone: str) -> list[str]:
    """The sentences of a line that ask something of the candidate."""
    if zone == "flagged" or is_table_header(line):
        return []
    parts = sentences(text := without_label(line.text))
    if zone in ASKING and parts[1:] and SUBSTITUTES.search(parts[-1]):
        return [f"{' '.join(parts[:-1])} Or: {parts[-1]}"]
    if zone in ASKING and len(text) <= LONGEST_ITEM and not any(map(is_narrative, parts[1:])):
        parts = [text]
    return [wanted for part in parts if len(part) <= LONGEST_REQUIREMENT and (wanted := _asked(part, zone, line))]


def _asked(text: str, zone: str, line: Line) -> str | None:
    if zone == "heading" or (text.endswith(":") and not CHOICES_FOLLOW.search(text)):
        return text.rstrip(":") if len(text) > LONGEST_ITEM and cue_in(text) == "plain" else None
    if cue_in(text) == "strong" or label_of("priorities", text) == "internal":
        return text
    if zone in ASKING:
        return None if is_plainly_something_else(text, is_bullet=line.kind == "bullet") else text
    return _asked_in_prose(text, zone)


def _asked_in_prose(text: str, zone: str) -> str | None:
    """Outside a list of requirements, a sentence counts only if its wording asks for something."""
    cue = cue_in(text)
    if text.endswith("?") or label_of("not_asked", text):
        return None
    if zone == "other" or pattern("boilerplate").search(text):
        return text if cue and label_of("priorities", text) == "knockout" else None
    if wanted := sought(text):
        return wanted
    if cue == "plain":
        return text if zone != "employer" or SPEAKS_OF_CANDIDATE.search(text) else None
    if zone == "employer" or len(text) > LONGEST_ITEM or is_narrative(text):
        return None
    return text if label_of("priorities", text) == "knockout" or (cue == "weak" and _is_item(text)) else None


def _is_item(text: str) -> bool:
    """Short, and neither a sentence about the employer nor a duty."""
    return len(text) <= LONGEST_ITEM and not is_narrative(text) and not pattern("duty_verbs").match(text)


def _with_gaps_filled(lines: Lines, line_zones: list[str], asked: list[list[str]]) -> list[list[str]]:
    """A short line between two requirements is a third."""
    filled = list(asked)
    for index, (line, zone) in enumerate(zip(lines, line_zones, strict=True)):
        is_between = index and asked[index - 1] and not asked[index] and any(asked[index + 1 : index + 3])
        if is_between and zone == "work" and _is_item(line.text) and terms(line.text):
            asks_nothing = label_of("not_asked", line.text) or line.text.endswith((":", "?", "!"))
            filled[index] = [] if asks_nothing else [line.text]
    return filled
