"""Work out what an applicant's documents prove, once for all of their pairs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from vouched.schemas.applicants import WORK_SECTIONS, Answer, Applicant, Role, cv_id, cv_index
from vouched.schemas.documents import Line, Quote
from vouched.tasks.match.screen.anonymity import anonymous
from vouched.tasks.match.screen.evidence import Evidence, evidence_in, keys_shown, shown_terms
from vouched.tasks.match.screen.phrases import keys_in
from vouched.tasks.match.screen.professions import professions_shown
from vouched.tasks.text.dates import months_of
from vouched.tasks.text.languages import language_of
from vouched.tasks.text.lists import label_of, labelled_patterns, pattern
from vouched.tasks.text.standing import split_by_reservation
from vouched.tasks.understand.cv.roles import find_roles

IN_CHARGE = re.compile(r"\b(?:manager|supervisor|director|head|chief|lead(?:er)?|foreman)\b", re.IGNORECASE)
LEARNER = re.compile(r"\b(?:apprentice|trainee|intern|student|helper)\b(?! (?:services|advis|affairs|success))", re.I)
CLAUSE_BREAK = re.compile(r"[|•·;]|, (?!\w+\W*$)|(?<=[a-z]{2})\. ")
FEWEST_WORK_LINES = 4

Texts = dict[str, str]
"""By line id."""


@dataclass(frozen=True)
class HeldRole:
    """A job that the applicant has had, with its months and the skills that it shows."""

    heading: tuple[Quote, ...]
    title: str
    employer: str
    title_terms: frozenset[str]
    lines: tuple[Evidence, ...]
    """What its heading and its bullets prove."""
    months: range
    is_current: bool
    is_in_charge: bool
    is_learner: bool


@dataclass(frozen=True)
class Profile:
    """Everything about an applicant that requirements are tested against."""

    evidence: tuple[Evidence, ...]
    credentials: tuple[Evidence, ...]
    roles: tuple[HeldRole, ...]
    years: float
    """Of all the roles together."""
    professions: frozenset[str]
    work_rights: tuple[Quote, ...]
    """The clauses that speak of the right to work, including those among the contact details."""
    terms: frozenset[str]
    """From all lines that are not qualified."""
    keys: frozenset[str]
    """The same, with common words and activities."""
    main_terms: frozenset[str]
    """Those that stand in a title, among the skills or credentials, or in more than one line."""
    soft_skills: dict[str, Quote]
    """For each that the CV shows, the line that shows it best."""
    answers: tuple[Answer, ...]
    language: str | None

    @cached_property
    def lines_by_term(self) -> dict[str, list[int]]:
        """Indexes into `evidence`."""
        found: dict[str, list[int]] = {}
        for index, line in enumerate(self.evidence):
            for term in line.terms:
                found.setdefault(term, []).append(index)
        return found

    def lines_with(self, wanted: frozenset[str]) -> list[Evidence]:
        lines = (self.evidence[index] for index in self.lines_by_term.get(min(wanted, default=""), ()))
        return [line for line in lines if wanted <= line.terms]


def build_profile(applicant: Applicant, today: date) -> Profile:
    lines = _own_lines(applicant)
    texts, prose, work_lines = _anonymous_texts(applicant, lines)
    evidence = [item for key, line in lines.items() for item in evidence_in(applicant, key, line, texts[key], today)]
    roles = find_roles(applicant)
    evidence = _with_titles(evidence, roles)
    counts = Counter(term for item in evidence if not item.is_qualified for term in item.terms)
    listed = (text for key, text in texts.items() if key not in work_lines and applicant.section(key) != "education")
    held = tuple(_held_role(role, evidence, today) for role in roles)
    credentials = tuple(item for item in (*evidence, *_clearances_on_top(applicant, today)) if item.is_credential)
    studied = (item.text for item in evidence if item.section == "education")
    about = [item.text for item in evidence if item.section == "summary"][:1]
    titles = [_headline(applicant) or "", *(role.title or "" for role in roles), *about]
    return Profile(
        evidence=tuple(evidence),
        credentials=credentials,
        roles=held,
        years=len({month for role in held for month in role.months}) / 12,
        professions=professions_shown(titles, [*studied, *(item.text for item in credentials)]),
        work_rights=tuple(_work_rights(applicant)),
        keys=frozenset(counts).union(*(item.own_keys for item in evidence)),
        terms=frozenset(counts),
        main_terms=frozenset(term for term, count in counts.items() if count > 1).union(*map(shown_terms, listed)),
        soft_skills={skill: lines[key].quote() for skill, key in _soft_skills(work_lines).items()},
        answers=applicant.answers,
        language=language_of(" ".join(prose.values())),
    )


def titles_and_work(applicant: Applicant) -> tuple[list[str], list[str]]:
    """What the applicant has been called and has done, in their words and with nothing of who they are."""
    _, prose, work_lines = _anonymous_texts(applicant, _own_lines(applicant))
    titles = (_headline(applicant), *(role.title for role in find_roles(applicant)))
    skills = [text for key, text in prose.items() if applicant.section(key) == "skills"]
    work = [*work_lines.values(), *skills] if work_lines else prose.values()
    return [anonymous(title, None) for title in titles if title], list(filter(None, work))


def _anonymous_texts(applicant: Applicant, lines: dict[str, Line]) -> tuple[Texts, Texts, Texts]:
    """Of all the lines, of the CV's that head no entry, and of those that tell of work."""
    texts = {key: anonymous(line.text, applicant.name) for key, line in lines.items()}
    prose = {
        key: text for key, text in texts.items() if applicant.part(key) != "entry" and cv_index(key) < len(applicant.cv)
    }
    work_lines = {
        key: split_by_reservation(text)[0] for key, text in prose.items() if applicant.section(key) in WORK_SECTIONS
    }
    if len(work_lines) < FEWEST_WORK_LINES:  # A CV that is arranged by skill tells of its work under other headings.
        work_lines |= {
            key: split_by_reservation(text)[0] for key, text in prose.items() if applicant.section(key) == "other"
        }
    return texts, prose, work_lines


