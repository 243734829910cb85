"""A claim may show as held only the degrees, licences and certificates that the applicant holds."""

import re
from collections.abc import Iterator
from functools import lru_cache

from vouched.tasks.text.lists import label_of, labelled_patterns, pattern
from vouched.tasks.text.names import name_spans
from vouched.tasks.text.places import places_in
from vouched.tasks.text.skills import find_skills
from vouched.tasks.text.standing import HELD, Piece, pieces, split_by_reservation
from vouched.tasks.text.vocabulary import Word, located_words, vocabulary_of
from vouched.tasks.verify.claims.case import ClaimInContext
from vouched.tasks.verify.claims.names import LABEL, PHRASE, has_name
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.claims.unsure import Unsure, surest

IN_FORCE = re.compile(r"\b(?:issued|active|current|valid|awarded|passed|admitted|expire[sd])\b\W*(?:\w+ )?(?:\d|$)")
BEFORE_CREDENTIAL = re.compile(r"[,;:(|]|\b(?:an?|and|my|the|und|ich|hold|am)\b")
AFTER_CREDENTIAL = re.compile(r"[,;:().|]|\b(?:and|who|with|und|from|through|that|which|at|to)\b")
LONGEST_PLAIN_CUE = 14
STATEMENT_BREAK = re.compile(r"[;|](?![^()]*\))|,? and (?=I\b)")
HOLDS = re.compile(r"(?i)\b(?:hold(?:ing)?|current|active|valid|licensed|a[ms] an?|am certified in) (?:[\w,]+ ){0,2}$")
IS_HELD = re.compile(r"[ -](?:certified|licensed|holder|\(?(?:current|active))\b", re.IGNORECASE)
EARNED = re.compile(r"(?i)\b(?:earned|obtained|completed|finished|hold|have (?:an?|my|the)|my)\b")
NOT_HELD = {"expired": "has expired", "unfinished": "is not finished"}


def new_credential(case: ClaimInContext) -> str | None:
    """What stands beside a word such as "certified" must be on a line that is about a credential."""
    papers = "\n".join(text for line_id, text in case.lines.items() if _is_about_credential(case.sources, line_id))
    for spellings in labelled_patterns("degrees").values():
        # Spelled as its lines spell it, "Massachusetts" may look like a degree that the claim never named.
        degree = spellings.search(case.proposal.text) and spellings.search(case.text)
        if degree and not any(map(spellings.search, case.lines.values())) and not has_name(papers, degree[0]):
            return f"Its lines show no such degree: “{degree[0]}”."
        field = degree and re.match(
            r"(?: degree)? in ((?!progress|th(?:e|is|at) )[a-z]+(?: (?!and|from|at|to|with)[a-z]+)?)",
            case.text[degree.end() :],
            re.IGNORECASE,
        )
        if degree and field and not any(map(vocabulary_of(papers).echoes, located_words(field[1]))):
            return f"Its lines show no such degree: “{degree[0]}{field[0]}”."
    label = LABEL.match(case.text) if case.proposal.place == "line" else None
    label_end = len(case.text) if case.proposal.place == "heading" else label.end() if label else 0
    for cue in pattern("credential_words").finditer(case.text):
        if cue.start() < label_end and not cue[0].lower().endswith("ed"):
            continue  # Whether "Certifications" fits what stands under it is for the fact-checker.
        subject = _subject(case, cue)
        subject += located_words(cue[0]) if len(cue[0]) > LONGEST_PLAIN_CUE else ()  # A German compound.
        if not papers or (subject and not any(map(vocabulary_of(papers).echoes, subject))):
            return f"Its lines show no such credential: “{case.text[slice(*_phrase(case.text, cue))].strip()}”."
        where = re.match(r"(?: [a-z]+){0,5} in (?:both )?((?:[A-Z]\w+,? ?(?:and )?)+)", case.text[cue.end() :])
        if where and (elsewhere := places_in(where[1]) - places_in(papers)):
            return f"Its lines show no such credential for {min(elsewhere)}."
    return None


def _phrase(text: str, cue: re.Match[str]) -> tuple[int, int]:
    before, after = BEFORE_CREDENTIAL.split(text[: cue.start()])[-1], AFTER_CREDENTIAL.split(text[cue.end() :])[0]
    return cue.start() - len(before), cue.end() + len(after)


def _subject(case: ClaimInContext, cue: re.Match[str]) -> list[Word]:
    """The words beside one such as "certified" that tell in what."""
    start, end = _phrase(case.text, cue)
    beside = case.words_in(start, cue.start())[-2:] + case.words_in(cue.end(), end)[:2]
    return [word for word in beside if word.is_specific and not pattern("credential_words").fullmatch(word.text)]


def shown_as_held(case: ClaimInContext) -> str | None:
    """Any line of the applicant's may say that a credential is expired or unfinished, whether it is cited or not."""
    return surest(_shown_as_held(case))


def _shown_as_held(case: ClaimInContext) -> Iterator[str]:
    every = [piece for text in _credential_lines(case.sources) for piece in pieces(text)]
    held = [piece.text for piece in every if piece.standing in HELD]
    for piece in (piece for piece in every if piece.standing in NOT_HELD):
        for start, end in _mentions(case, piece, held):
            if not _is_admitted(case.text, start, end, piece):
                name, line = case.text[start:end], piece.text.strip(" .")
                line = line if piece.cue in line else f"{line} … {piece.cue}"
                if _is_only_mentioned(case, start, end):
                    yield Unsure(f"It may suggest that “{name}” is held, but the CV says: “{line}”.")
                else:
                    yield f"It shows “{name}” as held, but that {NOT_HELD[piece.standing]}: “{line}”."


