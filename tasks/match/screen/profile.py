"""Work out what an applicant's documents prove, once for all of their pairs."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from vouched.schemas.applicants import WORK_SECTIONS, Answer, Applicant, Role, cv_index
from vouched.schemas.documents import Line, Quote
from vouched.tasks.match.screen.anonymity import anonymous
from vouched.tasks.text.dates import PERIOD, POINT, month_number, months_of
from vouched.tasks.text.languages import language_of
from vouched.tasks.text.lists import label_of, labelled_patterns, pattern
from vouched.tasks.text.names import whole_names
from vouched.tasks.text.places import places_in
from vouched.tasks.text.quantities import figures
from vouched.tasks.text.skills import implied_by, known_skills, skill_names
from vouched.tasks.text.standing import pieces, split_by_reservation
from vouched.tasks.text.words import terms
from vouched.tasks.understand.cv.roles import find_roles
from vouched.tasks.understand.posting.degrees import subject_words

IN_CHARGE = re.compile(r"\b(?:manager|supervisor|director|head|chief|lead(?:er)?|foreman)\b", re.IGNORECASE)
LEARNER = re.compile(r"\b(?:apprentice|trainee|intern|student|helper)\b(?! (?:services|advis|affairs|success))", re.I)
ATTENDED = re.compile(r"\b(?:took|attended|completed)\b.{0,60}\b(?:course|workshop|class|seminar|training)\b", re.I)
RUNS_OUT = re.compile(rf"\b(?:exp(?:ires?|iry|\.)?|valid (?:through|until|to))\W+(?:in )?({POINT})", re.IGNORECASE)
FEWEST_WORK_LINES = 4
OFFICE = {"Word", "Excel", "PowerPoint", "Outlook"}

Texts = dict[str, str]
"""By line id."""


@dataclass(frozen=True)
class Evidence:
    """A line of the applicant's, with what it can prove."""

    quote: Quote
    terms: frozenset[str]
    is_qualified: bool
    """It says that something is expired, in progress, not done or done by another, so it proves nothing."""
    speaks_against: bool
    """It says in so many words that something is not held. A date in the past may only mean an old CV."""
    degree: int
    degree_subject: frozenset[str]
    is_credential: bool
    places: frozenset[str]
    years: float
    """The years of experience that it states, if it states one number of them."""


@dataclass(frozen=True)
class HeldRole:
    """A job that the applicant has had, with its months and the skills that it shows."""

    heading: tuple[Quote, ...]
    employer: str
    title_terms: frozenset[str]
    terms: frozenset[str]
    months: range
    is_current: bool
    is_in_charge: bool
    is_learner: bool


@dataclass(frozen=True)
class Profile:
    """Everything about an applicant that requirements are tested against."""

    evidence: tuple[Evidence, ...]
    roles: tuple[HeldRole, ...]
    terms: frozenset[str]
    """From all lines that are not qualified."""
    main_terms: frozenset[str]
    """Those that stand in a title, among the skills or credentials, or in more than one line."""
    soft_skills: dict[str, Quote]
    """For each that the CV shows, the line that shows it best."""
    answers: dict[str, Answer]
    language: str | None