def _own_lines(applicant: Applicant) -> dict[str, Line]:
    """Without the headings, and without the referees, whose names and employers say nothing of the applicant."""
    lines, is_referees = {}, False
    for line_id, line in applicant.evidence.items():
        if applicant.part(line_id) == "section":
            is_referees = line.text.lower().startswith("refer")
        elif not is_referees or cv_index(line_id) >= len(applicant.cv):
            lines[line_id] = line
    return lines


def _headline(applicant: Applicant) -> str | None:
    """The job title beside or under the name, which spells out what a role's title may abbreviate."""
    top = (item.line.text.replace(applicant.name or "", "") for item in applicant.cv[:4] if item.section == "contact")
    phrases = (phrase.strip() for text in top for phrase in re.split(r"[,|•·]| [–—-] ", text))
    titles = (phrase for phrase in phrases if not re.search(r"[\d@/]", phrase))
    return next((title for title in titles if pattern("job_titles").fullmatch(title.rpartition(" ")[2])), None)


def _work_rights(applicant: Applicant) -> Iterator[Quote]:
    """Only the clause is quoted, since the rest of its line may be an address."""
    lines = [item.line for item in applicant.cv if item.section not in WORK_SECTIONS]
    for line in (*lines, *applicant.sources):
        for clause in () if line.is_flagged else CLAUSE_BREAK.split(line.text):
            if label_of("work_rights", clause.strip()):
                yield line.quote().having(text=clause.strip())


def _clearances_on_top(applicant: Applicant, today: date) -> Iterator[Evidence]:
    for index, item in enumerate(applicant.cv):
        for clause in re.split("[|•·]", item.line.text) if item.section == "contact" else ():
            if label_of("eligibility", clause) == "clearance" and not item.line.is_flagged:
                yield from evidence_in(applicant, cv_id(index), item.line.having(text=clause.strip()), clause, today)


def _soft_skills(work_lines: dict[str, str]) -> dict[str, str]:
    found = {}
    for skill, cues in labelled_patterns("soft_skill_evidence").items():
        counts = {line_id: len(cues.findall(text)) for line_id, text in work_lines.items()}
        if any(counts.values()):
            found[skill] = max(counts, key=lambda line_id: counts[line_id])
    return found


def _held_role(role: Role, evidence: list[Evidence], today: date) -> HeldRole:
    quoted = {line.quote() for line in (*role.heading, *role.body)}
    lines = tuple(item for item in evidence if item.quote in quoted and not item.is_qualified and not item.is_course)
    leads = labelled_patterns("soft_skill_evidence")["leadership"]
    months = months_of(role.dates or "", today)
    return HeldRole(
        heading=tuple(line.quote() for line in role.heading),
        title=anonymous(role.title or "", None),
        employer=role.organisation or "",
        title_terms=keys_shown(anonymous(role.title or "", None)),
        lines=lines,
        months=months,
        is_current=months.stop == today.year * 12 + today.month,
        is_in_charge=bool(IN_CHARGE.search(pattern("managing_things").sub(" ", role.title or "")))
        or any(leads.search(line.text) for line in lines),
        is_learner=bool(LEARNER.search(role.title or "")),
    )


def _with_titles(evidence: list[Evidence], roles: Sequence[Role]) -> list[Evidence]:
    """An electrician's "schematics" are electrical ones, so a role's lines also have the words of its title. Its
    employer's name proves nothing: a plumber at Ironvale Mechanical is no mechanic."""
    changes: dict[Quote, tuple[frozenset[str], frozenset[str]]] = {}
    for role in roles:
        title = keys_shown(anonymous(role.title or "", None))
        employer = keys_in((role.organisation or "").partition("(")[0]) - title
        changes |= {line.quote(): (frozenset(key for key in title if key[0] != "("), frozenset()) for line in role.body}
        changes |= {line.quote(): (frozenset(), employer) for line in role.heading}
    return [
        replace(item, title_terms=change[0], own_keys=item.own_keys - change[1])
        if (change := changes.get(item.quote))
        else item
        for item in evidence
    ]
