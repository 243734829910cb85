"""The index's grid of scores, applicants against postings, limited to the best of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vouched.schemas.results import Application

MOST_POSTINGS = 40
MOST_APPLICANTS = 60
SHADES = (35, 50, 62, 75)
"""The scores at which a cell becomes a shade stronger."""


class Cell(NamedTuple):
    """One pair in the grid."""

    rank: int
    pair: Application

    @property
    def shade(self) -> int:
        return 0 if self.pair.verdict == "ineligible" else sum((self.pair.score or 0) >= least for least in SHADES)


class Row(NamedTuple):
    """One posting in the grid."""

    best: Application
    cells: list[Cell | None]


@dataclass(frozen=True)
class HeatMap:
    """The grid, with the totals that it was cut down from."""

    applicants: list[str]
    rows: list[Row]
    all_applicants: int
    all_postings: int
    shades: tuple[int, ...] = SHADES


def heat_map(applications: Sequence[Application]) -> HeatMap | None:
    """`applications` are best first. Each applicant's best posting has a row before any other has."""
    cells = {
        (pair.brief, pair.applicant): Cell(rank, pair)
        for rank, pair in enumerate(applications, start=1)
        if pair.score is not None and pair.in_folder and not pair.copy_of
    }
    of_applicant: dict[str, Application] = {}
    of_posting: dict[str, Application] = {}
    for _, pair in cells.values():
        of_applicant.setdefault(pair.applicant, pair)
        of_posting.setdefault(pair.brief, pair)
    if len(of_applicant) < 2:
        return None
    applicants = list(of_applicant)[:MOST_APPLICANTS]
    by_claim = dict.fromkeys([*(of_applicant[applicant].brief for applicant in applicants), *of_posting])
    shown = set(list(by_claim)[:MOST_POSTINGS])
    rows = [
        Row(best, [cells.get((brief, applicant)) for applicant in applicants])
        for brief, best in of_posting.items()
        if brief in shown
    ]
    return HeatMap(applicants, rows, len(of_applicant), len(of_posting))
