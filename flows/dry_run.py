"""A run up to its shortlist, on a copy of the results that is then thrown away."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from vouched.flows.privacy import FLOW_NAME, PrivateFlow
from vouched.flows.ranking import rank
from vouched.flows.steps import Parcel, text_kept_out
from vouched.flows.workers import workers_for
from vouched.schemas.errors import DamagedRecord
from vouched.schemas.estimates import Estimate
from vouched.schemas.settings import Settings
from vouched.tasks.discover.pairing import discover
from vouched.tasks.record.damage import refuse_if_damaged
from vouched.tasks.record.in_flight import adopt_notes
from vouched.tasks.record.ledger import Ledger
from vouched.tasks.record.results_folder import check_format, is_results_folder, locked
from vouched.tasks.record.runs import new_run
from vouched.tasks.record.store import Record
from vouched.tasks.screen.readings import Reader
from vouched.tasks.spend.estimate import estimate


async def _dry_run(folder: Path, settings: Settings, scratch: Path) -> Parcel[Estimate]:
    """`scratch` is an empty folder, for the copy."""
    results = settings.results_folder(folder)
    with text_kept_out(), _naming_originals(results), workers_for(settings.cluster, folder) as workers:
        inventory, today = discover(folder, results), date.today()
        _copy_results(results, scratch)
        record, reader = Record(scratch), Reader(folder, settings.model_copy(update={"out": scratch}))
        adopt_notes(record)
        ledger, run = Ledger(record), new_run(settings, inventory, folder)

        chosen, library, _ = await rank(inventory, reader, ledger, workers, run, today)
        return Parcel(estimate(chosen, ledger.current(), library, settings, record.calls(), today))


dry_run = PrivateFlow(_dry_run, name=FLOW_NAME, flow_run_name="dry run", persist_result=False)


@contextmanager
def _naming_originals(results: Path) -> Iterator[None]:
    """If the copy is damaged, the user needs to hear of the file that it was copied from."""
    try:
        yield
    except DamagedRecord:
        check_format(results)
        refuse_if_damaged(results)
        raise


def _copy_results(results: Path, copy: Path) -> None:
    if is_results_folder(results):
        with locked(results):
            for name in ("record", "cache", "fetched"):
                if (results / name).is_dir():
                    shutil.copytree(results / name, copy / name)
