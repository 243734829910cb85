"""Set the headings of a CV's roles and degrees alike on the page, however the original arranged each.

A heading that cannot be taken apart cleanly stays as it is.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from vouched.schemas.applicants import Applicant
from vouched.schemas.sheets import Row, RowKind, Span
from vouched.tasks.text.spans import DOT, Spans, joined, merged, text_of
from vouched.tasks.understand.cv.heading_parts import Heading, as_any_entry, as_role
from vouched.tasks.understand.cv.roles import find_roles

LONGEST_LINE = 92
"""In characters, with the dates. Every style has room for this much, also in Word's fonts."""


def with_headings_alike(rows: list[Row], person: Applicant) -> list[list[Row]]:
    """For each of the CV's lines, the rows that stand for it. A heading's rows all go to its first line."""
    result = [[row] for row in rows]
    roles = {role.entry: role for role in find_roles(person)}
    for kind in dict.fromkeys(item.section for item in person.cv):
        headings: dict[tuple[int, ...], Heading] = {}
        for lines in _heading_lines(person, kind):
            is_plain = all(rows[at].kind in ("entry", "detail") for at in lines)
            spans = joined((rows[at].spans for at in lines), " | ")
            if is_plain and (heading := as_role(spans, roles.get(lines[0])) or as_any_entry(spans)):
                headings[lines] = heading
        if any(heading.is_under_an_employer for heading in headings.values()):
            arrange = _employer_first
        else:
            arrange = _in_one_line if all(map(_fits_one_line, headings.values())) else _in_two_lines
        for lines, heading in headings.items():
            for at in lines:
                result[at] = arrange(heading) if at == lines[0] else []
    return result


def _heading_lines(person: Applicant, section: str) -> Iterator[tuple[int, ...]]:
    for (kind, part, _), run in groupby(enumerate(person.cv), lambda it: (it[1].section, it[1].part, it[1].entry)):
        if kind == section and part == "entry":
            yield tuple(at for at, _ in run)


def _fits_one_line(heading: Heading) -> bool:
    return len(_in_one_line(heading)[0].text) <= LONGEST_LINE


def _in_one_line(heading: Heading) -> list[Row]:
    rest = joined([*heading.others, (Span(text=heading.place),) if heading.place else ()])
    soft = (span.having(is_soft=True) for span in ((Span(text=DOT), *rest) if rest else ()))
    spans = merged((*joined([heading.name, heading.employer], ", "), *soft))
    return [Row(kind="entry", spans=spans, aside=heading.dates)]


def _in_two_lines(heading: Heading) -> list[Row]:
    below = _flowed("detail", [heading.employer, *heading.others], heading.place)
    return [Row(kind="entry", spans=heading.name, aside=heading.dates), *below]


def _employer_first(heading: Heading) -> list[Row]:
    """For a CV in which several roles share an employer, which is then named once."""
    title = Row(kind="role", spans=heading.name, aside=heading.dates)
    if heading.is_under_an_employer:
        return [title, *_flowed("detail", list(heading.others), heading.place)]
    if heading.employer:
        employer = Row(kind="entry", spans=heading.employer, aside=heading.place)
        return [employer, title, *_flowed("detail", list(heading.others), "")]
    if heading.dates:
        return _in_two_lines(heading)
    return _in_two_lines(replace(heading, dates=heading.place, place=""))


def _flowed(kind: RowKind, parts: list[Spans], place: str) -> list[Row]:
    """As few lines as hold the parts, with the place at the right of the first."""
    rows: list[Row] = []
    for part in filter(None, parts):
        if rows and len(rows[-1].text) + len(text_of(part)) < LONGEST_LINE:
            rows[-1] = rows[-1].having(spans=joined([rows[-1].spans, part]))
        else:
            rows.append(Row(kind=kind, spans=part, aside="" if rows else place))
    return rows or ([Row(kind=kind, spans=(), aside=place)] if place else [])
