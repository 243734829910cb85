"""The parts of a document that must be copies: a role's heading, the contact details, an unchanged line."""

import re

from vouched.schemas.documents import Line
from vouched.tasks.check.aliases import respelled
from vouched.tasks.check.arithmetic import figures_in
from vouched.tasks.check.case import overlap, quoted
from vouched.tasks.check.names import has_name
from vouched.tasks.check.sources import Job, Sources
from vouched.tasks.check.titles import JUNIOR
from vouched.tasks.language.dates import PERIOD, YEAR, months_of
from vouched.tasks.language.links import addresses, without_addresses
from vouched.tasks.language.quantities import plain_digits
from vouched.tasks.language.skills import find_skills
from vouched.tasks.language.vocabulary import located_words

CONTACT_LABELS = ("email", "mail", "phone", "tel", "mobile", "cover", "letter", "cv", "resume", "curriculum", "vitae")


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
    def likeness(job: Job) -> float:
        is_at_that_time = bool(set(job.months) & set(months_of(heading, sources.today)))
        return (
            2 * job.is_named_in(heading)
            + overlap(located_words(heading), f"{job.title} {job.employer}")
            + is_at_that_time / 2
        )

    best = max(sources.jobs, key=likeness, default=None)
    return best if best and likeness(best) >= 1 else None


def heading_objection(heading: str, job: Job | None, original: list[str], sources: Sources) -> str | None:
    if job is None:
        return "The CV has no such role."
    source = " | ".join(original)
    period, months = PERIOD.search(heading), months_of(heading, sources.today)
    has_only_years = period and not re.search(r"[/.]|[a-z]{3}\.? \d|\d-\d\d\b", period[0].replace(" to ", " "), re.I)
    same_years = re.findall(YEAR, period[0] if period else "") == re.findall(YEAR, job.dates)
    if period and months != job.months and not (has_only_years and same_years):
        return f"The CV dates this role {job.dates or 'nowhere'}."
    text = respelled(plain_digits(PERIOD.sub("", heading)), original)
    parts = [*(word.text for word in located_words(text)), *(figure.spelling for figure in figures_in(text))]
    if new := [part for part in parts if not has_name(source, part)]:
        return f"The CV's heading for this role lacks {quoted(new)}."
    if lost := [word for word in JUNIOR.findall(job.title) if not has_name(heading, word)]:
        return f"It drops {quoted(lost)} from the title."
    return None


def letterhead_objection(line: Line, sources: Sources, *, only_links: bool = False) -> str | None:
    """Contact details may be laid out anew, but each address, number and word of them must be in the CV."""
    own = [*(item.line for item in sources.applicant.cv), *sources.applicant.sources, *sources.brief.lines.values()]
    everything = " ".join(text for other in own for text in (other.text, *(link.url for link in other.links)))
    written = [link.url for link in line.links if not link.url.startswith("tel:")]
    written += [] if only_links else [line.text]
    if new := [link for key, link in addresses(" ".join(written)).items() if key not in addresses(everything)]:
        return f"The sources lack the link {quoted(new)}."
    if only_links:
        return None
    text, digits = without_addresses(line.text), re.sub(r"\D", "", everything)
    new = [number for number in re.findall(r"\d[\d ().-]*\d", text) if re.sub(r"\D", "", number)[-9:] not in digits]
    words = (word.text for word in located_words(text) if word.text.lower() not in CONTACT_LABELS)
    new += [word for word in words if word not in everything and not has_name(respelled(everything, [text]), word)]
    return f"The sources lack {quoted(new)}." if new else None
