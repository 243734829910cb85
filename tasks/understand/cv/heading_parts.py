"""Take the heading of a role or a degree apart into its own words: name, employer, place, dates and the rest.

No word is added or lost. A heading that cannot be taken apart cleanly gives None.
"""

import re
from dataclasses import dataclass

from vouched.schemas.applicants import Role
from vouched.schemas.sheets import Span
from vouched.tasks.text.dates import PERIOD, POINT, YEAR
from vouched.tasks.text.lists import pattern
from vouched.tasks.text.spans import Spans, between, text_of
from vouched.tasks.understand.cv.locations import is_place, split_off_place
from vouched.tasks.understand.cv.role_headings import DURATION, WHEN, WORKPLACE

DATES = rf"(?:{PERIOD.pattern}|{WHEN.pattern})"
TAKEN = "\0"
"""Stands for each character of a part that has been taken out of a heading."""
BREAK_BEFORE = r"(?:^|[|·•,\0]\s*|\0: |(?<=[a-z]{4})\. |\s[–—@-]\s+|\sat\s+)"
BREAK_AFTER = r"(?=\.?$|\. [\0|]|\s*[|·•,(\0]|\s+[–—@-]\s|\s+at\s)"
AWARDED = r"(?:(?:expected|anticipated|graduat\w+|class of):? )+"
AFTER_DATES = r"[,;] (?-i:[a-z])[^()|\0]{1,40}"
DATES_REMARK = rf"(?: \([^()|\0]{{1,30}}\)|{AFTER_DATES}$)?"
WHOLE_DATES = re.compile(
    rf"{BREAK_BEFORE}(?P<dates>(?:{AWARDED})?{DATES}{DATES_REMARK})(?=$|\s*[|·•\0]|: )", re.IGNORECASE
)
BRACKETED_DATES = re.compile(rf"\((?P<dates>{DATES}(?:{AFTER_DATES})?)\)", re.IGNORECASE)
PERIOD_AFTER_A_NAME = re.compile(rf"\b(?!{AWARDED})(?-i:[A-Z])[\w.]* (?P<dates>{PERIOD.pattern})(?=$| \|)", re.I)
PIECE = re.compile(r"[^|·•\0\s,:.–—-](?:[^|·•\0]*[^|·•\0\s,–—-])?")
FULL_STOP = re.compile(r"(?<=[a-z]{4})\.(?=$| [\0|])")
SMALL_TOWN = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+, [A-Z]{2}")
JOINT = r"(?:,| [–—-]) "
PHRASE_BEFORE = re.compile(rf"(?:^|[|·•] )({PIECE.pattern}){JOINT}$")
PHRASE_AFTER = re.compile(rf"{JOINT}({PIECE.pattern})")
REMARK = re.compile(r" \(([^()|\0]+)\)")
JOINING_WORD = re.compile(r"(?<=[\0,]) (?:at|@|with|for) (?=\0)")
WORDS_BEFORE = re.compile(r"(?<![\w'’-])(?<!\0 )(?:[^\W\d][\w'’-]* )+$")
WORDS_AFTER = re.compile(r"(?: [^\W\d][\w'’-]*\b)+(?! \0)")
AT_BEFORE_A_PART = re.compile(r"(?<=\0),? (?:at|@) (?=\0)")


@dataclass(frozen=True)
class Heading:
    """The parts of an entry's heading. `name` is a role's title, or what any other heading begins with."""

    name: Spans
    employer: Spans = ()
    others: tuple[Spans, ...] = ()
    place: str = ""
    dates: str = ""
    is_under_an_employer: bool = False
    """Its employer stands above it, once for several roles."""


def as_role(spans: Spans, role: Role | None) -> Heading | None:
    if not role or not role.title or "title" in role.doubts:
        return None
    text, dates = _without_dates(text_of(spans))
    is_own = bool(role.organisation and role.organisation in text)
    places = []
    for words in (role.title, role.organisation) if is_own else (role.title,):
        whole = rf"{BREAK_BEFORE}({re.escape(words or '')}(?: (?:since|from) {POINT})?)"
        # Only a space may part an employer from its town.
        candidates = (it for it in re.finditer(whole, text) if is_place(text[it.end() :].partition(" | ")[0].strip()))
        if not (found := re.search(whole + BREAK_AFTER, text, re.IGNORECASE) or next(candidates, None)):
            return None
        places.append(found.span(1))
        text = _taken(text, *found.span(1))
    parts = []
    for start, end in places:
        start, end = _with_its_phrase(text, start, end)
        parts.append(between(spans, start, end))
        text = _taken(text, start, end)
    text = AT_BEFORE_A_PART.sub(lambda found: TAKEN * len(found[0]), text)
    is_whole = all(text_of(part).count("(") == text_of(part).count(")") for part in parts)
    # With two sets of dates, such as the employer's and the role's, moving either could misdate the role.
    is_dated_once = (role.dates or "") in dates and not re.search(YEAR, text)
    if (pieces := _pieces(spans, text)) is None or not is_whole or not is_dated_once:
        return None
    others, place = _without_place(pieces)
    is_shared = bool(role.organisation) and not is_own
    return Heading(parts[0], parts[1] if is_own else (), others, place, dates, is_shared)


