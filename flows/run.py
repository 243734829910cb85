"""The main flow."""

from datetime import date
from pathlib import Path

from vouched.flows.arguments import as_result
from vouched.flows.memory import fewer_collections
from vouched.flows.publishing import publish
from vouched.flows.ranking import rank
from vouched.flows.refusals import refuse_early
from vouched.flows.tailoring import tailor_all
from vouched.flows.watching import watched_flow
from vouched.flows.workers import workers_for
from vouched.schemas.results import Batch
from vouched.schemas.settings import Settings
from vouched.tasks.record.in_flight import adopt_notes
from vouched.tasks.record.ledger import Ledger
from vouched.tasks.record.results_folder import locked
from vouched.tasks.record.runs import finished, new_run
from vouched.tasks.record.store import Record
from vouched.tasks.screen.readings import Reader


@watched_flow
async def run_folder(folder: Path, settings: Settings) -> Batch:
    """Rank every pair in a folder, and tailor a CV and a letter for the best."""
    inventory, reader = refuse_early(folder, settings), Reader(folder, settings)
    reader.load_models()
    results = settings.results_folder(folder)

    with fewer_collections(), locked(results), workers_for(settings.cluster, folder) as workers:
        today, run = date.today(), new_run(settings, inventory, folder)
        record = Record(results)
        adopt_notes(record)
        ledger = Ledger(record)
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
