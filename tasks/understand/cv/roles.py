"""A CV's roles, each with its title, employer, dates and lines, and with what is in doubt about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby

from vouched.schemas.applicants import Applicant, CvLine, Doubt, Role
from vouched.schemas.documents import Lines
from vouched.tasks.text.dates import PERIOD, YEAR, could_be_month_first, months_of, period_ends
from vouched.tasks.understand.cv.role_headings import (
    SELF_EMPLOYED,
    Piece,
    dates_of,
    find_title,
    pieces_of,
    title_and_employer,
)

TIME_OFF = re.compile(r"(?:career|family) break|(?:\w+ )?leave|sabbatical|gap year|elternzeit|congé \w+", re.IGNORECASE)


@dataclass
class _Entry:
    """The lines of one entry of the experience section."""

    start: int
    items: list[CvLine]

    @cached_property
    def heading(self) -> Lines:
        return tuple(item.line for item in self.items if item.part == "entry")

    @cached_property
    def pieces(self) -> list[Piece]:
        return pieces_of(self.heading)

    @cached_property
    def title_position(self) -> int | None:
        return next((piece.position for piece in self.pieces if piece.is_title), None)


@dataclass
class _Banner:
    """An employer on a line of its own, which stands for the roles under it."""

    name: str
    level: int
    """Its rank, if it is marked as a heading."""
    months: range
    roles: int = 0
    names_teams: bool = False
    """Whether its first role has more than a title, as in "Planner, Northern Network"."""


def find_roles(applicant: Applicant) -> list[Role]:
    items = (item for item in applicant.cv if item.section == "experience" and not item.line.is_flagged)
    entries = [_Entry(at, list(run)) for at, run in groupby(items, lambda item: item.entry) if at is not None]
    return list(_roles(entries))


def _roles(entries: list[_Entry]) -> Iterator[Role]:
    has_dates = any(dates_of(entry.heading) for entry in entries)
    banner = None
    for entry, below in zip(entries, [*entries[1:], None], strict=False):
        is_corrected = entry.items[0].corrected is not None
        if not is_corrected and below and _is_banner(entry, below):
            banner = _banner(entry.pieces[0], entry.heading)
        elif is_corrected or not _is_no_role(entry, has_dates):
            role, banner = _role(entry, banner, _usual_position(entry, entries))
            yield _corrected(role, entry.items[0])


def _usual_position(entry: _Entry, entries: list[_Entry]) -> int | None:
    """Where the title stands in the CV's other headings, and above all in those with as many parts as this one."""
    titled = [other for other in entries if other.title_position is not None]
    alike = [other for other in titled if entry.pieces and other.pieces[-1].position == entry.pieces[-1].position]
    positions = [other.title_position for other in alike or titled]
    return max(positions, key=positions.count, default=None)


def _role(entry: _Entry, banner: _Banner | None, usual_position: int | None) -> tuple[Role, _Banner | None]:
    """Also returns the banner that the next role stands under."""
    heading, pieces = entry.heading, entry.pieces
    body = tuple(item.line for item in entry.items if item.part != "entry")
    role = Role(dates=dates_of(heading), heading=heading, body=body, entry=entry.start)
    stated = {line.states: line.text for line in heading}
    if "title" in stated:
        return _with_doubts(role.having(title=stated["title"], organisation=stated.get("organisation"))), None
    if banner and pieces and pieces[0].line == pieces[-1].line and entry.title_position is None:
        usual_position = 0
    if not (title := find_title(pieces, usual_position)):
        return _with_doubts(role.having(organisation=pieces[0].name if pieces else None)), None

    text, employer = title_and_employer(pieces, title)
    role = role.having(title=text, organisation=employer and employer.name)
    is_marked = title.is_title or (employer.is_employer if employer else banner) or title.position == usual_position
    is_first_trade = title is pieces[0] and title.looks_like_a_trade
    doubts: list[Doubt] = [] if is_marked or is_first_trade else ["title"]
    if employer and employer.line < title.line:
        banner = _banner(employer, heading[: title.line])
        role = role.having(dates=dates_of(heading[title.line :]) or role.dates)
    elif banner and (belongs := _belongs(banner, role, title, employer)) is not False:
        text = title.phrase.text if title.phrase.text.startswith(title.text) else title.text
        role = role.having(title=text, organisation=banner.name)
        doubts += ["organisation"] if belongs is None else []
    else:
        doubts += ["organisation"] if employer and employer.phrase.is_town else []
        banner = None
    if banner:
        banner.names_teams |= not banner.roles and sum(piece.line == title.line for piece in pieces) > 1
        banner.roles += 1
    return _with_doubts(role, *doubts), banner


