"""The main flow."""

from datetime import date
from pathlib import Path

from vouched.flows.arguments import as_result
from vouched.flows.gateway import Gateway
from vouched.flows.memory import fewer_collections
from vouched.flows.publishing import publish
from vouched.flows.reading import read_all
from vouched.flows.screening import screen_all
from vouched.flows.tailoring import tailor_all
from vouched.flows.watching import watched_flow
from vouched.flows.workers import workers_for
from vouched.schemas.results import Batch
from vouched.schemas.settings import Settings
from vouched.tasks.agents.models import connect
from vouched.tasks.discover.pairing import discover
from vouched.tasks.record.ledger import Ledger
from vouched.tasks.record.results_folder import create_results_folder, locked
from vouched.tasks.record.runs import finished, new_run
from vouched.tasks.record.store import Record
from vouched.tasks.screen.readings import Reader
from vouched.tasks.screen.screenings import Screenings


@watched_flow
async def run_folder(folder: Path, settings: Settings) -> Batch:
    """Rank every pair in a folder, and tailor a CV and a letter for the best."""
    inventory = discover(folder)
    models = connect(settings)
    reader = Reader(folder, settings)
    reader.load_models()
    results = settings.results_folder(folder)
    create_results_folder(results)

    with fewer_collections(), locked(results), workers_for(settings.cluster, folder) as workers:
        today, run = date.today(), new_run(settings, inventory, folder)
        record = Record(results)
        record.add_run(run)
        ledger, gateway = Ledger(record), Gateway(models, settings, record, run.run_id)

        library = await read_all(inventory, reader, workers, today)
        chosen = screen_all(inventory, Screenings(results, library, run.run_id, today), ledger, settings, workers)
        deferral = await tailor_all(chosen, library, ledger, gateway, today)
        del inventory, library, chosen  # Publishing needs their room.

        run = finished(run.having(deferral=deferral), ledger.current(), gateway.fatal)
        record.add_run(run)
        batch = Batch(run=run, applications=ledger.current(), calls=tuple(record.calls()))
        batch = publish(batch, record)

    if gateway.fatal:
        raise gateway.fatal
    return as_result(batch)
