"""Plan a bid: its headings, and the obligations, criteria and share of the limit that each one gets."""

import re
from collections.abc import Sequence
from dataclasses import replace

from vouched.schemas.analyses import Limit, Obligation, OutlinePart, Survey
from vouched.schemas.documents import Lines
from vouched.schemas.folder import Setting
from vouched.tasks.draft.bid.outline_file import users_sections
from vouched.tasks.draft.bid.section import COVER_PAGE, Section, limit_in, words_in
from vouched.tasks.draft.bid.subjects import home_of, scored_by, subject_of
from vouched.tasks.text.words import terms

STANDARD: dict[Setting, tuple[str, ...]] = {
    "grant": ("The need", "Project plan", "Outcomes and evaluation", "Track record", "Budget"),
    "procurement": ("Approach", "Experience", "Team", "Timetable", "Price"),
    "other": ("Summary", "Background", "Plan", "Next steps"),
}
CRITERIA_AS_HEADINGS = range(3, 9)
"""How many criteria make an outline, where the buyer gives none."""
USUAL_WORDS, MOST_WORDS, FEWEST_WORDS = 400, 1500, 40
"""For a section with no limit of its own. More would be padding, which a person can do better."""
PRICE_WORDS, SUMMARY_WORDS, LETTER_WORDS, COVER_WORDS = 130, 250, 200, 120
LETTER = re.compile(r"cover(?:ing)? letter|letter of transmittal|transmittal letter")
LENGTH = re.compile(r"(\d[\d,]*)[ -](word|page|character)", re.IGNORECASE)


def main_sections(survey: Survey, setting: Setting, notes: Lines = ()) -> list[Section]:
    """Of the user's outline if `notes` hold one, or else of the buyer's, the criteria, or a standard one."""
    buyers, users = [_buyers_section(part) for part in survey.outline], users_sections(notes)
    sections = [_with_buyers_terms(section, buyers) for section, _ in users] or buyers
    if not any(section.is_counted for section in sections):
        sections += _fallback(survey, setting)
    moved = {key: at for at, (_, keys) in enumerate(users) for key in keys}
    owed = [it for it in survey.obligations if it.is_to_answer or it.is_work or it.obligation_id in moved]
    homes = {it: moved[it.obligation_id] if it.obligation_id in moved else _home(it, sections) for it in owed}
    scored = {it: scored_by(it.name, _counted_headings(sections)) for it in survey.criteria}
    planned = [
        replace(
            section,
            obligations=tuple(obligation for obligation, home in homes.items() if home == at),
            criteria=tuple(it for it, ats in scored.items() if at in ats or (section.is_counted and not ats)),
        )
        for at, section in enumerate(sections)
    ]
    counted = {at: section for at, section in enumerate(sections) if section.is_counted}
    weights = {at: sum((it.weight or 0) / len(ats) for it, ats in scored.items() if at in ats) for at in counted}
    shares = _shares(counted, weights, survey.limit, setting)
    return [replace(section, words=shares.get(at, section.words)) for at, section in enumerate(planned)]


def sections_to_write(survey: Survey, setting: Setting, notes: Lines) -> list[Section]:
    """With the other documents last, since they are the first to go when requests are short."""
    sections = main_sections(survey, setting, notes)
    if setting == "other":
        if survey.outline or users_sections(notes):
            return sections
        room = words_in(survey.limit) if survey.limit else MOST_WORDS // 2
        obligations = tuple(item for section in sections for item in section.obligations)
        return [Section("", obligations=obligations, criteria=survey.criteria, words=min(room, MOST_WORDS))]
    if setting == "grant":
        limit = _limit_for("summary|abstract", survey)
        words = min(words_in(limit), MOST_WORDS) if limit else SUMMARY_WORDS
        sections.append(Section("Executive summary", "executive_summary", limit=limit, words=words))
    if any(section.document == "letter" for section in sections):
        return sections
    limit = _limit_for("letter", survey)
    words = min(words_in(limit), LETTER_WORDS) if limit else LETTER_WORDS
    return [*sections, Section("Covering letter", "letter", limit=limit, words=words)]


def left_out_by_the_user(survey: Survey, sections: Sequence[Section]) -> list[str]:
    kept = {(section.source, _plain(section.heading)) for section in sections}
    return [part.heading for part in survey.outline if (part.source, _plain(part.heading)) not in kept]


