"""What was done in one role stays in that role."""

import re
from collections.abc import Iterator
from itertools import pairwise

from vouched.tasks.text.vocabulary import located_words, vocabulary_of
from vouched.tasks.verify.claims.arithmetic import figures_in, stating
from vouched.tasks.verify.claims.case import ClaimInContext, overlap, quoted
from vouched.tasks.verify.claims.names import has_name, names_in
from vouched.tasks.verify.claims.sources import Job, Sources, cited
from vouched.tasks.verify.exact.tenure import REACHES_BACK, SEVERAL_STATEMENTS

ANOTHER_TIME = "before|after|earlier|previously|later|then|zuvor|davor"
NEW_STATEMENT = re.compile(
    rf";|,? (?:and|but|while|und) (?=(?:I|at|as|in my|bei|als)\b)|,? (?=(?:{ANOTHER_TIME})\b)", re.IGNORECASE
)
CURRENT_JOB = re.compile(r"\b(?:my|the) (?:current|present) (?:role|job|position|employer|post)\b", re.IGNORECASE)
ENOUGH_TO_PLACE = 2
MOST_FOREIGN_WORDS = 2


def cites_another_role(case: ClaimInContext) -> str | None:
    """A bullet may rest on its own entry and on lines of no entry."""
    proposal, sources = case.proposal, case.sources
    if proposal.place != "bullet" or not proposal.under:
        return None
    own, job = sources.applicant.whole_entry(proposal.under), sources.job_of.get(proposal.under)
    for line_id in cited(proposal, sources.evidence).keys() - {*own, *sources.heading_of(proposal.under)}:
        its_job = sources.job_of.get(line_id)
        is_at_same_employer = job and its_job and line_id not in its_job.ids and its_job.employer == job.employer
        if (its_job != job and not is_at_same_employer) if its_job else sources.applicant.whole_entry(line_id)[1:]:
            return "It rests on a line that belongs to another role or degree than the one that it stands under."
    return None


def moved_name_or_figure(case: ClaimInContext) -> str | None:
    """Where a heading or the claim itself says which role it is about."""
    return _first_moved(case, is_exact=True)


def moved_work(case: ClaimInContext) -> str | None:
    """Where only the wording tells which role it is about, or what has been moved."""
    return _first_moved(case, is_exact=False)


def _first_moved(case: ClaimInContext, *, is_exact: bool) -> str | None:
    for text, readings, is_certain in _placed_parts(case):
        moved = [_moved(case, text, jobs, is_exact) for jobs in readings if is_certain or not is_exact]
        if moved and all(moved):
            return f"The CV has {quoted(moved[0])} elsewhere, but not under {readings[0][0]}."
    return None


def _moved(case: ClaimInContext, text: str, jobs: list[Job], is_exact: bool) -> list[str]:
    sources = case.sources
    here = sources.texts_of(jobs)
    elsewhere: list[str] = []
    for line_id, line in case.lines.items():
        job = sources.job_of.get(line_id)
        # A list of skills does not say where a skill was used. A credential holds in every role.
        section = sources.applicant.section(line_id)
        is_list = section in ("skills", "summary") or (
            section == "other" and len(names_in(case, line)) > len(line.split()) / 3
        )
        is_here = job in jobs if job else not is_list
        (here if is_here else elsewhere).append(line)
    if is_exact and (case.proposal.is_found or case.proposal.place != "bullet"):
        # What a line outside the roles holds may be true of this role too.
        here += [
            line.text
            for key, line in sources.evidence.items()
            if key not in sources.job_of and _is_general(sources, key)
        ]
    elif is_exact:  # The CV's summary does not say in which role a result was won, so there it is only a doubt.
        here += [line for key, line in case.lines.items() if sources.applicant.section(key) == "summary"]
    if (named := _only_in(case, text, elsewhere, here, is_exact)) or is_exact:
        return named
    other_roles = sources.texts_of([job for job in sources.jobs if job not in jobs])
    return _words_from(text, elsewhere, here) or _phrases_from(text, other_roles, here)


