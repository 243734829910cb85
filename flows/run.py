"""The main flow."""

from datetime import date
from pathlib import Path

from vouched.flows.publishing import publish
from vouched.flows.ranking import rank
from vouched.flows.refusals import refuse_early
from vouched.flows.runtime.arguments import as_result
from vouched.flows.runtime.memory import fewer_collections
from vouched.flows.runtime.watching import watched_flow
from vouched.flows.runtime.workers import workers_for
from vouched.flows.tailoring import tailor_all
from vouched.schemas.results import Batch
from vouched.schemas.settings import Settings
from vouched.tasks.match.screen.reading_cache import InputReader
from vouched.tasks.store.current_results import CurrentResults
from vouched.tasks.store.in_flight import recover_interrupted_calls
from vouched.tasks.store.record import Record
from vouched.tasks.store.results_folder import locked
from vouched.tasks.store.runs import finished, new_run


@watched_flow
async def run_folder(folder: Path, settings: Settings) -> Batch:
    """Rank every pair in a folder, and tailor a CV and a letter for the best."""
    inventory, reader = refuse_early(folder, settings), InputReader(folder, settings)
    reader.load_models()
    results = settings.results_folder(folder)

    with fewer_collections(), locked(results), workers_for(settings.cluster, folder) as workers:
        today, run = date.today(), new_run(settings, inventory, folder)
        record = Record(results)
        recover_interrupted_calls(record)
        ledger = CurrentResults(record)
        record.add_run(run)

        chosen, library, run = await rank(inventory, reader, ledger, workers, run, today)
        run, fatal = await tailor_all(chosen, library, ledger, settings, run, today)
        del inventory, library, chosen  # Publishing needs their room.

        run = finished(run, ledger.current(), fatal)
        record.add_run(run)
        batch = Batch(run=run, applications=ledger.current(), calls=tuple(record.calls()))
        batch = publish(batch, record)

    if fatal:
        raise fatal
    return as_result(batch)