def by_its_facts(spans: Spans, role: Role) -> Heading | None:
    """Looser than `as_role`, for a role that a model has read too: whatever stands between its title, its employer
    and its dates parts them. Each keeps the words that only a space parts from it."""
    text, places = text_of(spans), []
    if role.doubts or not role.title or not role.dates:
        return None
    for words in filter(None, (role.dates, role.title, role.organisation)):
        if not (found := re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text)):
            return None
        places.append(found.span())
        text = _taken(text, *found.span())
    text, parts = JOINING_WORD.sub(lambda found: TAKEN * len(found[0]), text), []
    for start, end in places:
        before, after = WORDS_BEFORE.search(text, 0, start), WORDS_AFTER.match(text, end)
        start, end = before.start() if before else start, after.end() if after else end
        parts.append(between(spans, start, end))
        text = _taken(text, start, end)
    if re.search(YEAR, text):
        return None
    rest = [between(spans, *piece.span()) for piece in PIECE.finditer(re.sub(r"[();]|\.$", TAKEN, text))]
    others, place = _without_place(rest)
    return Heading(parts[1], parts[2] if parts[2:] else (), others, place, text_of(parts[0]))


def _with_its_phrase(text: str, start: int, end: int) -> tuple[int, int]:
    """A title or an employer keeps what a comma, a dash or a bracket joins to it, unless that is a place."""
    if before := PHRASE_BEFORE.search(text[:start]):
        start = start if _is_where(before[1]) else before.start(1)
    if remark := REMARK.match(text, end):
        end = end if _is_where(remark[1]) else remark.end()
    if (after := PHRASE_AFTER.match(text, end)) and not _is_where(after[1]):
        end = after.start(1) + len(_apart_from_its_place((Span(text=after[1]),))[0][0].text)
    return start, end


def _is_where(text: str) -> bool:
    """Also a town too small to be known, if its state follows. Two letters alone may mean anything."""
    is_in_a_state = SMALL_TOWN.fullmatch(text) and is_place(text[-2:]) and not pattern("organisations").search(text)
    return bool((is_place(text) and len(text) > 2) or is_in_a_state or re.fullmatch(WORKPLACE, text, re.IGNORECASE))


def as_any_entry(spans: Spans) -> Heading | None:
    """Its parts keep their order, but for the place and the dates."""
    text, dates = _without_dates(text_of(spans))
    if re.search(YEAR, text) or not (pieces := _pieces(spans, text)):
        return None
    others, place = _without_place(pieces[1:])
    if place:
        return Heading(pieces[0], others=others, place=place, dates=dates)
    name, place = _apart_from_its_place(pieces[0])
    return Heading(name, others=others, place=place, dates=dates)


def _without_dates(text: str) -> tuple[str, str]:
    """Also without a duration such as "(3 years 2 months)", which the dates say already."""
    text = text.replace(" / ", " | ") if text.count(" / ") > 1 and " | " not in text else text
    text = text.replace(" // ", " |  ").replace(" :: ", " |  ")  # Each character keeps its position.
    bare = re.sub(
        rf"(?:(?<=\| )|(?=\()){DURATION.pattern}(?=$| \|)", lambda found: TAKEN * len(found[0]), text, flags=re.I
    )
    for form in (BRACKETED_DATES, WHOLE_DATES, PERIOD_AFTER_A_NAME):
        if found := form.search(bare):
            return _taken(bare, *found.span(0 if form is BRACKETED_DATES else "dates")), found["dates"]
    return text, ""


def _taken(text: str, start: int, end: int) -> str:
    return text[:start] + TAKEN * (end - start) + text[end:]


def _pieces(spans: Spans, text: str) -> list[Spans] | None:
    """What is left of a heading. None if taking it apart has split a bracket."""
    found = list(PIECE.finditer(FULL_STOP.sub(" ", text)))
    if any(piece[0].count("(") != piece[0].count(")") for piece in found):
        return None
    return [between(spans, *piece.span()) for piece in found]


def _without_place(pieces: list[Spans]) -> tuple[tuple[Spans, ...], str]:
    for at, piece in enumerate(pieces):
        text = re.sub(r"^\((.*)\)$", r"\1", text_of(piece))
        if not any(span.url for span in piece) and _is_where(text):
            return (*pieces[:at], *pieces[at + 1 :]), text
    for at, (name, place) in enumerate(map(_apart_from_its_place, pieces)):
        if place:
            return (*pieces[:at], name, *pieces[at + 1 :]), place
    return tuple(pieces), ""


def _apart_from_its_place(piece: Spans) -> tuple[Spans, str]:
    """Only a town with its region is cut off, since "University of California, Berkeley" is all one name."""
    text = text_of(piece)
    name, _, place = text.rpartition(" – ")
    if not (name and is_place(place)):
        name, place = split_off_place(text)
    is_clear = name and "," in place and text in (f"{name}, {place}", f"{name} – {place}")
    return (between(piece, 0, len(name)), place) if is_clear and not piece[-1].url else (piece, "")
