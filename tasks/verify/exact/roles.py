"""What was done in one role stays in that role."""

import re
from collections.abc import Iterator
from itertools import pairwise

from vouched.tasks.text.vocabulary import located_words, vocabulary_of
from vouched.tasks.verify.claims.arithmetic import figures_in, stating
from vouched.tasks.verify.claims.case import ClaimInContext, overlap, quoted
from vouched.tasks.verify.claims.sources import Job
from vouched.tasks.verify.exact.names import has_name, names_in
from vouched.tasks.verify.exact.tenure import REACHES_BACK

ANOTHER_TIME = "before|after|earlier|previously|later|then|zuvor|davor"
NEW_STATEMENT = re.compile(
    rf";|,? (?:and|but|while|und) (?=(?:I|at|as|in my|bei|als)\b)|,? (?=(?:{ANOTHER_TIME})\b)", re.IGNORECASE
)
CURRENT_JOB = re.compile(r"\b(?:my|the) (?:current|present) (?:role|job|position|employer|post)\b", re.IGNORECASE)
ENOUGH_TO_PLACE = 2
MOST_FOREIGN_WORDS = 2


def moved_between_roles(case: ClaimInContext) -> str | None:
    for text, readings in _placed_parts(case):
        moved = [_moved(case, text, jobs) for jobs in readings]
        if moved and all(moved):
            return f"The CV has {quoted(moved[0])} elsewhere, but not under {readings[0][0]}."
    return None


def _moved(case: ClaimInContext, text: str, jobs: list[Job]) -> list[str]:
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
    other_roles = sources.texts_of([job for job in sources.jobs if job not in jobs])
    return _only_in(case, text, elsewhere, here) or _phrases_from(text, other_roles, here)


def _only_in(case: ClaimInContext, text: str, elsewhere: list[str], here: list[str]) -> list[str]:
    names = [
        name
        for name in names_in(case, text)
        if any(has_name(line, name) for line in elsewhere) and not any(has_name(line, name) for line in here)
    ]
    numbers = [
        figure.spelling
        for figure in figures_in(text)
        if figure.unit != "year"
        and any(stating(figure, text, line) for line in elsewhere)
        and not any(
            found.spelling or line in case.lines.values() for line in here for found in stating(figure, text, line)
        )
    ]
    own, foreign = vocabulary_of(*here), vocabulary_of(*elsewhere)
    words = [word for word in located_words(text) if word.is_specific and foreign.holds(word) and not own.echoes(word)]
    return [*names, *numbers] or [word.text for word in words if len(words) > MOST_FOREIGN_WORDS]


def _phrases_from(text: str, other_roles: list[str], here: list[str]) -> list[str]:
    own, foreign = vocabulary_of(*here), " ".join(other_roles).lower()
    pairs = (pair for pair in pairwise(located_words(text)) if all(w.is_specific and not own.echoes(w) for w in pair))
    return [phrase for one, other in pairs if (phrase := text[one.start : other.end]).lower() in foreign]


def _placed_parts(case: ClaimInContext) -> Iterator[tuple[str, list[list[Job]]]]:
    """Each part of the claim that is about particular roles, with each set of roles that it may be about."""
    sources = case.sources
    jobs = [job] if (job := sources.job_of.get(case.proposal.under or "")) else []
    if case.proposal.place == "bullet":
        jobs = jobs or sources.jobs_named_in(case.text)
        yield case.text, [jobs] if jobs else _by_its_words(case, case.text)
        return
    for statement in NEW_STATEMENT.split(case.text):
        named = sources.jobs_named_in(statement)
        named += [job for job in sources.jobs if job.is_current and CURRENT_JOB.search(statement)]
        jobs = named or ([] if re.match(rf"\W*(?:{ANOTHER_TIME}|al?s)\b", statement, re.IGNORECASE) else jobs)
        if not jobs:
            yield from ((deed, _by_its_words(case, deed)) for deed in _deeds(statement))
        elif not (named and REACHES_BACK.search(statement) and re.search(r"\byears\b", statement)):
            yield statement, [jobs]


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
