"""Undo what a CV's layout did to its lines, so that the rules can read them."""

import re
from itertools import pairwise

from vouched.schemas.documents import Line, Lines
from vouched.tasks.text.cleaning import unaccented
from vouched.tasks.text.dates import CALENDAR_DATE, PERIOD
from vouched.tasks.text.lists import pattern
from vouched.tasks.understand.cv.contact import TOP
from vouched.tasks.understand.cv.entries import LONGEST_LABEL, is_label, is_short_label
from vouched.tasks.understand.cv.locations import is_place
from vouched.tasks.understand.cv.name import find_name, has_name_shape, names_a_job, words_of_addresses, words_spelled
from vouched.tasks.understand.cv.role_headings import is_detail, phrases_of, pieces_of
from vouched.tasks.understand.cv.sections import heading_kind

NAME_LABEL = re.compile(
    r"(?:(?:full |vor- und nach)?name|nom(?: complet)?|nombre(?: completo| y apellidos)?) ?[:|] ?", re.I
)
NAME_PART_LABEL = re.compile(r"(?:(?:first |last |family |sur|vor|nach)name|prénom|apellidos?) ?[:|] ?", re.I)


def tidied(lines: Lines) -> Lines:
    lines = _headings_rejoined(_letters_closed_up(_margin_headings_apart(lines)))
    return _name_first(_false_bullets_as_text(_name_in_one_line(lines)))


def _margin_headings_apart(lines: Lines) -> Lines:
    """A heading in a table's left column, or in the margin, comes as the first cell of a row."""
    apart: list[Line] = []
    for line in lines:
        first, _, rest = line.text.partition(" | ")
        kind = heading_kind(line.having(text=first)) if line.kind == "row" else None
        if kind and (kind not in ("skills", "other") or "skills" in first.lower()):
            apart += [line.having(text=first, kind="text", links=(), stands_out=True), line.having(text=rest, style="")]
        else:
            apart.append(line)
    return tuple(apart)


def _letters_closed_up(lines: Lines) -> Lines:
    """For "S K I L L S" and "E DUCATION", where the spaces do not show which of them part words."""
    addresses = words_of_addresses(lines)

    def closed_up(index: int, line: Line) -> Line:
        words = line.text.split()
        singles = sum(len(word) == 1 and word.isalpha() for word in words)
        if 2 * singles < len(words) or len(words) < 2 or len(line.text) > 80 or line.kind == "bullet":
            return line
        letters = "".join(words)
        cuts = [(letters[:at], letters[at:]) for at in range(2, len(letters) - 1)]
        for text in (letters, re.sub(r"\b(\w) (?=\w\w)", r"\1", line.text), *map(" ".join, cuts)):
            if heading_kind(line.having(text=text)):
                return line.having(text=text)
        spelled = set(re.findall("[a-z]{3,}", addresses)) if index < TOP and singles > 3 else set()
        names = (cut for cut in cuts if spelled & {unaccented(part).lower() for part in cut})
        return line.having(text=" ".join(next(names, words)))

    return tuple(closed_up(index, line) for index, line in enumerate(lines))


def _headings_rejoined(lines: Lines) -> Lines:
    """A full stop within a date, a place or a role's heading ends no sentence: "Baker, nights. May 2020 to 2024"."""
    joined: list[Line] = []
    for line in lines:
        if line.continues and joined and not joined[-1].continues and len(joined[-1].text.split()) <= LONGEST_LABEL:
            before = joined[-1]
            whole = before.having(text=f"{before.text} {line.text}", links=before.links + line.links)
            dates = (found for form in (PERIOD, CALENDAR_DATE) for found in form.finditer(whole.text))
            is_in_date = any(found.start() < len(before.text) < found.end() for found in dates)
            is_abbreviated = PERIOD.search(before.text) and re.search(r"\b[A-Z][\w.]{0,4}\.$", before.text)
            is_heading = (PERIOD.match(line.text) and is_detail(line)) or (is_abbreviated and is_short_label(whole))
            if is_in_date or is_heading or is_place(whole.text):
                joined[-1] = whole
                continue
        joined.append(line)
    return tuple(joined)


