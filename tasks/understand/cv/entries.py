"""Find the lines of a CV that head a role or a degree."""

import re
from itertools import groupby, takewhile

from vouched.schemas.applicants import WORK_SECTIONS, SectionKind
from vouched.schemas.documents import Line, Lines
from vouched.tasks.ingest.read.common.headings import is_table_header
from vouched.tasks.text.dates import PERIOD, YEAR
from vouched.tasks.text.lists import pattern
from vouched.tasks.understand.cv.role_headings import is_detail, phrases_of
from vouched.tasks.understand.cv.sections import heading_kind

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
    is_worded = words[-1].islower() or sum(word.islower() for word in words) > max(4, len(words) / 2)
    is_sentence = line.continues or (text.endswith((".", ":")) and is_worded)
    return line.kind != "bullet" and len(words) <= LONGEST_LABEL and not is_sentence


def find_entries(lines: Lines, indexes: list[int], section: SectionKind | None) -> list[list[int]]:
    """The heading lines of each entry among `indexes`, which are one section's. None is the text above all sections."""
    headings = [index for index in indexes if lines[index].kind == "heading"]
    periods = sum(bool(PERIOD.search(lines[index].text)) and is_label(lines[index]) for index in indexes)
    if section and headings and 2 * len(headings) >= periods:
        return _under_headings(lines, indexes, headings, section)
    return [] if section in ("skills", "credentials", "contact") else _by_dates(lines, indexes, section)


def _under_headings(lines: Lines, indexes: list[int], headings: list[int], section: SectionKind) -> list[list[int]]:
    """Where a heading names only the employer, the roles under it are found by their dates."""
    entries = []
    dated_above = [at for at in headings if at - 1 in indexes and _is_only_dates(lines[at - 1])]
    starts = [at - (at in dated_above and headings[0] in dated_above) for at in headings]
    for start, heading, end in zip(starts, headings, [*starts[1:], indexes[-1] + 1], strict=True):
        entries.append([*range(start, heading), *_marked(lines, heading, end)])
        if section == "experience":
            below = _by_dates(lines, list(range(entries[-1][-1] + 1, end)), section)
            entries += [entry for entry in below if _is_dated_role([lines[index] for index in entry])]
    return entries


def _is_only_dates(line: Line) -> bool:
    return line.kind in ("text", "row") and bool(PERIOD.search(line.text)) and is_detail(line)


def _is_dated_role(heading: list[Line]) -> bool:
    is_dated = any(PERIOD.search(line.text) and line.kind != "bullet" for line in heading)
    return is_dated and any(_has_title(line) or line.stands_out or _is_named(line) for line in heading)


def _by_dates(lines: Lines, indexes: list[int], section: SectionKind | None) -> list[list[int]]:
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
            above_dates = _lines_above(lines, run[: dated[0] + 1]) if above_dates is None else above_dates
            entries += _around_dates(lines, run, dated, above_dates, is_first=not entries and section is None)
        elif section in WORK_SECTIONS and _heads_undated_role(lines, run):
            entries.append(run[-3:])
    return sorted([*entries, *_employers_above(lines, indexes, entries)]) if section == "experience" else entries


def _lines_above(lines: Lines, first_entry: list[int]) -> int:
    """Without places, unless one comes first: an employer may be named like a town."""
    return min(sum(index == first_entry[0] or not is_detail(lines[index]) for index in first_entry[:-1]), 2)


def _employers_above(lines: Lines, indexes: list[int], entries: list[list[int]]) -> list[list[int]]:
    """An employer's own line, which its total years or a few words about it may part from the first role under it."""
    taken = {index for entry in entries for index in entry}
    found = []
    for at, index in enumerate(indexes):
        line = lines[index]
        follows_its_role = at > 0 and index - 1 in taken and not line.stands_out
        if index in taken or follows_its_role or not is_short_label(line) or is_detail(line) or heading_kind(line):
            continue
        ahead = takewhile(lambda other: lines[other].kind != "bullet", indexes[at + 1 : at + MOST_LINES + 1])
        between = list(takewhile(lambda other: other not in taken, ahead))
        opens = at == 0 or lines[index - 1].kind == "bullet" or all(is_detail(lines[other]) for other in between)
        if opens and index + len(between) + 1 in taken and _is_named(line) and not _has_title(line):
            found.append([index, *takewhile(lambda other: is_detail(lines[other]), between)])
            taken.update(range(index, index + len(between) + 1))
    return found


