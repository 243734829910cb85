"""Take over the parser's corrections of the name and the roles, as far as the CV's own words bear them out."""

import re
from collections.abc import Iterable

from vouched.schemas.applicants import WORK_SECTIONS, CvLine, RoleFacts
from vouched.schemas.documents import Line
from vouched.tasks.text.dates import PERIOD
from vouched.tasks.text.lists import pattern
from vouched.tasks.understand.cv.contact import TOP
from vouched.tasks.understand.cv.entries import MOST_LINES, is_label, is_short_label
from vouched.tasks.understand.cv.name import TRADES_THAT_ARE_SURNAMES, find_name, has_name_shape
from vouched.tasks.understand.cv.sections import heading_kind


def quoted_name(cv: tuple[CvLine, ...], name: str, shown: Iterable[int]) -> tuple[int, str] | None:
    """Its line and the CV's spelling of it. It must stand at the top, where no referee or manager is named."""
    lines = tuple(item.line for item in cv)
    if (by_code := find_name(lines)) and by_code.is_confirmed:
        return None
    heads = [item.part == "entry" or heading_kind(item.line) not in (None, "contact") for item in cv[:TOP]]
    end = [*heads, True].index(True)
    for index in (index for index in shown if index < end):
        if (text := words_in(lines[index], name)) and has_name_shape(text) and not text.islower():
            titles = pattern("job_titles").findall(text.lower())
            return (index, text) if all(map(TRADES_THAT_ARE_SURNAMES.fullmatch, titles)) else None
    return None


def with_role(cv: tuple[CvLine, ...], cited: list[int], said: RoleFacts) -> tuple[CvLine, ...]:
    """The CV with one role corrected or added. A role is known by the cited line that holds its title."""
    cited = [at for at in cited if cv[at].section in WORK_SECTIONS and cv[at].part != "section"]
    cited = [at for at in cited if cv[at].part == "entry" or _could_head(cv[at].line, said)]
    titled = (at for at in cited if _is_whole_title(cv[at].line, said))
    if (anchor := next(titled, None)) is None:
        return cv if said.title else _without_a_title(cv, cited, said)
    if _completes_the_heading_above(cv, anchor, cited, said):
        cv = _joined_to_the_entry_above(cv, anchor)
    elif cv[anchor].part != "entry":
        cv = _with_new_entry(cv, anchor, cited)
    start = cv[anchor].entry
    assert start is not None
    own = [item.line for item in cv if item.entry == start and item.part == "entry"]
    # An employer may stand above several roles. Another role's title or dates may not be borrowed.
    above = [cv[at].line for at in cited if at < start and not _is_another_roles_line(cv[at].line)]
    facts = RoleFacts(
        title=words_in(cv[anchor].line, said.title),
        organisation=_first_in([*own, *above], said.organisation),
        dates=_whole_dates(own, said.dates),
    )
    return tuple(item.having(corrected=facts) if at == start else item for at, item in enumerate(cv))


def with_earlier_corrections(cv: tuple[CvLine, ...], roles: Iterable[RoleFacts]) -> tuple[CvLine, ...]:
    """For a CV that was written from a corrected one. Each role goes to the first free heading that has its words."""
    items = list(cv)
    # Bullets may have been left out since, so an entry's number is no longer the index of its first line.
    starts = [at for at, item in enumerate(cv) if item.part == "entry" and (at == 0 or cv[at - 1].entry != item.entry)]
    for role in roles:
        for start in (at for at in starts if not items[at].corrected):
            heading = [item.line for item in cv if item.entry == cv[start].entry and item.part == "entry"]
            if all(_first_in(heading, text) for text in (role.title, role.dates) if text):
                items[start] = items[start].having(corrected=role)
                break
    return tuple(items)


def words_in(line: Line, said: str | None) -> str | None:
    """The line's own spelling of these whole words, if it has them."""
    words = r"\s+".join(map(re.escape, (said or "").split()))
    words = re.sub(r"\\-|[–—]", "[-–—]", words)
    found = re.search(rf"(?<!\w){words}(?!\w)", line.text, re.IGNORECASE) if words else None
    return found[0] if found else None


