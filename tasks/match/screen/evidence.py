"""Work out what one line of an applicant's can prove."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from vouched.schemas.applicants import WORK_SECTIONS, Applicant, SectionKind, cv_index
from vouched.schemas.documents import Line, Quote
from vouched.tasks.match.screen.phrases import keys_in, without_people
from vouched.tasks.text.dates import PERIOD, POINT, month_number
from vouched.tasks.text.lists import label_of, labelled_patterns, pattern
from vouched.tasks.text.names import whole_names
from vouched.tasks.text.places import places_in
from vouched.tasks.text.quantities import figures
from vouched.tasks.text.skills import implied_by, known_skills, skill_names
from vouched.tasks.text.standing import pieces, split_by_reservation
from vouched.tasks.text.words import content_words, stems_of, terms
from vouched.tasks.understand.posting.conditions import OF_ANY_CREDENTIAL
from vouched.tasks.understand.posting.degrees import subject_words

ATTENDED = re.compile(r"\b(?:took|attended|completed)\b.{0,60}\b(?:course|workshop|class|seminar|training)\b", re.I)
RUNS_OUT = re.compile(rf"(?i)\b(?:exp\w*|through|until|valid to|due)\W+(?:(?:in|on|date)\W+)?({POINT})")
NO_LONGER = re.compile(r"(?:past|former|previous|expired|lapsed|inactive|planned|pending)\b", re.IGNORECASE)
IS_A_REMARK = re.compile(r"\(.*\)|(?:Status|Expir|Valid |Issued|Not? ).*|(?!Certified|Licen[cs]ed)\w+ed\W[\W\da-z]*")
OF_ONE_KIND = re.compile(r"\w+ (?:admissions?|licen[cs](?:es?|ure)|registrations?)", re.IGNORECASE)
ALSO_WORDS = frozenset({"C", "R", "Go"})
"""Languages that "the C wing" and "Go Green" do not show."""
USED_AS_A_TOOL = re.compile(r"\b(?:in|with|using|to|embedded) (?:C|R|Go)\b(?![-&])|\b(?:code|script|[Dd]evelop)")
OF_ONE_DEGREE = {"own", "others"}
"""The standings in a line such as "BEng (Hons) Engineering", none of whose parts is of another degree."""
OFFICE = {"Word", "Excel", "PowerPoint", "Outlook"}


@dataclass(frozen=True)
class Evidence:
    """A line of the applicant's, with what it can prove."""

    quote: Quote
    text: str
    """The part of the line that this is about."""
    section: SectionKind
    terms: frozenset[str]
    own_keys: frozenset[str]
    """What it shows of the applicant, for `phrases.shows`."""
    named_terms: frozenset[str]
    """Of a credential: its words, without the field that they imply."""
    with_remarks: str
    """Of a credential: its text, with a heading or a next line that may qualify it."""
    is_qualified: bool
    """It says that something is expired, in progress, not done or done by another, so it proves nothing."""
    speaks_against: bool
    """It says in so many words that something is not held. A date in the past may only mean an old CV."""
    degree: int
    degree_subject: frozenset[str]
    is_credential: bool
    is_course: bool
    """It tells of a course that was attended, which is not having done the work."""
    places: frozenset[str]
    years: float
    """The years of experience that it states, if it states one number of them."""
    title_terms: frozenset[str] = frozenset()
    """Of the role that it stands under."""


def named_terms(text: str) -> frozenset[str]:
    """A text's words, with those that its skills imply: "RN" also says "nurse", and "Epic" says "EHR"."""
    skills = skill_names(text)
    suite = {"Microsoft Office"} if len(skills & OFFICE) > 1 else OFFICE if "Microsoft Office" in skills else set()
    implied = {term for skill in skills for term in implied_by(skill)}
    suite = suite | (implied & known_skills())
    return frozenset(content_words(text)).union(suite, whole_names(text), *map(terms, implied))


def shown_terms(text: str) -> frozenset[str]:
    """Without the common words, and with the field that the others imply."""
    fields = (field for field, cue in labelled_patterns("field_words").items() if cue.search(text))
    return named_terms(text).union(*map(terms, fields)) - stems_of("generic_words")


