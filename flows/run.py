"""The main flow."""

from datetime import date
from pathlib import Path

from prefect import flow

from vouched.flows.arguments import as_is
from vouched.flows.gateway import Gateway
from vouched.flows.publishing import publish
from vouched.flows.screening import read_all, screen_all
from vouched.flows.tailoring import tailor_all
from vouched.schemas.results import Batch
from vouched.schemas.settings import Settings
from vouched.tasks.agents.models import connect
from vouched.tasks.discover.pairing import discover
from vouched.tasks.record.ledger import Ledger
from vouched.tasks.record.results_folder import create_results_folder, locked
from vouched.tasks.record.runs import finished, new_run
from vouched.tasks.record.store import Record
from vouched.tasks.scan.guard import Guard
from vouched.tasks.screen.copies import with_copies_marked
from vouched.tasks.screen.meaning import load_embedder
from vouched.tasks.screen.shortlist import shortlist, with_positions


@flow(name="vouched-run", persist_result=False)
async def run_folder(folder: Path, settings: Settings) -> Batch:
    """Rank every pair in a folder, and tailor a CV and a letter for the best."""
    inventory = discover(folder)
    models = connect(settings)
    load_embedder(settings.embedding_model)  # So that a run without it stops before anything is recorded.
    guard = Guard(settings.guard_model) if settings.guard else None
    results = settings.results_folder(folder)
    create_results_folder(results)

    with locked(results):
        today, run = date.today(), new_run(settings, inventory, folder)
        record = Record(results)
        record.add_run(run)
        ledger, gateway = Ledger(record), Gateway(models, settings, record, run.run_id)

        library = await read_all(folder, inventory, settings, guard, today)
        screened = screen_all(inventory, library, run.run_id, today)
        ranked = with_positions(with_copies_marked(screened, library, ledger.earlier), ledger.earlier)
        ledger.enter_screened(ranked)
        await tailor_all(shortlist(ranked, ledger.earlier, settings), library, ledger, gateway, today)

        run = finished(run, ledger.current(), gateway.fatal)
        record.add_run(run)
        batch = Batch(run=run, applications=ledger.current(), calls=tuple(record.calls()))
        batch = publish(as_is(batch), as_is(record))

    if gateway.fatal:
        raise gateway.fatal
    return batch
