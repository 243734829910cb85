"""Screen, rank and record the pairs, a few applicants at a time, so that their evidence is never all in memory."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial

from vouched.flows.runtime import progress
from vouched.flows.runtime.stages import stage
from vouched.flows.runtime.workers import Chunk, Workers, in_chunks, map_chunks
from vouched.schemas.folder import Pair
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.match.identify.pairs import PairIdentifier
from vouched.tasks.match.preferences.pairs import AllPreferences, with_preferences
from vouched.tasks.match.screen.copies import with_copies_marked
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.match.screen.pairs import screen
from vouched.tasks.match.screen.screening_cache import ScreeningCache
from vouched.tasks.match.screen.shortlist import best_first, shortlist, with_positions
from vouched.tasks.store.current_results import CurrentResults

PAIRS_PER_GROUP = 2_000
PAIRS_PER_TASK = 500  # A task run costs as much as screening fifty pairs does.


@stage("screen pairs", "screen pairs {chunk.span}")
def screen_pairs(chunk: Chunk[Pair, DocumentLibrary], run_id: str, today: date) -> list[Application]:
    return [screen(pair, chunk.documents, run_id, today) for pair in chunk.items]


def screen_all(
    pairs: Sequence[Pair],
    identifier: PairIdentifier,
    screenings: ScreeningCache,
    current: CurrentResults,
    preferences: AllPreferences,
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
        # In order of their briefs, so that each brief travels to a worker once.
        new = sorted((pair for pair in group if pair.application_id not in known), key=lambda pair: pair.brief.path)
        chunks = in_chunks(new, PAIRS_PER_TASK, screenings.library.part_for, before=done + len(known))
        for found in map_chunks(workers, screen_pairs, chunks, run_id=screenings.run_id, today=screenings.today):
            screened += found
            progress.report("Screening", len(found), total)
        screenings.keep(screened)
        done += len(group)

        by_id = {pair.application_id: pair for pair in group}
        screened = [item.having(**identifier.identity_of(by_id[item.application_id])) for item in screened]
        screened = [with_preferences(item, preferences, screenings.library.briefs) for item in screened]
        ranked = with_positions(with_copies_marked(screened, screenings.library, current.earlier), current.earlier)
        whole = partial(screenings.whole, by_id)
        current.enter_screened(ranked, whole)
        chosen += map(whole, shortlist(ranked, current.earlier, settings, is_only_pair=total == 1))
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
