"""An applicant as matching sees them, worked out once for all of their pairs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from vouched.schemas.applicants import Applicant, Role, SectionKind, cv_index
from vouched.schemas.documents import Line, Quote
from vouched.tasks.language.dates import months_of
from vouched.tasks.language.lists import label_of
from vouched.tasks.language.standing import split_by_reservation
from vouched.tasks.language.words import terms
from vouched.tasks.structure.roles import find_roles

MAIN_TERMS = 15


@dataclass(frozen=True)
class Evidence:
    line: Line
    terms: frozenset[str]
    section: SectionKind
    is_qualified: bool
    """The line says that something is expired, in progress or was not done, so it proves nothing."""
    degree: int


@dataclass(frozen=True)
class Stint:
    heading: tuple[Quote, ...]
    terms: frozenset[str]
    months: range


@dataclass(frozen=True)
class Profile:
    evidence: tuple[Evidence, ...]
    roles: tuple[Stint, ...]
    terms: frozenset[str]
    """From all lines that are not qualified."""
    title_terms: frozenset[str]
    main_terms: frozenset[str]
    """What the CV speaks of most: its field."""


def build_profile(applicant: Applicant, today: date) -> Profile:
    lines = {line_id: line for line_id, line in applicant.evidence.items() if applicant.part(line_id) != "section"}
    evidence = [(line_id, item) for line_id, line in lines.items() for item in _evidence(applicant, line_id, line)]
    proof = {line_id: item for line_id, item in evidence if not item.is_qualified}
    roles = find_roles(applicant)
    titles = frozenset(term for role in roles for term in terms(role.title or ""))
    prose = (
        item
        for line_id, item in proof.items()
        if applicant.part(line_id) != "entry" and cv_index(line_id) < len(applicant.cv)
    )
    counts = Counter(term for item in prose for term in sorted(item.terms))
    counts.update(term for role in roles for term in sorted(terms(role.title or "")))
    return Profile(
        evidence=tuple(item for _, item in evidence),
        roles=tuple(_stint(role, today) for role in roles),
        terms=frozenset(term for item in proof.values() for term in item.terms),
        title_terms=titles,
        main_terms=frozenset(term for term, _ in counts.most_common(MAIN_TERMS)),
    )


def _stint(role: Role, today: date) -> Stint:
    held = (split_by_reservation(line.text)[0] for line in (*role.heading, *role.body))
    return Stint(
        heading=tuple(line.quote() for line in role.heading),
        terms=frozenset(term for text in held for term in terms(text)),
        months=months_of(role.dates or "", today),
    )


def _evidence(applicant: Applicant, line_id: str, line: Line) -> Iterator[Evidence]:
    """A line of which only a part is qualified is two pieces of evidence."""
    section = applicant.section(line_id)
    held, reserved = split_by_reservation(line.text)
    # "Expected 2027" on a degree's second line qualifies its first.
    if section == "education" and applicant.part(line_id) == "entry":
        entry = (applicant.cv[cv_index(other)].line.text for other in applicant.whole_entry(line_id))
        if any(label_of("qualifiers", text) for text in entry):
            held, reserved = "", line.text
    for text, is_qualified in ((held, False), (reserved, True)):
        if text:
            degree = int(label_of("degrees", text) or 0) if section == "education" else 0
            yield Evidence(line, terms(text), section, is_qualified, degree)