def evidence_in(applicant: Applicant, line_id: str, line: Line, text: str, today: date) -> Iterator[Evidence]:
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
    # A job title is no licence, whether it heads a role or opens the summary.
    is_credential = section == "credentials" or bool(says_so and not is_work)
    is_credential = is_credential or (section == "skills" and bool(pattern("licences").search(text)))
    heading = _heading_above(applicant, line_id) if section in ("credentials", "other") else ""
    is_credential = is_credential or _heads_credentials(heading)
    remarks = _remarks_around(applicant, line_id) if is_credential else ""
    standings |= {piece.standing for piece in pieces(remarks)}
    # The years beside a degree are those of study, and it does not run out with them.
    can_run_out = not (section == "education" and label_of("degrees", claimed))
    if is_credential and (
        (can_run_out and _has_run_out(f"{claimed} {remarks}", today)) or label_of("qualifiers", remarks)
    ):
        claimed, reserved = "", text
    # "Fixed bugs in PHP sites, but wrote no new PHP" is no proof of PHP.
    denied = skill_names(" ".join(piece.text for piece in pieces(text) if piece.standing == "denied"))
    if is_work and skill_names(text) <= ALSO_WORDS and not USED_AS_A_TOOL.search(text):
        denied |= ALSO_WORDS
    # "B.Sc. Chemistry" is read as two sentences.
    following = applicant.cv[cv_index(line_id) + 1 :][:1] if len(text.split()) < 3 else ()
    goes_on = " ".join(item.line.text for item in following if item.line.continues)
    is_about_another = skill_names(reserved) or pattern("credential_words").search(reserved)
    for part, is_qualified in ((claimed, False), (reserved, True)):
        if part:
            degree = 0 if is_work else int(label_of("degrees", part) or 0)
            about_degree = text if standings <= OF_ONE_DEGREE else part
            own = without_people(part) if is_work and not is_heading else part
            yield Evidence(
                quote=line.quote(),
                text=part,
                section=section,
                terms=shown_terms(part) - (frozenset() if is_qualified else denied),
                own_keys=frozenset() if is_qualified else keys_shown(own) - denied,
                named_terms=named_terms(part) | _kind_named_by(heading) if is_credential else frozenset(),
                with_remarks=f"{remarks}: " * bool(remarks) + (part if is_about_another else text),
                is_course=bool(ATTENDED.search(part)),
                is_qualified=is_qualified,
                speaks_against=is_qualified and bool(standings & {"expired", "unfinished", "denied"}),
                degree=degree,
                degree_subject=subject_words(f"{about_degree} {goes_on}") if degree else frozenset(),
                is_credential=is_credential,
                places=frozenset(places_in(part)),
                years=0 if is_work or is_qualified else _stated_years(part),
            )


def keys_shown(text: str) -> frozenset[str]:
    fields = (field for field, cue in labelled_patterns("field_words").items() if cue.search(text))
    return shown_terms(text).union(keys_in(text), *map(content_words, fields))


def _heading_above(applicant: Applicant, line_id: str) -> str:
    """Empty for a line of a note, which stands under none of the CV's headings."""
    index = cv_index(line_id)
    above = applicant.cv[:index] if index < len(applicant.cv) else ()
    return next(
        (item.line.text for item in reversed(above) if item.part == "section" or item.line.kind == "heading"), ""
    )


def _heads_credentials(heading: str) -> bool:
    """Such as "Licenses / Cards". Any further word, as in "Licences to get", may say that they are not held."""
    return bool(pattern("credential_words").search(heading)) and content_words(heading).keys() <= OF_ANY_CREDENTIAL


def _kind_named_by(heading: str) -> frozenset[str]:
    """Under "Bar admission", a line need only give the state. A heading of two kinds says neither of a line."""
    return terms(heading) if OF_ONE_KIND.fullmatch(heading) else frozenset()


def _remarks_around(applicant: Applicant, line_id: str) -> str:
    """What a credential's own line may not say: "Past licences" above it, or "Expired 2021" under it."""
    index = cv_index(line_id)
    above = [item.line.text for item in applicant.cv[:index] if item.part == "section" or item.line.text[-1:] == ":"]
    below = [item.line.text for item in applicant.cv[index + 1 : index + 2] if item.part != "section"]
    found = [text for text in above[-1:] if index < len(applicant.cv) and NO_LONGER.match(text)]
    return ", ".join([*found, *filter(IS_A_REMARK.fullmatch, below)])


def _has_run_out(text: str, today: date) -> bool:
    """A year by itself is good to its end."""
    ends = RUNS_OUT.findall(text)
    ends += [period["end"] for period in PERIOD.finditer(text) if period["end"]]
    months = (month_number(end) + 6 * end.isdigit() for end in ends)
    return any(0 < month < today.year * 12 + today.month for month in months)


def _stated_years(text: str) -> float:
    """Only in a plain statement, where nothing else stands that the years could be of."""
    stated = [figure for figure in figures(text) if figure.unit == "year"]
    is_plain = len(stated) == 1 and not re.search(r"[,;]| and | including | ago\b|-year", text)
    return float(stated[0].value) if is_plain and not isinstance(stated[0].value, str) else 0
