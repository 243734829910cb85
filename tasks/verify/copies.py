"""The parts of a document that must be copies: a role's heading, the contact details, an unchanged line."""

import re
from itertools import groupby

from vouched.schemas.applicants import cv_id
from vouched.schemas.documents import Line
from vouched.tasks.text.dates import PERIOD, YEAR, months_of
from vouched.tasks.text.links import addresses, without_addresses
from vouched.tasks.text.lists import pattern
from vouched.tasks.text.places import places
from vouched.tasks.text.quantities import plain_digits
from vouched.tasks.text.skills import find_skills
from vouched.tasks.text.vocabulary import located_words
from vouched.tasks.verify.claims.aliases import respelled
from vouched.tasks.verify.claims.arithmetic import figures_in
from vouched.tasks.verify.claims.case import overlap, quoted
from vouched.tasks.verify.claims.names import has_name
from vouched.tasks.verify.claims.sources import PHONE, Job, Sources
from vouched.tasks.verify.claims.unsure import Unsure
from vouched.tasks.verify.claims.years import with_full_years
from vouched.tasks.verify.exact.titles import JUNIOR

CONTACT_LABEL = re.compile(r"\b(?:e-?mail|phone|tel|mobile|address)\b[.:]?", re.IGNORECASE)
DURATION = re.compile(r"(?:\b\d+ (?:years?|months?|yrs?|mos?)\b ?)+")
PHRASE_BREAK = re.compile(r"[|·•,()@/]|\s[–—-]\s|—|\sat\s")


def wording(text: str) -> tuple[object, ...]:
    """Equal for texts that differ only in case, punctuation, a leading "I", or how a figure or a skill is spelled."""
    text = plain_digits(text).removeprefix("I ")
    known: list[tuple[int, int, object]] = [(skill.start, skill.end, skill.name) for skill in find_skills(text)]
    known += [(figure.start, figure.end, (figure.value, figure.unit)) for figure in figures_in(text)]
    rest = [
        (*found.span(), found[0].lower())
        for found in re.finditer(r"\w+|[+<>~]", text)
        if not any(start <= found.start() < end for start, end, _ in known)
    ]
    return tuple(meaning for _, _, meaning in sorted(known + rest, key=lambda token: token[0]))


def job_headed_by(heading: str, sources: Sources) -> Job | None:
    months = months_of(heading, sources.today)

    def likeness(job: Job) -> float:
        is_at_that_time = bool(set(job.months) & set(months))
        return (
            2 * job.is_named_in(heading)
            + overlap(located_words(heading), f"{job.title} {job.employer}")
            + is_at_that_time / 2
            + (is_at_that_time and job.months == months)
        )

    best = max(sources.jobs, key=likeness, default=None)
    if months and all(job.months != months for job in sources.jobs):
        for key, line in sources.evidence.items():  # A role that code did not take for one when it read the CV.
            if months_of(line.text, sources.today) == months and overlap(located_words(heading), line.text) >= 2:
                return Job((key,), "", "", "", months, is_current=False)
    return best if best and likeness(best) >= 1 else None


def same_heading_in_cv(heading: str, sources: Sources) -> list[str]:
    """The CV's line, or its whole group of lines between bullets, that has exactly these words in any order.

    This holds however code has read the CV's roles, which a model may have corrected for the writer.
    """

    def words(text: str) -> set[object]:
        text = PERIOD.sub(lambda period: period[0].replace(" to ", " "), with_full_years(text, sources.today))
        return set(wording(text)) - {"at"}

    lines = [(cv_id(index), item) for index, item in enumerate(sources.applicant.cv)]
    runs = groupby(lines, lambda pair: pair[1].line.kind != "bullet" and pair[1].part not in ("section", "bullet"))
    groups = [[key for key, _ in run if key in sources.evidence] for is_group, run in runs if is_group]
    wanted = words(heading)
    candidates = (*([key] for group in groups for key in group), *groups)
    return next(
        (ids for ids in candidates if words(" | ".join(sources.evidence[key].text for key in ids)) == wanted), []
    )


