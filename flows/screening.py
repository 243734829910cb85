"""Screen, rank and record the pairs, a few applicants at a time, so that their evidence is never all in memory."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial

from prefect import unmapped
from prefect.futures import PrefectFuture

from vouched.flows.runtime import progress
from vouched.flows.runtime.stages import as_is, stage
from vouched.flows.runtime.workers import Workers, in_chunks, results_of
from vouched.schemas.folder import Pair
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.match.identify.pairs import PairIdentifier
from vouched.tasks.match.screen.copies import with_copies_marked
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.match.screen.pairs import screen
from vouched.tasks.match.screen.screening_cache import ScreeningCache
from vouched.tasks.match.screen.shortlist import best_first, shortlist, with_positions
from vouched.tasks.store.current_results import CurrentResults

PAIRS_PER_GROUP = 2_000
PAIRS_PER_TASK = 500  # A task run costs as much as screening fifty pairs does.


@stage("screen pairs", "screen pairs {span}")
def screen_pairs(
    span: str, chunk: Sequence[Pair], library: DocumentLibrary, run_id: str, today: date
) -> list[Application]:
    return [screen(pair, library, run_id, today) for pair in chunk]


def screen_all(
    pairs: Sequence[Pair],
    identifier: PairIdentifier,
    screenings: ScreeningCache,
    current: CurrentResults,
    settings: Settings,
    workers: Workers,
) -> list[Application]:
    """Records every pair, and returns those to write for: whole, and best first."""
    total, done = len(pairs), 0
    chosen: list[Application] = []
    progress.report("Screening", 0, total)
    for group in _groups(pairs):
        known = screenings.known(group)
        if known:
            progress.report("Screening", len(known), total)
        screened = list(known.values())
        new = [pair for pair in group if pair.application_id not in known]
        for found in results_of(_start_screening(new, done + len(known), screenings, workers)):
            screened += found
            progress.report("Screening", len(found), total)
        screenings.keep(screened)
        done += len(group)

        by_id = {pair.application_id: pair for pair in group}
        screened = [item.having(**identifier.identity_of(by_id[item.application_id])) for item in screened]
        ranked = with_positions(with_copies_marked(screened, screenings.library, current.earlier), current.earlier)
        whole = partial(screenings.whole, by_id)
        current.enter_screened(ranked, whole)
        chosen += map(whole, shortlist(ranked, current.earlier, settings))
    current.enter_departures()
    screenings.clear_unused()
    return best_first(chosen)


def _groups(pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
    """Positions and copies are among one applicant's pairs, so those stay together."""
    by_applicant: dict[str, list[Pair]] = {}
    for pair in pairs:
        by_applicant.setdefault(pair.applicant.path, []).append(pair)
    group: list[Pair] = []
    for own in by_applicant.values():
        if group and len(group) + len(own) > PAIRS_PER_GROUP:
            yield group
            group = []
        group += own
    yield group


def _start_screening(
    pairs: list[Pair], before: int, screenings: ScreeningCache, workers: Workers
) -> list[PrefectFuture[list[Application]]]:
    """In order of their briefs, so that each brief travels to a worker once."""
    chunks = in_chunks(sorted(pairs, key=lambda pair: pair.brief.path), PAIRS_PER_TASK, before)
    libraries = [screenings.library.part_for(chunk) for chunk in chunks.values()]
    mapped = {"span": list(chunks), "chunk": as_is(list(chunks.values())), "library": as_is(libraries)}
    same = {"run_id": unmapped(screenings.run_id), "today": unmapped(screenings.today)}
    return workers.map(screen_pairs, mapped | same)  # type: ignore[arg-type]
