"""Tell which job or tender a document is about, and whether it is a whole brief or an attachment."""

import re
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from vouched.schemas.documents import Lines
from vouched.tasks.ingest.discover.file_cache import until_file_changes
from vouched.tasks.ingest.discover.names import name_words, names_an_attachment, subject_words
from vouched.tasks.ingest.discover.opening import opening_lines
from vouched.tasks.text.languages import language_of
from vouched.tasks.text.lists import pattern, word_set
from vouched.tasks.text.words import word_runs, words
from vouched.tasks.understand.posting.lost_breaks import restore_breaks
from vouched.tasks.understand.posting.particulars import title_and_organisation
from vouched.tasks.understand.posting.place import find_place
from vouched.tasks.understand.posting.rules import find_requirements
from vouched.tasks.understand.posting.zones import heading_kind, zones
from vouched.tasks.understand.tender.cover import issuer_of, title_of
from vouched.tasks.understand.tender.dates import dates_in, response_deadline
from vouched.tasks.understand.tender.statements import statements_of
from vouched.tasks.understand.tender.wording import wording

Kind = Literal["whole", "attachment", "background", "unclear"]
"""`background` has a title of its own, but names no job and asks nothing: it may be a brochure."""
TITLE_PARTS = re.compile(r":| [|–—-] ")
LONGEST_TITLE, FEWEST_REQUIREMENTS = 14, 2
LONGEST_EXTENSION = 30
"""In days. Two deadlines that are further apart are not one tender's old and new."""


class Subject(NamedTuple):
    """What one document is about."""

    kind: Kind
    title: frozenset[str] = frozenset()
    """The words of its title that say which job or tender it is."""
    issuer: str = ""
    """The employer's or the buyer's name, without words such as "Ltd". Empty if it is unknown."""
    text: str = ""
    deadline: date | None = None
    place: frozenset[str] = frozenset()


@until_file_changes
def job_in(file: Path) -> Subject:
    if not (lines := opening_lines(file)):
        return Subject("unclear")
    title, employer = title_and_organisation(lines)
    town = frozenset(words((find_place(lines) or "").partition(",")[0]))
    kind = _kind_of_job_document(lines, title, employer)
    return Subject(kind, _title_words(title), _plain(employer or ""), _text(lines), place=town)


def _kind_of_job_document(lines: Lines, title: str, employer: str | None) -> Kind:
    """A whole posting has two of these three: a job's title, an employer, and requirements."""
    is_title = len(title.split()) <= LONGEST_TITLE and not title.endswith((".", ":")) and not heading_kind(title)
    names_a_job = len(title.split()) <= LONGEST_TITLE and bool(pattern("job_titles").search(title))
    if not names_a_job and (_is_titled_as_attachment(lines[0].text) or heading_kind(title) in ("must", "other")):
        return "attachment"
    if names_a_job and (employer or any(heading_kind(line.text) == "must" for line in lines)):
        return "whole"
    lines = restore_breaks(lines)
    line_zones = zones(lines)
    asked = len(find_requirements(lines, line_zones))
    # No list has every job's title, so any title will do above a list of requirements.
    if (names_a_job and asked) or (is_title and asked >= FEWEST_REQUIREMENTS and "must" in line_zones):
        return "whole"
    if names_a_job or asked >= FEWEST_REQUIREMENTS or language_of(_text(lines)) not in ("en", None):
        return "unclear"
    return "background" if is_title else "attachment"


@until_file_changes
def tender_in(file: Path) -> Subject:
    """A tender has many documents, so one that neither calls for bids nor sets their terms is an attachment."""
    if not (lines := opening_lines(file)):
        return Subject("unclear" if wording("main_document").search(" ".join(name_words(file.stem))) else "attachment")
    title, buyer = title_of(lines), issuer_of(lines)
    due = response_deadline(dates_in(statements_of(lines)))
    says_who_may_bid = any(wording("gate_section").fullmatch(line.text) for line in lines)
    is_a_call = wording("solicitation").search(title) or (buyer and (due or says_who_may_bid))
    is_whole = is_a_call and not wording("side_document").search(title)
    subject = _title_words(wording("solicitation").sub("", title))
    return Subject(
        "whole" if is_whole else "attachment", subject, _plain(buyer or ""), _text(lines), due.date if due else None
    )


def is_same_job(one: Subject, other: Subject) -> bool | None:
    """None if the two documents do not settle it."""
    if one.text and (one.title, one.text) == (other.title, other.text):
        return True
    if "background" in (one.kind, other.kind):
        background, posting = sorted((one, other), key=lambda subject: subject.kind != "background")
        return True if _names(background, posting.issuer) else None
    if _have_other_issuers(one, other):
        return False if "whole" in (one.kind, other.kind) else None
    if one.title and one.title == other.title:
        if one.place and other.place and one.place.isdisjoint(other.place):
            return None
        is_one_employer = _names(one, other.issuer) or _names(other, one.issuer) or one.issuer == other.issuer
        return True if (is_one_employer and (one.issuer or other.issuer)) or _is_mostly_shared(one, other) else None
    # "Nurse" and "Senior Nurse" may be one job's advert and description, or two jobs.
    are_alike = one.title <= other.title or other.title <= one.title
    may_go_together = are_alike or _may_describe(one, other) or _may_describe(other, one)
    return False if one.kind == other.kind == "whole" and not may_go_together else None


def is_same_tender(one: Subject, other: Subject) -> bool | None:
    """None if the two documents do not settle it."""
    days_apart = abs(one.deadline - other.deadline).days if one.deadline and other.deadline else None
    if _have_other_issuers(one, other):
        return None if days_apart == 0 else False
    have_titles = bool(one.title and other.title)
    if have_titles and (one.title <= other.title or other.title <= one.title):
        return True
    if days_apart == 0:
        return True if not have_titles or _is_mostly_shared(one, other) else None
    if days_apart:
        return False if days_apart > LONGEST_EXTENSION else None
    return True if one.text and one.text == other.text else None


def _is_titled_as_attachment(title: str) -> bool:
    return len(title.split()) <= LONGEST_TITLE and any(map(names_an_attachment, TITLE_PARTS.split(title)))


def _may_describe(document: Subject, posting: Subject) -> bool:
    """Whether a document whose title names no job speaks of a posting's job or employer."""
    speaks_of_it = posting.title <= set(document.text.split()) or _names(document, posting.issuer)
    return speaks_of_it and not pattern("job_titles").search(" ".join(sorted(document.title)))


def _have_other_issuers(one: Subject, other: Subject) -> bool:
    return bool(one.issuer and other.issuer) and not (_names(one, other.issuer) or _names(other, one.issuer))


def _names(document: Subject, issuer: str) -> bool:
    return bool(issuer) and f" {issuer} " in f" {document.text} "


def _is_mostly_shared(one: Subject, other: Subject) -> bool:
    shorter, longer = sorted((word_runs(one.text), word_runs(other.text)), key=len)
    return 2 * len(shorter & longer) > len(shorter)


def _title_words(title: str) -> frozenset[str]:
    """Without those that say only what kind of document it is, as in "Nurse: Person Specification"."""
    return frozenset(subject_words(title.lower())) - word_set("function_words")


def _text(lines: Lines) -> str:
    return _plain(" ".join(line.text for line in lines))


def _plain(text: str) -> str:
    """The words in lower case, less those that a name has in one place and not in another."""
    return " ".join(word for word in words(text) if word not in ("the", "inc", "llc", "llp", "ltd", "plc", "gmbh"))
