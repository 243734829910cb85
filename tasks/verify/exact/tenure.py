"""Years and lengths of service, worked out from the dates of the roles."""

import re
from collections.abc import Iterable

from vouched.tasks.text.dates import PERIOD, YEAR
from vouched.tasks.text.quantities import Figure
from vouched.tasks.text.skills import implied_by, skill_names
from vouched.tasks.text.vocabulary import located_words, vocabulary_of
from vouched.tasks.verify.claims.case import ClaimInContext
from vouched.tasks.verify.claims.sources import Job, months_served
from vouched.tasks.verify.claims.unsure import Unsure

STARTS = re.compile(r"\b(?:since|from|seit|von|between|(?:joined|started)\b.{0,40} in) (?:\w+ )?$", re.IGNORECASE)
ENDS = re.compile(r"(?:\b(?:to|until|through|bis)(?: the \w+ of)?|left\b.{0,40} in|\d ?[-–]) ?(?:[^\W\d]+ )?$", re.I)
# The years were spent before the employer that the sentence names, or not only there.
REACHES_BACK = re.compile(
    r"\b(?:came to|beg[au]n|started|join(?:ed|ing)|before|prior to|arrived|including"
    r"|most recently|now|currently|behind me|bevor)\b",
    re.IGNORECASE,
)
# One employer, and not the first of a list.
SPENT_AT = re.compile(r" (?:at|with|bei) [A-Z](?:(?! before | after )[^,;])*+(?!, [A-Z])")
AT_LEAST = re.compile(r"(?:over|more than|at least|über|mehr als) (?:an? |einem )?$", re.IGNORECASE)
NEARLY = re.compile(r"(?:nearly|almost|close to|fast|knapp) (?:an? |ein )?$", re.IGNORECASE)
STATEMENT_BREAK = re.compile(r";| (?:before|after|followed by|then) |, (?=(?:(?!including)\w+ ){1,3}years\b)")
SEVERAL_STATEMENTS = re.compile(r";|,? (?:and|but|while) (?!\d)|, (?=\w+ing\b|most\b|first\b)")
SUBJECT_END = re.compile(r"[,;.]|\b(?:before|after|I|ich|who|which|gave|taught|has|have)\b")


def is_calendar_year(figure: Figure, text: str) -> bool:
    counts_something = re.match(
        r"(?: (?!(?:a[ts]|was|has|and|in|to|with|for|I)\b)[a-z]+){1,3}(?<!ss)(?<=s)\b", text[figure.end :]
    )
    is_dated = re.search(r"\b(?:in|since|the|until|of) $", text[: figure.start], re.IGNORECASE)
    return bool(re.fullmatch(YEAR, figure.spelling) and (is_dated or not counts_something))


def misdated(case: ClaimInContext, figure: Figure) -> str | None:
    """A year must be in the lines. One that starts or ends a period must do so there, at the same employer."""
    year, before = figure.spelling, case.text[: figure.start]
    edges = ["start", "since"] if STARTS.search(before) else ["end"] if ENDS.search(before) else []
    named = [] if REACHES_BACK.search(case.text) else case.sources.jobs_named_in(case.text)
    for line_id, text in case.lines.items():
        job = case.sources.job_of.get(line_id)
        if named and job not in named and (job or edges):
            continue
        dates = (period[edge] or "" for period in PERIOD.finditer(text) for edge in edges or PERIOD.groupindex)
        if any(year in part for part in (PERIOD.sub("", text), *dates)):
            return None
    reason = f"Its lines do not bear out the year {year}."
    # In a sentence of several statements, the year need not belong to the employer that is named.
    has_year = any(year in text for text in case.lines.values())
    return Unsure(reason) if has_year and named and SEVERAL_STATEMENTS.search(case.text) else reason


def may_be_years(case: ClaimInContext, figure: Figure) -> bool:
    """As "four" is in "ten years, six in general practice and four in surgery", if the career is that long."""
    is_bare = not figure.unit and re.match(r" (?:more|in|as|at|with|on|of|\w+ing)\b|[,.;]", case.text[figure.end :])
    fits = not isinstance(figure.value, str) and figure.value <= _years_in(case.sources.jobs) + 0.5
    is_career = figure.unit == "year" and case.text.startswith(" of ", figure.end)  # "Within 14 years of nursing".
    is_part = is_bare and re.search(r"\byears\b", case.text[: figure.start])
    return bool(fits and case.proposal.kind == "fact" and (is_career or is_part))