def _first_in(lines: Iterable[Line], said: str | None) -> str | None:
    return next(filter(None, (words_in(line, said) for line in lines)), None)


def _whole_dates(lines: list[Line], said: str | None) -> str | None:
    """They must hold a number, and may not be only one end of a period."""
    dates = _first_in(lines, said)
    periods = [found[0] for line in lines for found in PERIOD.finditer(line.text)]
    is_cut = dates and any(dates in period and dates != period for period in periods)
    return dates if dates and re.search(r"\d", dates) and not is_cut else None


def _is_whole_title(line: Line, said: RoleFacts) -> bool:
    """ "Manager" is not the title in "Assistant Manager", nor in "Manager Trainee"."""
    if not (title := words_in(line, said.title)):
        return False
    rest = line.text.replace(title, "\0", 1)
    for other in filter(None, (words_in(line, said.organisation), words_in(line, said.dates))):
        rest = rest if pattern("job_titles").fullmatch(other) else rest.replace(other, "|", 1)
    return not re.search(r"[^\W\d](?<!\bas)[ -]\0|\0[ -][A-Z][a-z]+\b(?!\.? \d)", rest)


def _could_head(line: Line, said: RoleFacts) -> bool:
    is_only_the_title = line.kind != "bullet" and line.text.rstrip(".") == said.title
    is_short = is_label(line) or is_short_label(line.having(kind="text"))
    return is_short or is_only_the_title or bool(PERIOD.search(line.text))


def _without_a_title(cv: tuple[CvLine, ...], cited: list[int], said: RoleFacts) -> tuple[CvLine, ...]:
    """For a heading that names only the employer and the dates, where code took its place or a team for a title."""
    start = next((cv[at].entry for at in cited if cv[at].part == "entry"), None)
    own = [item.line for item in cv if start is not None and item.entry == start and item.part == "entry"]
    employer = _first_in(own, said.organisation)
    if not employer or any(pattern("job_titles").search(line.text.replace(employer, "")) for line in own):
        return cv
    facts = RoleFacts(title="", organisation=employer, dates=_whole_dates(own, said.dates))
    return tuple(item.having(corrected=facts) if at == start else item for at, item in enumerate(cv))


def _completes_the_heading_above(cv: tuple[CvLine, ...], anchor: int, cited: list[int], said: RoleFacts) -> bool:
    """The lines above have the role's dates and no title, and code took them for an entry of their own."""
    if anchor - 1 not in cited or (above := cv[anchor - 1]).part != "entry":
        return False
    lines = [item.line for item in cv[:anchor] if item.entry == above.entry]
    if any(map(_is_another_roles_line, lines)):
        return False
    is_apart = cv[anchor].part != "entry" or cv[anchor].entry != above.entry
    return is_apart and not _whole_dates([cv[anchor].line], said.dates) and bool(_whole_dates(lines, said.dates))


def _joined_to_the_entry_above(cv: tuple[CvLine, ...], anchor: int) -> tuple[CvLine, ...]:
    own, above = cv[anchor].entry, cv[anchor - 1].entry
    items = [item.having(entry=above) if at >= anchor and item.entry == own else item for at, item in enumerate(cv)]
    items[anchor] = items[anchor].having(part="entry")
    return tuple(items)


def _is_another_roles_line(line: Line) -> bool:
    return bool(PERIOD.search(line.text) and pattern("job_titles").search(line.text))


def _with_new_entry(cv: tuple[CvLine, ...], anchor: int, cited: list[int]) -> tuple[CvLine, ...]:
    """The cited lines around the title head it, and it runs to the next entry or section."""
    free = {at for at in cited if cv[at].part != "entry" and abs(at - anchor) < MOST_LINES}
    start, last = anchor, anchor
    while start - 1 in free:
        start -= 1
    while last + 1 in free:
        last += 1
    end = next((at for at in range(last + 1, len(cv)) if cv[at].part in ("entry", "section")), len(cv))
    heading = (item.having(part="entry", entry=start) for item in cv[start : last + 1])
    return (*cv[:start], *heading, *(item.having(entry=start) for item in cv[last + 1 : end]), *cv[end:])