def build_profile(applicant: Applicant, today: date) -> Profile:
    lines = _own_lines(applicant)
    texts, prose, work_lines = _anonymous_texts(applicant, lines)
    evidence = [item for key, line in lines.items() for item in _evidence(applicant, key, line, texts[key], today)]
    roles = find_roles(applicant)
    counts = Counter(term for item in evidence if not item.is_qualified for term in item.terms)
    listed = (text for key, text in texts.items() if key not in work_lines and applicant.section(key) != "education")
    return Profile(
        evidence=tuple(evidence),
        roles=tuple(_held_role(role, applicant, today) for role in roles),
        terms=frozenset(counts),
        main_terms=frozenset(term for term, count in counts.items() if count > 1).union(*map(shown_terms, listed)),
        soft_skills={skill: lines[key].quote() for skill, key in _soft_skills(work_lines).items()},
        answers={answer.question: answer for answer in applicant.answers},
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


def shown_terms(text: str) -> frozenset[str]:
    """A text's terms, with those that its skills imply: "RN" also says "nurse", and "Epic" says "EHR"."""
    skills = skill_names(text)
    suite = {"Microsoft Office"} if len(skills & OFFICE) > 1 else OFFICE if "Microsoft Office" in skills else set()
    implied = {term for skill in skills for term in implied_by(skill)}
    suite = suite | (implied & known_skills())
    fields = (field for field, cue in labelled_patterns("field_words").items() if cue.search(text))
    return terms(text).union(suite, whole_names(text), *map(terms, [*implied, *fields]))


def _soft_skills(work_lines: dict[str, str]) -> dict[str, str]:
    found = {}
    for skill, cues in labelled_patterns("soft_skill_evidence").items():
        counts = {line_id: len(cues.findall(text)) for line_id, text in work_lines.items()}
        if any(counts.values()):
            found[skill] = max(counts, key=lambda line_id: counts[line_id])
    return found


def _held_role(role: Role, applicant: Applicant, today: date) -> HeldRole:
    claimed = [split_by_reservation(anonymous(line.text, applicant.name))[0] for line in (*role.heading, *role.body)]
    claimed = [text for text in claimed if not ATTENDED.search(text)]
    leads = labelled_patterns("soft_skill_evidence")["leadership"]
    months = months_of(role.dates or "", today)
    return HeldRole(
        heading=tuple(line.quote() for line in role.heading),
        employer=role.organisation or "",
        title_terms=shown_terms(anonymous(role.title or "", None)),
        terms=frozenset(term for text in claimed for term in shown_terms(text)),
        months=months,
        is_current=months.stop == today.year * 12 + today.month,
        is_in_charge=bool(IN_CHARGE.search(pattern("managing_things").sub(" ", role.title or "")))
        or any(map(leads.search, claimed)),
        is_learner=bool(LEARNER.search(role.title or "")),
    )


def _evidence(applicant: Applicant, line_id: str, line: Line, text: str, today: date) -> Iterator[Evidence]:
    """A line of which only a part is qualified is two pieces of evidence."""
    section, is_heading = applicant.section(line_id), applicant.part(line_id) == "entry"
    claimed, reserved = split_by_reservation(text)
    standings = {piece.standing for piece in pieces(text)}
    # "Expected 2027" on a degree's second line qualifies its first.
    if section == "education" and is_heading:
        entry = (applicant.cv[cv_index(other)].line.text for other in applicant.whole_entry(line_id))
        if any(label_of("qualifiers", other) for other in entry):
            claimed, reserved = "", text
    is_work = section in WORK_SECTIONS
    says_so = pattern("credential_words").search(text) or "admitted" in text.lower()
    is_credential = section == "credentials" or bool(says_so and not is_work)
    is_credential = is_credential or bool(pattern("licences").search(text) and (is_heading or not is_work))
    if is_credential and not is_work and _has_run_out(claimed, today):
        claimed, reserved = "", text
    # "Fixed bugs in PHP sites, but wrote no new PHP" is no proof of PHP.
    denied = skill_names(" ".join(piece.text for piece in pieces(text) if piece.standing == "denied"))
    for part, is_qualified in ((claimed, False), (reserved, True)):
        if part:
            degree = 0 if is_work else int(label_of("degrees", part) or 0)
            yield Evidence(
                quote=line.quote(),
                terms=shown_terms(part) - (frozenset() if is_qualified else denied),
                is_qualified=is_qualified,
                speaks_against=is_qualified and bool(standings & {"expired", "unfinished", "denied"}),
                degree=degree,
                degree_subject=subject_words(part) if degree else frozenset(),
                is_credential=is_credential,
                places=frozenset(places_in(part)),
                years=0 if is_work or is_qualified else _stated_years(part),
            )


def _has_run_out(text: str, today: date) -> bool:
    """A year by itself is good to its end."""
    ends = RUNS_OUT.findall(text)
    ends += [period["end"] for period in PERIOD.finditer(text) if period["end"] and re.search("licen|regist", text)]
    months = (month_number(end) + 6 * end.isdigit() for end in ends)
    return any(0 < month < today.year * 12 + today.month for month in months)


def _stated_years(text: str) -> float:
    """Only in a plain statement, where nothing else stands that the years could be of."""
    stated = [figure for figure in figures(text) if figure.unit == "year"]
    is_plain = len(stated) == 1 and not re.search(r"[,;]| and | including | ago\b|-year", text)
    return float(stated[0].value) if is_plain and not isinstance(stated[0].value, str) else 0