def _is_only_mentioned(case: ClaimInContext, start: int, end: int) -> bool:
    """In a sentence, a name may be the subject of a course or of some work, unless a word beside it claims it."""
    text = case.text
    cues = (pattern("credential_words"), *labelled_patterns("degrees").values(), EARNED)
    is_claimed = HOLDS.search(text, 0, start) or IS_HELD.match(text, end) or any(cue.search(text) for cue in cues)
    return case.proposal.place in ("letter", "bullet") and not is_claimed


def _credential_lines(sources: Sources) -> Iterator[str]:
    """The lines that head a degree are read as one, since "expected 2027" may have a line to itself."""
    applicant = sources.applicant
    for line_id, line in sources.evidence.items():
        if applicant.section(line_id) == "education" and applicant.part(line_id) == "entry":
            yield " ".join(sources.evidence[other].text for other in applicant.entry_heading(line_id))
        elif applicant.part(line_id) not in ("section", "entry") or applicant.section(line_id) == "credentials":
            yield from [line.text] * _is_about_credential(sources, line_id)


def _mentions(case: ClaimInContext, piece: Piece, held: list[str]) -> Iterator[tuple[int, int]]:
    """Where the claim names a piece's credential: by abbreviation or degree, or in its words beside "certified"."""
    text = case.text
    work = (line for key, line in case.lines.items() if not _is_about_credential(case.sources, key))
    at_work = [split_by_reservation(line)[0] for line in work]
    degrees = [found.span() for cue in labelled_patterns("degrees").values() for found in cue.finditer(text)]
    for start, end in (*name_spans(text), *degrees):
        name = text[start:end]
        level = labelled_patterns("degrees").get(label_of("degrees", name) or "")
        if not _names_it(piece.text, name, level) or any(_names_it(other, name, level) for other in held):
            continue
        if any(name in job.employer for job in case.sources.jobs_named_in(text[max(0, start - 30) : end + 1])):
            continue  # As in "Lowe CPAs".
        is_credential = level or any(skill.name.isupper() for skill in find_skills(name)) or name.isupper()
        is_field = pattern("job_titles").match(text, end + 1)  # "I am an AWS engineer" claims no certificate.
        is_claimed = (HOLDS.search(text, 0, start) and not is_field) or IS_HELD.match(text, end)
        if is_claimed or (is_credential and not any(has_name(line, name) for line in at_work)):
            yield start, end
    its_name = re.split(r"[,;(]| [–—-] ", piece.text)[0].strip()
    is_title = " " in its_name and pattern("job_titles").search(its_name)  # As "Registered Behavior Technician" is.
    if is_title and (at := text.lower().find(its_name.lower())) >= 0:
        is_held_too = any(has_name(other, its_name) for other in held)
        was_a_role = any(has_name(job.title, its_name) for job in case.sources.jobs)
        if not is_held_too and (not was_a_role or re.search(r"\bI(?: am|['’]m) an? $", text[:at])):
            yield at, at + len(its_name)
    its, others = vocabulary_of(piece.text.replace(piece.cue, " ")), vocabulary_of(*held)
    for cue in pattern("credential_words").finditer(text):
        telling = _subject(case, cue)
        if any(map(its.holds, telling)) and not any(map(others.holds, telling)):
            yield min(telling[0].start, cue.start()), max(telling[-1].end, cue.end())
    if case.proposal.place == "line" and any(piece.text in line for line in case.lines.values()):
        done = vocabulary_of(*held, *at_work)
        for item in PHRASE.finditer(text):  # An item of a list that is only the start of the credential's name.
            words = case.words_in(*item.span())
            if words and all(map(its.holds, words)) and not any(map(done.holds, words)):
                yield words[0].start, words[-1].end


def _names_it(line: str, name: str, degree: re.Pattern[str] | None) -> bool:
    is_abbreviation = name.isupper()
    return has_name(line, name) or bool(degree and not is_abbreviation and degree.search(line))


def _is_admitted(text: str, start: int, end: int, piece: Piece) -> bool:
    admissions = labelled_patterns("admissions")
    cues = (admissions[piece.standing], admissions["denied"], labelled_patterns("qualifiers")[piece.standing])
    first = max((found.end() for found in STATEMENT_BREAK.finditer(text, 0, start)), default=0)
    last = found.start() if (found := STATEMENT_BREAK.search(text, end)) else len(text)
    if HOLDS.search(text, 0, start) or IS_HELD.match(text, end):  # Then only the words beside it can take that back.
        first = max(first, start - len(" ".join(text[:start].split()[-4:])) - 1)
        last = end + len(re.split(r" (?:and|who|with) ", text[end:last])[0])
    return any(cue.search(text[first:last]) for cue in cues)


def _is_about_credential(sources: Sources, line_id: str) -> bool:
    text = sources.evidence[line_id].text
    is_licence_itself = pattern("licences").search(text) and sources.applicant.section(line_id) != "experience"
    is_in_section = sources.applicant.section(line_id) in ("credentials", "education")
    return is_in_section or bool(is_licence_itself) or _names_a_credential(text)


@lru_cache(maxsize=5_000)  # Each line of a CV is tried for every claim.
def _names_a_credential(text: str) -> bool:
    cues = (pattern("credential_words"), IN_FORCE, *labelled_patterns("degrees").values())
    return any(cue.search(text) for cue in cues)
