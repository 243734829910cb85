"""Find the licensed professions that a job title asks for, and those that a CV shows."""

import re
from collections.abc import Sequence
from functools import lru_cache

from vouched.tasks.text.lists import label_of, labelled_patterns, pattern
from vouched.tasks.text.words import terms

ASIDE = re.compile(r"\s[-–—|]\s|[,:()]")
EITHER = re.compile(r"/|\bor\b", re.IGNORECASE)
NOT_YET_QUALIFIED = re.compile(r"\b(?:apprentice|trainee|student|intern|helper|assistant to|future|aspiring)\b", re.I)
LICENSED = re.compile(r"(?<!-)\blicen[cs]ed (?:[\w-]+ )*(\w+)\W*$", re.IGNORECASE)
GRADE = re.compile(r"\W*(?:I{1,3}|IV|\d|$)")
# Who holds the first may also do the work of the second.
INCLUDES = {"nurse practitioner": "nurse", "nurse": "practical nurse"}
BY_DEGREE = {"medicine": "physician", "law": "attorney", "nursing": "nurse", "pharmacy": "pharmacist"}
TRADES = ("electrician", "plumber")
"""These go under many titles, such as "Electrical Technician"."""


@lru_cache(maxsize=20_000)
def professions_of(title: str) -> tuple[str, ...]:
    """Any one of them will do. Empty if the job is also open to somebody who has none."""
    if NOT_YET_QUALIFIED.search(title):
        return ()
    parts = ASIDE.split(title)
    main = next((part for part in parts if _names_a_job(part)), parts[0])
    found = [_profession(part) for part in EITHER.split(main) if _names_a_job(part)]
    if found and all(found):
        return tuple(dict.fromkeys(filter(None, found)))
    if licensed := LICENSED.search(main):
        return (licensed[1].lower(),)
    # "Clinical Manager - RN" takes a nurse. "Recruiter - Physician" takes no physician.
    letters = (word for part in parts if part != main and part.isupper() for word in part.split("/"))
    return tuple(dict.fromkeys(filter(None, map(_profession, letters))))


def professions_shown(titles: Sequence[str], qualifications: Sequence[str]) -> frozenset[str]:
    """Lenient, since a profession that is not shown rules the applicant out."""
    shown = {trade for trade in TRADES if any(terms(trade) <= terms(text) for text in (*titles, *qualifications))}
    for text in (*titles, *qualifications):
        for profession, cue in labelled_patterns("professions").items():
            text, count = cue.subn(" ", text)
            shown |= {profession} if count else set()
    for text in qualifications:
        is_degree = label_of("degrees", text)
        subjects = (
            subject
            for subject in BY_DEGREE
            if labelled_patterns("degree_subjects")[subject].search(text) or (is_degree and subject in text.lower())
        )
        shown |= {BY_DEGREE[subject] for subject in subjects}
    for wider, narrower in INCLUDES.items():
        shown |= {narrower} if wider in shown else set()
    return frozenset(shown)


def _names_a_job(text: str) -> bool:
    return bool(pattern("job_titles").search(text) or label_of("professions", text))


def _profession(title: str) -> str | None:
    """It must be what the title is of: a "Nurse Recruiter" is no nurse, though a "Nurse Manager" is."""
    for profession, cue in labelled_patterns("professions").items():
        if found := cue.search(title):
            rest = title[found.end() :]
            is_senior = re.match(r"(?i)\W*(?:case )?(?:manager|supervisor|educator|foreman)\b", rest)
            return profession if GRADE.match(rest) or is_senior or rest.isupper() else None
    return None