def _name_in_one_line(lines: Lines) -> Lines:
    """A form's "Name:" says which line it is. A first and a last name may also have a line each."""
    own = next((at for at, line in enumerate(lines) if heading_kind(line) not in (None, "contact", "summary")), TOP)
    labels = {
        at: found
        for at, line in enumerate(lines[: min(own, TOP)])
        if (found := NAME_LABEL.match(line.text) or NAME_PART_LABEL.match(line.text)) and line.text[found.end() :]
    }
    if labels:
        at = min(labels)
        is_split = at + 1 in labels and any(labels[key].re is NAME_PART_LABEL for key in (at, at + 1))
        text = " ".join(lines[key].text[labels[key].end() :] for key in range(at, at + 1 + is_split))
        kind = "heading" if lines[at].kind == "heading" else "text"
        return (*lines[:at], lines[at].having(text=text, kind=kind, states="name"), *lines[at + 1 + is_split :])
    for at, (first, last) in enumerate(pairwise(lines[:4])):
        whole = first.having(text=f"{first.text} {last.text}")
        are_alike = (first.kind, first.style, first.text.isupper()) == (last.kind, last.style, last.text.isupper())
        if are_alike and whole.text.count(" ") == 1 and has_name_shape(whole.text) and not heading_kind(last):
            is_plain = at == 0 and not (is_place(last.text) or names_a_job(whole.text, lines) or heading_kind(first))
            if words_spelled(whole.text, words_of_addresses(lines)) > 1 or (is_plain and find_name((first,))):
                return (*lines[:at], whole, *lines[at + 2 :])
    return lines


def _false_bullets_as_text(lines: Lines) -> Lines:
    """An icon before a role's dates or place reads as a bullet, and some CVs bullet the title under the dates."""
    result = list(lines)
    for index, line in enumerate(lines[1:], 1):
        above = result[index - 1]
        if line.kind != "bullet" or above.kind == "bullet" or not is_label(above):
            continue
        plain = line.having(kind="text", level=0)
        around = [above, *lines[index : index + 2]]
        is_dated_detail = is_detail(plain) and any(PERIOD.search(other.text) for other in around)
        if (
            (is_dated_detail and not heading_kind(above))
            or _is_title_under_dates(plain, result[max(0, index - 2) : index])
            or (lines[index - 1].kind == "bullet" and _is_employer_under_title(plain, above))
        ):
            result[index] = plain
    return tuple(result)


def _is_title_under_dates(line: Line, above: list[Line]) -> bool:
    """The dates stand alone, with no title above them."""
    *before, dates = above
    is_bare = all(heading_kind(other) or not is_short_label(other) for other in before)
    if not (is_bare and PERIOD.search(dates.text) and is_detail(dates) and is_short_label(line)):
        return False
    phrases = phrases_of(line.text)
    return bool(phrases[1:] or "," in line.text or pattern("job_titles").search(line.text))


def _is_employer_under_title(line: Line, above: Line) -> bool:
    is_title_alone = [piece.is_title for piece in pieces_of((above,))] == [True]
    return is_title_alone and has_name_shape(line.text) and not line.text.endswith(".")


def _name_first(lines: Lines) -> Lines:
    """A sidebar may come before the column that the name heads. The address must then spell the whole name."""
    if find_name(lines) or not lines or not any(map(heading_kind, lines[:2])):
        return lines
    addresses = words_of_addresses(lines)
    for at, line in enumerate(lines):
        name = find_name((line.having(states="name"),)) if line.kind != "bullet" and is_short_label(line) else None
        if name and has_name_shape(name.text) and words_spelled(name.text, addresses) > 1:
            has_tagline = at + 2 < len(lines) and heading_kind(lines[at + 2]) and not heading_kind(lines[at + 1])
            end = at + 2 if has_tagline else at + 1
            return (*lines[at:end], *lines[:at], *lines[end:])
    return lines
