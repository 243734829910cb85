"""A run up to its shortlist, on a copy of the results that is then thrown away."""

import shutil
from datetime import date
from pathlib import Path

from vouched.flows.privacy import FLOW_NAME, PrivateFlow
from vouched.flows.reading import read_all
from vouched.flows.screening import screen_all
from vouched.flows.steps import Parcel, text_kept_out
from vouched.flows.workers import workers_for
from vouched.schemas.estimates import Estimate
from vouched.schemas.settings import Settings
from vouched.tasks.discover.pairing import discover
from vouched.tasks.record.in_flight import adopt_notes
from vouched.tasks.record.ledger import Ledger
from vouched.tasks.record.results_folder import is_results_folder, locked
from vouched.tasks.record.runs import new_run
from vouched.tasks.record.store import Record
from vouched.tasks.screen.readings import Reader
from vouched.tasks.screen.screenings import Screenings
from vouched.tasks.spend.estimate import estimate


async def _dry_run(folder: Path, settings: Settings, scratch: Path) -> Parcel[Estimate]:
    """`scratch` is an empty folder, for the copy."""
    with text_kept_out(), workers_for(settings.cluster, folder) as workers:
        inventory, today = discover(folder, settings.results_folder(folder)), date.today()
        _copy_results(settings.results_folder(folder), scratch)
        record, reader = Record(scratch), Reader(folder, settings.model_copy(update={"out": scratch}))
        adopt_notes(record)
        ledger, run = Ledger(record), new_run(settings, inventory, folder)

        library = await read_all(inventory, reader, workers, today)
        chosen = screen_all(inventory, Screenings(scratch, library, run.run_id, today), ledger, settings, workers)
        return Parcel(estimate(chosen, ledger.current(), library, settings, record.calls(), today))


dry_run = PrivateFlow(_dry_run, name=FLOW_NAME, flow_run_name="dry run", persist_result=False)


def _copy_results(results: Path, copy: Path) -> None:
    if is_results_folder(results):
        with locked(results):
            for name in ("record", "cache", "fetched"):
                if (results / name).is_dir():
                    shutil.copytree(results / name, copy / name)