def _is_general(sources: Sources, line_id: str) -> bool:
    return sources.applicant.section(line_id) in ("skills", "summary", "credentials", "education", "other")


def _only_in(case: ClaimInContext, text: str, elsewhere: list[str], here: list[str], is_exact: bool) -> list[str]:
    names = [
        name
        for name in names_in(case, text)
        if any(has_name(line, name) for line in elsewhere) and not any(has_name(line, name) for line in here)
    ]
    numbers = [
        figure.spelling
        for figure in figures_in(text)
        if figure.unit != "year"
        and not (is_exact and case.proposal.is_found and figure.spelling.isalpha())  # "Three" is anywhere by chance.
        and any(stating(figure, text, line) for line in elsewhere)
        and not any(
            found.spelling or line in case.lines.values() for line in here for found in stating(figure, text, line)
        )
    ]
    return [*names, *numbers]


def _words_from(text: str, elsewhere: list[str], here: list[str]) -> list[str]:
    own, foreign = vocabulary_of(*here), vocabulary_of(*elsewhere)
    words = [word for word in located_words(text) if word.is_specific and foreign.holds(word) and not own.echoes(word)]
    return [word.text for word in words if len(words) > MOST_FOREIGN_WORDS]


def _phrases_from(text: str, other_roles: list[str], here: list[str]) -> list[str]:
    own, foreign = vocabulary_of(*here), " ".join(other_roles).lower()
    pairs = (pair for pair in pairwise(located_words(text)) if all(w.is_specific and not own.echoes(w) for w in pair))
    return [phrase for one, other in pairs if (phrase := text[one.start : other.end]).lower() in foreign]


def _placed_parts(case: ClaimInContext) -> Iterator[tuple[str, list[list[Job]], bool]]:
    """Each part of the claim that is about roles, each set of roles that it may be about, and whether it says so."""
    sources = case.sources
    jobs = [job] if (job := sources.job_of.get(case.proposal.under or "")) else []
    if case.proposal.place == "bullet":
        jobs = jobs or sources.jobs_named_in(case.text)
        yield case.text, [jobs] if jobs else _by_its_words(case, case.text), bool(jobs)
        return
    for statement in NEW_STATEMENT.split(case.text):
        named = sources.jobs_named_in(statement)
        named += [job for job in sources.jobs if job.is_current and CURRENT_JOB.search(statement)]
        jobs = named or ([] if re.match(rf"\W*(?:{ANOTHER_TIME}|al?s)\b", statement, re.IGNORECASE) else jobs)
        if not jobs:
            yield from ((deed, _by_its_words(case, deed), False) for deed in _deeds(statement))
        elif not (named and REACHES_BACK.search(statement) and re.search(r"\byears\b", statement)):
            # "Payroll, Excel and audits at Acme" lists things, and may place only the last of them.
            is_listed = case.proposal.place in ("headline", "line", "summary") and "," in statement
            # "I hold a degree and teach at Acme" places only the teaching, unlike "At Acme I teach and…".
            joint = SEVERAL_STATEMENTS.search(statement)
            is_named_late = joint and not sources.jobs_named_in(statement[: joint.start()]) and named
            yield statement, [jobs], not is_listed and not is_named_late


def _deeds(statement: str) -> list[str]:
    """Deeds that are only listed may be from different roles. One that explains or follows from another may not."""
    return re.split(r"(?:,(?!\d)| and | und )(?! ?(?:\w+ing|which|with|using)\b)", statement)


def _by_its_words(case: ClaimInContext, text: str) -> list[list[Job]]:
    """The roles whose lines say most of a text's ordinary words. None, if a line outside the roles says as much."""
    names = " ".join(names_in(case, text))
    words = [word for word in located_words(text) if word.text not in names]
    overlaps = {line_id: overlap(words, line) for line_id, line in case.body.items()}
    best = max(overlaps.values(), default=0)
    jobs = [case.sources.job_of.get(line_id) for line_id, shared in overlaps.items() if shared >= best - 0.5]
    is_placed = best + len(figures_in(text)) / 2 >= ENOUGH_TO_PLACE
    return [[job] for job in jobs if job and all(jobs) and is_placed]
