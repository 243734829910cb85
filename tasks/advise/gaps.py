"""What each applicant most often lacks, among the open postings that they could plausibly get."""

from collections.abc import Iterable

from vouched.schemas.findings import Gap
from vouched.schemas.matches import Match
from vouched.schemas.results import Application
from vouched.schemas.summaries import gaps_of
from vouched.tasks.match.screen.topics import topic_of
from vouched.tasks.understand.posting.conditions import ways_to_meet

MOST_GAPS = 8


def common_gaps(applications: Iterable[Application]) -> dict[str, list[Gap]]:
    """By the applicant's path, commonest first. Weak pairs are left out, or it would say that a nurse lacks Java."""
    lacking: dict[str, list[Application]] = {}
    for pair in applications:
        if not (pair.copy_of or pair.unwanted or pair.status == "closed") and gaps_of(pair):
            lacking.setdefault(pair.applicant, []).append(pair)
    return {applicant: _commonest(own) for applicant, own in lacking.items()}


def _commonest(pairs: list[Application]) -> list[Gap]:
    spellings: dict[object, str] = {}
    askings: dict[str, dict[str, Match]] = {}
    for pair in pairs:
        for match in sorted(gaps_of(pair), key=lambda match: match.priority == "nice"):
            for key, thing in _lacked(match).items():
                askings.setdefault(spellings.setdefault(key, thing), {}).setdefault(pair.application_id, match)

    # Things that are only ever asked for in one breath, as in "AutoCAD or SolidWorks", are one gap.
    together: dict[tuple[tuple[str, Match], ...], list[str]] = {}
    for thing, asked in askings.items():
        together.setdefault(tuple(asked.items()), []).append(thing)
    gaps = [
        Gap(
            thing=", ".join(things),
            example=asked_by[0][1].text,
            application_ids=tuple(application_id for application_id, _ in asked_by),
            required=sum(match.priority != "nice" for _, match in asked_by),
        )
        for asked_by, things in together.items()
    ]
    return sorted(gaps, key=lambda gap: (-len(gap.application_ids), -gap.required))[:MOST_GAPS]


def _lacked(match: Match) -> dict[object, str]:
    """Each thing under a key that other wordings of it share. Where code names nothing, the requirement's own words."""
    credentials = (way for way in ways_to_meet(match.text) if way.is_credential)
    names = [name for way in credentials for choice in way.choices for item in choice for name in item.names]
    # Of several credentials that are all asked for, a partial match does not say which is lacking.
    if things := match.lacks or (names if match.status == "missing" or len(set(names)) == 1 else ()):
        return {thing.casefold(): thing for thing in things}
    return {topic_of(match.text).subject: match.text.strip(" .;")}