def is_tenure(case: ClaimInContext, figure: Figure) -> bool:
    """A length of service, unlike the time that one piece of work took."""
    if case.proposal.kind != "fact" or (figure.unit != "year" and figure.value != "decades"):
        return False
    if "-year" in figure.spelling and not re.match(
        " (?:career|tenure|stint|spell|internship|apprenticeship|role|background)", case.text[figure.end :]
    ):
        return False
    return not re.search(r"\b(?:within|every|(?<!put )in(?: just| only| under)?) $", case.text[: figure.start])


def overstated(case: ClaimInContext, figure: Figure, *, by_wording: bool = False) -> str | None:
    """Years may be rounded to the nearest. Too few are wrong only for a named role that has ended.

    Years with no employer, title or skill beside them are held to the whole career or, `by_wording`, to the roles
    that have their words.
    """
    years, before = 20.0 if isinstance(figure.value, str) else float(figure.value), case.text[: figure.start]
    is_floor = bool(AT_LEAST.search(before)) or "+" in figure.spelling
    statement = _statement(case.text, figure)
    spent = SPENT_AT.match(case.text, figure.end)
    named = case.sources.jobs_named_in(spent[0] if spent else "")
    named = named or ([] if REACHES_BACK.search(statement) else case.sources.jobs_named_in(statement))
    meant = named or _jobs_showing(case, figure, statement, by_wording)
    for jobs in [meant, *([job] for job in named)]:
        served = _years_in(jobs)
        is_exact = named and not is_floor and not any(job.is_current for job in jobs)
        most = served + (0.1 if is_floor else 1.0 if NEARLY.search(before) else 0.5)
        if served and years <= most and not (is_exact and years <= served - 1):
            return None
    reason = f"Its lines lack the number “{figure.spelling}”, and no role's dates bear it out."
    if served := _years_in(meant):
        employers = " and ".join(dict.fromkeys(map(str, meant)))
        reason = f"The dates of {employers} come to {served:.1f} years, not “{figure.spelling}”."
    # Unless the claim says where the years were spent, code has only guessed which roles are meant.
    is_placed = named and (spent or not SEVERAL_STATEMENTS.search(statement))
    return reason if is_placed or years > _years_in(case.sources.jobs) + 1 else Unsure(reason)


def _years_in(jobs: Iterable[Job]) -> float:
    return months_served(jobs) / 12


def _statement(text: str, figure: Figure) -> str:
    cuts = [0, *(found.start() for found in STATEMENT_BREAK.finditer(text)), len(text)]
    return text[max(cut for cut in cuts if cut <= figure.start) : min(cut for cut in cuts if cut > figure.start)]


def _jobs_showing(case: ClaimInContext, figure: Figure, statement: str, by_wording: bool) -> list[Job]:
    """The roles that show what the years were spent on. A skill that is in no role has no dates."""
    after = SUBJECT_END.split(case.text[figure.end :])[0]
    if (held := re.match(r"(?: of experience)? as (?:an? |the )?(.+?)(?= (?:at|in|with|for)\b|$)", after)) and (
        titled := _jobs_titled(case, held[1])
    ):
        return titled
    if re.match(r"(?: of)? experience \w+ing\b", after) and not any(word.is_skill for word in located_words(after)):
        return list(case.sources.jobs)
    subject = after if any(word.is_specific for word in located_words(after)) else statement
    if not by_wording and not any(word.is_skill for word in located_words(after)):
        return list(case.sources.jobs)
    showing = [job for item in re.split(r"\b(?:and|und|or)\b|,", subject) for job in _showing(case, item)]
    names_a_skill = any(word.is_skill for word in located_words(subject))
    return list(dict.fromkeys(showing or ([] if names_a_skill else case.sources.jobs)))


def _jobs_titled(case: ClaimInContext, titles: str) -> list[Job]:
    def is_titled(job: Job, title: str) -> bool:
        implied = (word for skill in skill_names(job.title) for word in implied_by(skill))
        return bool(words := located_words(title)) and all(map(vocabulary_of(job.title, *implied).holds_root, words))

    return [job for job in case.sources.jobs if any(is_titled(job, title) for title in titles.split(" and "))]


def _showing(case: ClaimInContext, phrase: str) -> list[Job]:
    """By the rarest of the phrase's words. A word that most of the roles show names the whole career."""
    jobs = case.sources.jobs
    said = {job: vocabulary_of(*case.sources.texts_of([job])) for job in jobs}
    telling = [word for word in located_words(phrase) if word.is_specific]
    found = {word: [job for job in jobs if said[job].holds_root(word)] for word in telling}
    if skills := [showing for word, showing in found.items() if word.is_skill]:
        return min(skills, key=len)
    fewest = min(map(len, filter(None, found.values())), default=0)
    if 2 * fewest > len(jobs):
        return list(jobs)
    return [job for showing in found.values() if len(showing) == fewest for job in showing]
