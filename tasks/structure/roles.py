"""Take the heading of each role apart into its title, employer and dates."""

import re
from itertools import groupby

from vouched.schemas.applicants import Applicant, CvLine, Role
from vouched.schemas.documents import Lines
from vouched.tasks.language.dates import PERIOD, POINT, SEASON
from vouched.tasks.language.lists import pattern

WHEN = re.compile(rf"{SEASON}{POINT}(?:, {POINT})*\b", re.IGNORECASE)
SELF_EMPLOYED = re.compile(r"self.employed|freelancer?", re.IGNORECASE)
BREAK = re.compile(r"\s*[|·•]\s*|\s+[–—@-]\s+|\s+at\s+(?=[A-Z])|—|\s*\(\s*\)\s*|:\s+")
COMMA = re.compile(r",\s+(?!(?:Inc|LLC|LLP|Ltd|Co|P\.?C|S\.?A)\b(?!-)|\w+ & \w+(?:,|$))")
PLACE = re.compile(r"(?:^|,\s+)(?:[A-Z][\w.'-]+ ?){1,3}, (?:[A-Z]{2}|USA|S\.Korea)(?: \d{5})?$")
NOT_A_NAME = re.compile(
    r"remote|hybrid|on-?site|(?:full|part).time|contract|(?:\d+ (?:years?|yrs?|months?|mos?) ?)+|\W*", re.I
)


def find_roles(applicant: Applicant) -> list[Role]:
    in_roles = (item for item in applicant.cv if item.section == "experience" and item.entry is not None)
    entries = [
        [item for item in items if not item.line.is_flagged] for _, items in groupby(in_roles, lambda item: item.entry)
    ]
    headings = [tuple(item.line for item in items if item.part == "entry") for items in entries]
    # Where no word marks the title, it stands where it does in this CV's other roles.
    places = [at for heading in headings if (at := _title_place(heading)) is not None]
    usual_place = max(places, key=places.count, default=0)

    roles: list[Role] = []
    employer_above = None
    for items, heading, below in zip(entries, headings, [*headings[1:], ()], strict=False):
        if _is_employer(items, heading, below):
            employer_above = _without_remark(_parts(heading)[0][1])
            continue
        title, organisation = _title_and_organisation(heading, usual_place)
        if organisation:  # An employer that stands above its first role stands for the next ones too.
            employer_above = organisation if heading[1:] and organisation in heading[0].text else None
        dates = next(
            (found[0] for form in (PERIOD, WHEN) for line in heading if (found := form.search(line.text))), None
        )
        body = tuple(item.line for item in items if item.part != "entry")
        roles.append(
            Role(title=title, organisation=organisation or employer_above, dates=dates, heading=heading, body=body)
        )
    return roles


def _is_employer(items: list[CvLine], heading: Lines, below: Lines) -> bool:
    """An entry with no title and no bullets of its own, which heads the roles under it."""
    is_bare = not any(item.part == "bullet" or item.line.states for item in items)
    return is_bare and bool(_parts(heading)) and _title_place(heading) is None and _title_place(below) is not None


def _title_place(heading: Lines) -> int | None:
    return next((number for number, part in _parts(heading) if pattern("job_titles").search(part)), None)


def _parts(heading: Lines) -> list[tuple[int, str]]:
    """The pieces between commas, each with the number of its phrase."""
    phrases = (phrase for line in heading for phrase in _phrases(line.text))
    return [(number, part) for number, phrase in enumerate(phrases) for part in COMMA.split(phrase)]


def _title_and_organisation(heading: Lines, usual_place: int) -> tuple[str | None, str | None]:
    stated = {line.states: line.text for line in heading}
    if "title" in stated:
        return stated["title"], stated.get("organisation")
    phrases, parts = [phrase for line in heading for phrase in _phrases(line.text)], _parts(heading)
    titles = [item for item in parts if pattern("job_titles").search(item[1])]
    titles.sort(key=lambda item: bool(SELF_EMPLOYED.fullmatch(item[1])))
    title = next(
        (item for item in titles if not pattern("organisations").search(item[1])), titles[0] if titles else None
    )
    if title is None:
        named = next((item for item in parts if pattern("organisations").search(item[1])), None)
        unnamed = [item for item in parts if item != named]
        title = next((item for item in unnamed if item[0] == usual_place), unnamed[0] if unnamed else None)
    if title is None:
        return None, parts[0][1] if parts else None
    # In "Staff Nurse, Emergency Department | Bayou Crest", what follows the comma is part of the title.
    apart = [(number, part) for number, part in parts if number != title[0]]
    elsewhere = [part for number, part in apart if not _is_place_name(phrases[number])]
    if not elsewhere and "," not in phrases[title[0]]:
        elsewhere = [part for _, part in apart]
    beside = [part for number, part in parts if number == title[0] and part != title[1]]
    is_employer_beside = any(pattern("organisations").search(part) for part in beside) or (
        bool(beside) and not phrases[title[0]].startswith(title[1])
    )
    if elsewhere and not is_employer_beside:
        return phrases[title[0]], _without_remark(elsewhere[0])
    others = [*beside, *(part for number, part in parts if number != title[0])]
    named_beside = [part for part in beside if pattern("organisations").search(part)]
    return title[1], _without_remark((named_beside or others)[0]) if others else None


def _phrases(text: str) -> list[str]:
    """What a line says apart from dates and places."""
    undated = PERIOD.sub(" | ", text) if PERIOD.search(text) else WHEN.sub(" | ", text)
    phrases = (
        PLACE.sub("", phrase.strip(" ,;*")).strip(" ,;")
        for phrase in BREAK.split(re.sub(r"\(\s*\|\s*\)", "|", undated))
    )
    return [
        phrase
        for phrase in phrases
        if not (phrase.endswith(".") and phrase.split()[-1].islower())
        if (not NOT_A_NAME.fullmatch(phrase) and not phrase[0].isdigit())
        or re.fullmatch(r"\d\w+(?: [A-Z]\w+)*", phrase)
    ]


def _is_place_name(phrase: str) -> bool:
    """Such as "Berlin, Germany": two short names and nothing that marks an organisation."""
    return bool(re.fullmatch(r"[A-Z][\w.]+(?: [A-Z]\w+)?, [A-Z][\w.]+", phrase)) and not pattern(
        "organisations"
    ).search(phrase)


def _without_remark(name: str) -> str:
    return re.sub(r"\s*\([a-z][^)]*\)$", "", name)
