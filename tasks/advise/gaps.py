"""What applicants most often lack, among the postings that they could plausibly get."""

from collections.abc import Sequence

from vouched.schemas.findings import Gap, Gaps
from vouched.schemas.matches import Match
from vouched.schemas.results import Application
from vouched.schemas.summaries import gaps_of, is_plausible

MOST_GAPS = 10


def common_gaps(applications: Sequence[Application]) -> Gaps:
    """Weak pairs are left out, or the list would say that a nurse lacks Kubernetes."""
    plausible = [pair for pair in applications if is_plausible(pair) and not (pair.copy_of or pair.unwanted)]
    spellings: dict[str, str] = {}
    askings: dict[str, dict[int, Match]] = {}
    for index, pair in enumerate(plausible):
        for match in sorted(gaps_of(pair), key=lambda match: match.priority == "nice"):
            for thing in _lacked(match):
                askings.setdefault(spellings.setdefault(thing.casefold(), thing), {}).setdefault(index, match)

    # Things that are only ever asked for in one breath, as in "AutoCAD or SolidWorks", are one gap.
    together: dict[tuple[tuple[int, Match], ...], list[str]] = {}
    for thing, asked in askings.items():
        together.setdefault(tuple(asked.items()), []).append(thing)
    gaps = [
        Gap(
            thing=", ".join(things),
            example=asked_by[0][1].text,
            pairs=len(asked_by),
            required=sum(match.priority != "nice" for _, match in asked_by),
            applicants=tuple(dict.fromkeys(plausible[index].applicant for index, _ in asked_by)),
        )
        for asked_by, things in together.items()
    ]
    return Gaps(len(plausible), sorted(gaps, key=lambda gap: (-gap.pairs, -gap.required))[:MOST_GAPS])


def _lacked(match: Match) -> tuple[str, ...]:
    """Where code names nothing, the requirement's own words."""
    return match.lacks or (match.text.strip(" .;"),)
