"""A run up to its shortlist: read, recognise, screen and rank. A dry run does the same."""

from datetime import date
from typing import NamedTuple

from vouched.flows.reading import read_all
from vouched.flows.runtime.workers import Workers
from vouched.flows.screening import screen_all
from vouched.schemas.folder import Inventory
from vouched.schemas.results import Application, Run
from vouched.tasks.match.identify.earlier_applicants import set_apart_others_files
from vouched.tasks.match.identify.pairs import PairIdentifier
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.match.screen.reading_cache import InputReader
from vouched.tasks.match.screen.screening_cache import ScreeningCache
from vouched.tasks.store.current_results import CurrentResults


class Ranked(NamedTuple):
    """The pairs to write for, what was read, and the run with the files that it passed over."""

    shortlist: list[Application]
    library: DocumentLibrary
    run: Run


async def rank(
    inventory: Inventory, reader: InputReader, ledger: CurrentResults, workers: Workers, run: Run, today: date
) -> Ranked:
    results = ledger.record.results
    set_apart_others_files(results)
    readings = await read_all(inventory, reader, workers, today)
    identifier = PairIdentifier(inventory, readings.library, ledger)
    withheld = identifier.share_out_files(readings.read_again)
    readings.clear_unused()
    pairs = identifier.identify(reader.folder)
    screenings = ScreeningCache(results, readings.library, run.run_id, today)
    shortlist = screen_all(pairs, identifier, screenings, ledger, reader.settings, workers)
    return Ranked(shortlist, readings.library, run.having(passed_over=(*run.passed_over, *withheld)))
