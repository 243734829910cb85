"""Take the heading of each role apart into its title, employer and dates."""

import re
from itertools import groupby

from vouched.schemas.applicants import Applicant, Role
from vouched.schemas.documents import Lines
from vouched.tasks.language.dates import PERIOD, POINT, SEASON
from vouched.tasks.language.lists import pattern

WHEN = re.compile(rf"{SEASON}{POINT}(?:, {POINT})*\b", re.IGNORECASE)
BREAK = re.compile(r"\s*[|·•]\s*|\s+[–—@-]\s+|\s+at\s+(?=[A-Z])|—|\s*\(\s*\)\s*|:\s+")
COMMA = re.compile(r",\s+(?!(?:Inc|LLC|LLP|Ltd|Co|P\.?C|S\.?A)\b(?!-))")
PLACE = re.compile(r"(?:^|,\s+)(?:[A-Z][\w.'-]+ ?){1,3}, (?:[A-Z]{2}|USA|S\.Korea)(?: \d{5})?$")
NOT_A_NAME = re.compile(
    r"remote|hybrid|on-?site|(?:full|part).time|contract|(?:\d+ (?:years?|yrs?|months?|mos?) ?)+|\W*", re.I
)


def find_roles(applicant: Applicant) -> list[Role]:
    roles: list[Role] = []
    in_roles = (item for item in applicant.cv if item.section == "experience" and item.entry is not None)
    employer_above = None
    for _, grouped in groupby(in_roles, lambda item: item.entry):
        items = [item for item in grouped if not item.line.is_flagged]
        heading = tuple(item.line for item in items if item.part == "entry")
        body = tuple(item.line for item in items if item.part != "entry")
        title, organisation = _title_and_organisation(heading)
        # An employer may head several roles, which then give only their titles.
        if not body and not (title and pattern("job_titles").search(title)):
            employer_above = organisation or title
            continue
        if organisation and len(heading) > 1 and organisation in heading[0].text:
            employer_above = organisation
        elif organisation:
            employer_above = None
        dates = next(
            (found[0] for form in (PERIOD, WHEN) for line in heading if (found := form.search(line.text))), None
        )
        roles.append(
            Role(title=title, organisation=organisation or employer_above, dates=dates, heading=heading, body=body)
        )
    return roles


def _title_and_organisation(heading: Lines) -> tuple[str | None, str | None]:
    stated = {line.states: line.text for line in heading}
    if "title" in stated:
        return stated["title"], stated.get("organisation")
    phrases = [phrase for line in heading for phrase in _phrases(line.text)]
    parts = [(number, part) for number, phrase in enumerate(phrases) for part in COMMA.split(phrase)]
    titles = [item for item in parts if pattern("job_titles").search(item[1])]
    title = next(
        (item for item in titles if not pattern("organisations").search(item[1])), titles[0] if titles else None
    )
    if title is None:
        named = next((item for item in parts if pattern("organisations").search(item[1])), None)
        title = next((item for item in parts if item != named), None)
    if title is None:
        return None, parts[0][1] if parts else None
    # In "Staff Nurse, Emergency Department | Bayou Crest", what follows the comma is part of the title.
    elsewhere = [part for number, part in parts if number != title[0] and not _is_place_name(phrases[number])]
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