def _belongs(banner: _Banner, role: Role, title: Piece, other: Piece | None) -> bool | None:
    """Whether a role is at the banner's employer, so that its `other` name is a team's. None if that is only likely."""
    first, months = role.heading[0], months_of(role.dates or "", date.max)
    if banner.level and first.kind == "heading":
        return first.level > banner.level or (other is None and None)
    if other is None or other.phrase.is_town or (months and months[0] in banner.months):
        return True
    if other.phrase.follows_at or other.line > title.line:
        return not (other.is_employer or banner.roles) and None
    if other.is_employer:
        return bool(banner.names_teams or not banner.roles) and not other.phrase.is_located and None
    return True if banner.names_teams or not banner.roles else bool(months) and None


def _banner(employer: Piece, lines: Lines) -> _Banner:
    line = lines[employer.line]
    months = months_of(" | ".join(other.text for other in lines), date.max)
    return _Banner(employer.name, line.level if line.kind == "heading" else 0, months)


def _is_banner(entry: _Entry, below: _Entry) -> bool:
    """An entry with no title and no bullets of its own. If it has dates, they take in the role under it."""
    if not entry.pieces or entry.title_position is not None or TIME_OFF.fullmatch(entry.pieces[0].text):
        return False
    if any(item.part == "bullet" or item.line.states for item in entry.items):
        return False
    own, next_role = (months_of(dates_of(one.heading) or "", date.max) for one in (entry, below))
    if not dates_of(entry.heading):
        return bool(dates_of(below.heading)) or below.title_position is not None
    takes_in = bool(next_role) and own.start - 6 <= next_role.start and next_role.stop <= own.stop + 6
    return takes_in and (len(entry.pieces) == 1 or entry.pieces[0].is_employer)


def _is_no_role(entry: _Entry, others_have_dates: bool) -> bool:
    """Time off, or a subheading among dated roles."""
    if entry.title_position is not None or not entry.pieces or any(line.states for line in entry.heading):
        return False
    is_bare = len(entry.pieces) == 1 and not entry.pieces[0].is_employer and not dates_of(entry.heading)
    return bool(TIME_OFF.fullmatch(entry.pieces[0].name)) or (is_bare and others_have_dates)


def _with_doubts(role: Role, *doubts: Doubt) -> Role:
    found: dict[Doubt, bool] = {
        "title": not role.title,
        "organisation": not role.organisation and not SELF_EMPLOYED.search(role.title or ""),
        "dates": _has_doubtful_dates(role),
    }
    return role.having(doubts=tuple(name for name, is_so in found.items() if is_so or name in doubts))


def _has_doubtful_dates(role: Role) -> bool:
    """There are none, they run backwards, or the line has more of them than were understood."""
    if not role.dates:
        return True
    line = next((line.text for line in role.heading if role.dates in line.text), role.dates)
    before, _, after = line.partition(role.dates)
    if not (period := PERIOD.search(role.dates)):
        return bool(re.search(YEAR, before + after) or re.match(r" ?(?:[–—-]|to |until |bis )\s*[a-z\d?]", after))
    start, end = period_ends(period)
    is_backwards = end is not None and (end.year, end.month or 12) < (start.year, start.month or 1)
    return is_backwards or could_be_month_first(role.dates) or bool(PERIOD.search(after.partition("(")[0]))


def _corrected(role: Role, first: CvLine) -> Role:
    if not first.corrected:
        return role
    changes = first.corrected.model_dump(exclude_none=True)
    role = role.having(**changes)
    still_open = {"dates"} if _has_doubtful_dates(role) else set()
    return role.having(doubts=tuple(doubt for doubt in role.doubts if doubt not in changes.keys() - still_open))
