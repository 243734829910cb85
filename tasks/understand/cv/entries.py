"""Find the lines of a CV that head a role or a degree."""

import re
from itertools import groupby, takewhile

from vouched.schemas.applicants import WORK_SECTIONS, SectionKind
from vouched.schemas.documents import Line, Lines
from vouched.tasks.ingest.read.common.headings import is_table_header
from vouched.tasks.text.dates import PERIOD, YEAR
from vouched.tasks.text.lists import pattern

LONGEST_LABEL = 24
LONGEST_AFTER_DATES = 9
MOST_LINES = 4


def is_label(line: Line) -> bool:
    """Whether a line could head a role: short, and not a sentence."""
    if line.kind == "heading":
        return True
    if is_table_header(line):
        return False
    # A remark may follow the dates of a role, on the same line.
    period = PERIOD.search(line.text)
    text = line.text[: period.end()] if period and re.match(r"\)? [A-Z]", line.text[period.end() :]) else line.text
    words = text.split()
    is_sentence = line.continues or (text.endswith((".", ":")) and words[-1].islower())
    return line.kind != "bullet" and len(words) <= LONGEST_LABEL and not is_sentence


def find_entries(lines: Lines, indexes: list[int], section: SectionKind | None) -> list[list[int]]:
    """The heading lines of each entry among `indexes`, which are one section's. None is the text above all sections."""
    headings = [index for index in indexes if lines[index].kind == "heading"]
    periods = sum(bool(PERIOD.search(lines[index].text)) and is_label(lines[index]) for index in indexes)
    if section and headings and 2 * len(headings) >= periods:
        return [_marked(lines, index, indexes) for index in headings]
    if section in ("skills", "credentials", "contact"):
        return []
    entries: list[list[int]] = []
    above_dates = None
    for are_labels, grouped in groupby(indexes, lambda index: is_label(lines[index])):
        run = list(grouped)
        if not are_labels:
            entries += [
                [index] for index in run if section in ("experience", "other") and _is_role_in_list(lines[index])
            ]
            continue
        dated = [at for at, index in enumerate(run) if _is_dated(lines[index], section)]
        if dated:
            # A CV keeps to one pattern, so its first entry shows how many lines stand above the dates.
            above_dates = min(dated[0], 2) if above_dates is None else above_dates
            entries += _around_dates(lines, run, dated, above_dates, is_first=not entries and section is None)
        elif section in WORK_SECTIONS and _heads_undated_role(lines, run):
            entries.append(run[-3:])
    return sorted([*entries, *_employers_above(lines, indexes, entries)]) if section == "experience" else entries


def _employers_above(lines: Lines, indexes: list[int], entries: list[list[int]]) -> list[list[int]]:
    """An employer's own line, which a few words about the employer may part from the first role under it."""
    taken = {index for entry in entries for index in entry}
    found = []
    for at, index in enumerate(indexes):
        line = lines[index]
        if index in taken or (at and lines[index - 1].kind != "bullet") or not _is_short_label(line):
            continue
        before_bullets = takewhile(lambda other: lines[other].kind != "bullet", indexes[at : at + MOST_LINES + 1])
        if (line.stands_out or re.search(r",| [|–—-] ", line.text)) and any(other in taken for other in before_bullets):
            found.append([index])
    return found


def _marked(lines: Lines, heading: int, indexes: list[int]) -> list[int]:
    """A heading, with the lines under it that give the employer, the place or the dates."""
    entry = [heading]
    for index in range(heading + 1, min(heading + MOST_LINES, indexes[-1] + 1)):
        line = lines[index]
        is_dated = line.kind != "bullet" and PERIOD.search(line.text) and not line.continues and index <= heading + 2
        if line.kind == "heading" or not (is_dated or line.states or _is_short_label(line)):
            break
        entry.append(index)
    return entry


def _around_dates(lines: Lines, run: list[int], dated: list[int], above_dates: int, is_first: bool) -> list[list[int]]:
    """`is_first` is for a role with no heading above it, where the lines before may be anything."""
    starts = []
    for before, at in zip([-1, *dated], dated, strict=False):
        is_whole = len(PERIOD.sub("", lines[run[at]].text).split()) > 4 and _has_title(lines[run[at]])
        is_under_employer = at > 0 and pattern("organisations").search(lines[run[at - 1]].text)
        starts.append(max(before + 1, at - (0 if is_first and is_whole and not is_under_employer else above_dates)))
    entries = []
    for start, at, end in zip(starts, dated, [*starts[1:], len(run)], strict=True):
        entry = run[start : at + 1]
        for index in run[at + 1 : min(end, start + MOST_LINES)]:
            if not _is_short_label(lines[index]):
                break
            entry.append(index)
        entries.append(entry)
    return entries


def _is_short_label(line: Line) -> bool:
    words = line.text.split()
    is_prose = sum(word.islower() and len(word) > 3 for word in words) > 2
    return (
        is_label(line) and not is_prose and (len(words) <= LONGEST_AFTER_DATES or "|" in line.text or "," in line.text)
    )


def _is_dated(line: Line, section: SectionKind | None) -> bool:
    has_lone_year = section in (*WORK_SECTIONS, "education") and re.search(rf"\b{YEAR}\b", line.text)
    return bool(PERIOD.search(line.text) or (has_lone_year and _is_short_label(line)))


def _has_title(line: Line) -> bool:
    return bool(pattern("job_titles").search(line.text))


def _is_role_in_list(line: Line) -> bool:
    """A remark may follow its dates."""
    period = PERIOD.search(line.text)
    if line.kind != "bullet" or not period:
        return False
    has_remark = re.match(r"\)?\. [A-Z]", line.text[period.end() :])
    opens_with_title = pattern("job_titles").search(" ".join(line.text.split()[:3]))
    return bool(has_remark and opens_with_title) or (_has_title(line) and not line.text.endswith("."))


def _heads_undated_role(lines: Lines, run: list[int]) -> bool:
    leads_to_bullets = run[-1] + 1 < len(lines) and lines[run[-1] + 1].kind == "bullet"
    labels = [lines[index] for index in run[-3:]]
    return all(map(_is_short_label, labels)) and (leads_to_bullets or any(map(_has_title, labels)))