def _marked(lines: Lines, heading: int, end: int) -> list[int]:
    """A heading, with the lines under it that give the employer, the place or the dates."""
    entry = [heading]
    for index in range(heading + 1, min(heading + MOST_LINES + 1, end)):
        line = lines[index]
        is_dated = line.kind != "bullet" and PERIOD.search(line.text) and not line.continues and index <= heading + 2
        so_far = [lines[other] for other in entry]
        is_whole = any(map(_has_title, so_far[1:])) and any(PERIOD.search(other.text) for other in so_far[1:])
        if line.kind == "heading" or not (is_dated or line.states or is_short_label(line)):
            break
        if (is_whole or index == heading + MOST_LINES) and not is_detail(line) and not line.states:
            break
        entry.append(index)
    return entry


def _around_dates(lines: Lines, run: list[int], dated: list[int], above_dates: int, is_first: bool) -> list[list[int]]:
    """`is_first` is for a role with no heading above it, where the lines before may be anything."""
    starts = []
    for before, at in zip([-1, *dated], dated, strict=False):
        is_whole = len(PERIOD.sub("", lines[run[at]].text).split()) > 4 and _has_title(lines[run[at]])
        is_under_employer = at > 0 and pattern("organisations").search(lines[run[at - 1]].text)
        above = [lines[index] for index in run[before + 1 : at]]
        wanted = 0 if is_first and is_whole and not is_under_employer else above_dates
        starts.append(at - _heading_lines(above, lines[run[at]], wanted, opens_run=before < 0 and not is_first))
    entries = []
    for start, at, end in zip(starts, dated, [*starts[1:], len(run)], strict=True):
        entry = run[start : at + 1]
        for index in run[at + 1 : min(end, max(start + MOST_LINES, at + 2))]:
            line = lines[index]
            is_next_role = above_dates == 2 and line.stands_out
            is_remark = any(_has_title(lines[other]) for other in entry) and not _is_named(line)
            if not is_short_label(line) or ((is_next_role or is_remark) and not is_detail(line)):
                break
            entry.append(index)
        entries.append(entry)
    return entries


def _heading_lines(above: list[Line], dated: Line, wanted: int, opens_run: bool) -> int:
    """How many of the lines above the dates head the same role. A place between them is not counted as one wanted."""
    has_title = _has_title(dated)
    if opens_run and above and is_detail(dated) and _has_title(above[-1]):
        wanted = max(wanted, 1)
    count = taken = 0
    for at, line in enumerate(reversed(above), 1):
        if taken == wanted or at > MOST_LINES:
            break
        # An employer may be named like a town. The place of the role before stands straight under its dates.
        is_employer = bool(phrases_of(line.text)) and (opens_run or (has_title and at < len(above)))
        if is_detail(line) and not is_employer:
            if taken and has_title and not opens_run:  # It ends the role before.
                break
            continue
        is_needed = not taken and is_detail(dated)
        if heading_kind(line) or not (is_needed or _is_named(line) or (_has_title(line) and not has_title)):
            break
        count, taken, has_title = at, taken + 1, has_title or _has_title(line)
    return count


def _is_named(line: Line) -> bool:
    """Whether a line begins with a name, and not with a remark such as "Ran the night shift"."""
    phrases = phrases_of(line.text)
    words = re.findall(r"[^\W\d]{4,}", re.split(r"[,(]", phrases[0].text)[0]) if phrases else []
    return bool(phrases) and (line.stands_out or 2 * sum(word.islower() for word in words) < max(1, len(words)))


def is_short_label(line: Line) -> bool:
    words = line.text.split()
    is_prose = sum(word.islower() and len(word) > 3 for word in words) > 2
    return (
        is_label(line) and not is_prose and (len(words) <= LONGEST_AFTER_DATES or "|" in line.text or "," in line.text)
    )


def _is_dated(line: Line, section: SectionKind | None) -> bool:
    has_lone_year = section in (*WORK_SECTIONS, "education") and re.search(rf"\b{YEAR}\b", line.text)
    return bool(PERIOD.search(line.text) or (has_lone_year and is_short_label(line)))


def _has_title(line: Line) -> bool:
    return bool(pattern("job_titles").search(line.text))


def _is_role_in_list(line: Line) -> bool:
    """A remark may follow its dates."""
    period = PERIOD.search(line.text)
    if line.kind != "bullet" or not period or re.match(r",? [a-z]+ [a-z]", line.text[period.end() :]):
        return False  # Dates that run on into a sentence say when something was done.
    has_remark = re.match(r"\)?\. [A-Z]", line.text[period.end() :])
    opens_with_title = pattern("job_titles").search(" ".join(line.text.split()[:3]))
    return bool(has_remark and opens_with_title) or (_has_title(line) and not line.text.endswith("."))


def _heads_undated_role(lines: Lines, run: list[int]) -> bool:
    leads_to_bullets = run[-1] + 1 < len(lines) and lines[run[-1] + 1].kind == "bullet"
    labels = [lines[index] for index in run[-3:]]
    is_subheading = len(run) == 1 and heading_kind(labels[0])
    return not is_subheading and all(map(is_short_label, labels)) and (leads_to_bullets or any(map(_has_title, labels)))