def heading_objection(heading: str, job: Job | None, original: list[str], sources: Sources) -> str | None:
    if job is None:
        return "The CV has no such role."
    heading, source = (with_full_years(text, sources.today) for text in (heading, " | ".join(original)))
    dates = found[0] if (found := PERIOD.search(source)) else job.dates
    its_months = job.months or months_of(dates, sources.today)
    period, months = PERIOD.search(heading), months_of(heading, sources.today)
    has_only_years = period and not re.search(r"[/.]|[a-z]{3}\.? \d|\d-\d\d\b", period[0].replace(" to ", " "), re.I)
    same_years = re.findall(YEAR, period[0] if period else "") == re.findall(YEAR, dates)
    if period and months != its_months and not (has_only_years and same_years):
        return f"The CV dates this role {job.dates or dates or 'nowhere'}."
    stated = sum(int(n) * (12 if unit == "y" else 1) for n, unit in re.findall(r"\b(\d+) ([ym])(?:ear|r|o)", heading))
    if stated > len(its_months) + 6:
        return f"The CV dates this role {job.dates or dates or 'nowhere'}."
    text = respelled(plain_digits(DURATION.sub("|", PERIOD.sub("|", heading))), original)
    # "Data Engineer" cannot be pieced together from "Software Engineer" and "vehicle data".
    known = [job.title, job.employer, *PHRASE_BREAK.split(source)]
    new = [phrase for phrase in _phrases(text) if not any(has_name(part, phrase) for part in known)]
    if names := [phrase for phrase in new if not _only_describes(phrase)]:
        return f"The CV's heading for this role lacks {quoted(names)}."
    if lost := [word for word in JUNIOR.findall(job.title) if not has_name(heading, word)]:
        return f"It drops {quoted(lost)} from the title."
    return Unsure(f"The CV's heading for this role lacks {quoted(new)}.") if new else None


def _only_describes(phrase: str) -> bool:
    """A state, or words in lower case for what the employer does: neither a title nor an employer."""
    is_state = phrase in places() or phrase in places().values()
    return is_state or (phrase.islower() and not pattern("job_titles").search(phrase) and not figures_in(phrase))


def _phrases(text: str) -> list[str]:
    return [phrase.strip() for phrase in PHRASE_BREAK.split(text) if re.search(r"\w", phrase)]


def new_link(line: Line, sources: Sources, *, in_text: bool = False) -> str | None:
    own = [*(item.line for item in sources.applicant.cv), *sources.applicant.sources, *sources.brief.lines.values()]
    written = [link.url for link in line.links if not link.url.startswith("tel:")] + [line.text] * in_text
    if not (found := addresses(" ".join(written))):
        return None
    known = addresses(" ".join(text for other in own for text in (other.text, *(link.url for link in other.links))))
    new = [link for key, link in found.items() if key not in known]
    return f"The sources lack the link {quoted(new)}." if new else None


def new_contact_detail(line: Line, sources: Sources) -> str | None:
    digits = [re.sub(r"\D", "", item.line.text) for item in sources.applicant.cv]
    phones = PHONE.findall(without_addresses(line.text))
    new = [phone for phone in phones if not any(re.sub(r"\D", "", phone)[-9:] in known for known in digits)]
    return f"The sources lack the number {quoted(new)}." if new else new_link(line, sources, in_text=True)


def is_own_letterhead(line: Line, sources: Sources) -> bool:
    """Contact details may be laid out anew, but each phrase must be from one of the CV's own."""
    own = [item.line.text for item in sources.applicant.cv if item.section == "contact"]
    text = respelled(CONTACT_LABEL.sub("|", PHONE.sub("|", without_addresses(line.text))), own)
    return all(any(phrase in other or has_name(other, phrase) for other in own) for phrase in _phrases(text))


def without_contact_details(line: Line) -> Line:
    text = PHONE.sub("", without_addresses(line.text))
    return line.having(text=re.sub(r"(?:\s*[|·•]\s*)+", " | ", text).strip(" |"))