def _buyers_section(part: OutlinePart) -> Section:
    """The buyer may list the cover page and the covering letter among the parts of the response."""
    heading = part.heading[:1].upper() + part.heading[1:]
    section = Section(heading, source=part.source, guidance=part.guidance, limit=part.limit)
    if part.sent_in:
        room = words_in(part.limit) if part.limit else PRICE_WORDS if part.sent_in == "price" else USUAL_WORDS
        return replace(section, document=part.sent_in, words=min(room, MOST_WORDS))
    if LETTER.fullmatch(_plain(heading)):
        return replace(section, document="letter", words=LETTER_WORDS)
    return replace(section, is_cover=True, words=COVER_WORDS) if COVER_PAGE.fullmatch(_plain(heading)) else section


def _counted_headings(sections: list[Section]) -> list[str]:
    """An empty one stands for a cover or a letter, which nothing is put into by its subject."""
    return [section.heading * section.is_counted for section in sections]


def _fallback(survey: Survey, setting: Setting) -> list[Section]:
    names = list(dict.fromkeys(criterion.name for criterion in survey.criteria))
    if setting == "procurement" and len(names) in CRITERIA_AS_HEADINGS and "plan" in map(subject_of, names):
        return [Section(name) for name in names]
    return [Section(heading) for heading in STANDARD[setting]]


def _plain(heading: str) -> str:
    """Without its number, capitals and punctuation."""
    return " ".join(re.findall(r"[^\W\d_]{2,}", heading.lower()))


def _with_buyers_terms(section: Section, buyers: list[Section]) -> Section:
    """Under one of the buyer's headings, the buyer's guidance holds, and so does the stricter of the two limits."""
    for theirs in buyers:
        if _plain(theirs.heading) == _plain(section.heading):
            limit = min(filter(None, [theirs.limit, section.limit]), key=words_in, default=None)
            return replace(theirs, heading=section.heading, instructions=section.instructions, limit=limit)
    return section


def _home(obligation: Obligation, sections: list[Section]) -> int:
    """Where the buyer has put it, or else by its subject."""
    for at, section in enumerate(sections):
        if obligation.source in (section.source, *section.guidance):
            return at
    headings = _counted_headings(sections)
    for at, heading in enumerate(headings):
        is_named = obligation.source.text.lower().startswith(heading.lower())
        if terms(heading) and (is_named or terms(heading) <= terms(obligation.section)):
            return at
    usual = "record" if obligation.kind == "eligibility" else "plan"
    return home_of(obligation.source.text, headings, usual)


def _shares(
    sections: dict[int, Section], weights: dict[int, float], limit: Limit | None, setting: Setting
) -> dict[int, int]:
    """A section with no limit of its own shares what is left by its criteria's weights. One that no criterion names
    counts as half of the lightest. A tender's price needs little room, whatever its weight."""
    room = {at: words_in(section.limit) for at, section in sections.items() if section.limit}
    if setting == "procurement":
        prices = (at for at, section in sections.items() if subject_of(section.heading) == "price")
        room = dict.fromkeys(prices, min(PRICE_WORDS, words_in(limit) // 10) if limit else PRICE_WORDS) | room
    least = min(filter(None, weights.values()), default=2) / 2
    free = {at: weight or least for at, weight in weights.items() if at not in room}
    left = words_in(limit) - sum(room.values()) if limit else USUAL_WORDS * len(free)
    room |= {at: max(FEWEST_WORDS, round(left * weight / sum(free.values()))) for at, weight in free.items()}
    room |= {at: min(room[at], MOST_WORDS) for at in free}
    scale = min(1.0, words_in(limit) / sum(room.values())) if limit else 1
    return {at: int(words * scale) for at, words in room.items()}


def _limit_for(document: str, survey: Survey) -> Limit | None:
    """The last limit whose line names the document before its number, and does not just exclude it."""
    for term in (term for term in reversed(survey.terms) if term.kind == "limit"):
        subject = re.split(r"\b(?:exclud|includ)", term.source.text.partition(term.value)[0])[0]
        if re.search(document, subject, re.IGNORECASE) and (found := LENGTH.search(term.value)):
            return limit_in(found, term.source)
    return None
