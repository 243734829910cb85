"""A run up to its shortlist: read, recognise, screen and rank. A dry run does the same."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from vouched.flows.boards import with_watched
from vouched.flows.reading import read_all
from vouched.flows.refusals import refuse_if_none_picked
from vouched.flows.runtime.workers import workers_for
from vouched.flows.screening import screen_all
from vouched.schemas.folder import Inventory
from vouched.schemas.results import Application, Run
from vouched.schemas.settings import Settings
from vouched.tasks.match.arrivals import Arrivals
from vouched.tasks.match.identify.earlier_applicants import set_apart_others_files
from vouched.tasks.match.identify.pairs import PairIdentifier
from vouched.tasks.match.preferences.pairs import preferences_of
from vouched.tasks.match.screen.copies import cached_copy_groups
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.match.screen.reading_cache import InputReader
from vouched.tasks.match.screen.screening_cache import ScreeningCache
from vouched.tasks.store.current_results import CurrentResults
from vouched.tasks.store.in_flight import recover_interrupted_calls
from vouched.tasks.store.record import Record
from vouched.tasks.store.runs import new_run


class Ranked(NamedTuple):
    """The run, every pair's result, the pairs to write for, and the documents that were read."""

    run: Run
    current: CurrentResults
    shortlist: list[Application]
    library: DocumentLibrary


async def rank(folder: Path, inventory: Inventory, settings: Settings, today: date) -> Ranked:
    results, reader = settings.results_folder(folder), InputReader(folder, settings)
    reader.load_models()
    with workers_for(settings.cluster, folder) as workers:
        record, run = Record(results), new_run(settings, inventory, folder)
        recover_interrupted_calls(record)
        current = CurrentResults(record)
        preferences = preferences_of(folder, (*inventory.applicants, *inventory.watchers))
        arrivals = Arrivals(inventory, preferences, results, current.earlier.values())
        inventory = await with_watched(arrivals, settings)
        if inventory.watchers:
            refuse_if_none_picked(inventory, settings, results)
        record.add_run(run)
        set_apart_others_files(results)

        readings = await read_all(inventory, reader, workers, today)
        inventory = arrivals.finish(inventory, readings.library.errors)
        identifier = PairIdentifier(inventory, readings.library, current)
        withheld = identifier.share_out_files(readings.read_again)
        readings.clear_unused()
        pairs = identifier.identify(folder)
        readings.library.copy_groups = cached_copy_groups(readings.library, results)
        screenings = ScreeningCache(results, readings.library, run.run_id, today)
        shortlist = screen_all(pairs, identifier, screenings, current, preferences, settings, workers)
    return Ranked(run.having(passed_over=(*inventory.passed_over, *withheld)), current, shortlist, readings.library)
