"""A run up to its shortlist, on a copy of the results that is then thrown away."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from vouched.flows.ranking import rank
from vouched.flows.runtime.privacy import FLOW_NAME, PrivateFlow
from vouched.flows.runtime.steps import Parcel, text_kept_out
from vouched.flows.runtime.workers import workers_for
from vouched.schemas.errors import DamagedRecord
from vouched.schemas.estimates import Estimate
from vouched.schemas.settings import Settings
from vouched.tasks.draft.estimate import estimate
from vouched.tasks.match.screen.reading_cache import InputReader
from vouched.tasks.store.current_results import CurrentResults
from vouched.tasks.store.damage import refuse_if_damaged
from vouched.tasks.store.in_flight import recover_interrupted_calls
from vouched.tasks.store.record import Record
from vouched.tasks.store.results_folder import check_format, is_results_folder, locked
from vouched.tasks.store.runs import new_run
from vouched.tasks.understand.folder.pairing import discover


async def _dry_run(folder: Path, settings: Settings, scratch: Path) -> Parcel[Estimate]:
    """`scratch` is an empty folder, for the copy."""
    results = settings.results_folder(folder)
    with text_kept_out(), _naming_originals(results), workers_for(settings.cluster, folder) as workers:
        inventory, today = discover(folder, results), date.today()
        _copy_results(results, scratch)
        record, reader = Record(scratch), InputReader(folder, settings.model_copy(update={"out": scratch}))
        recover_interrupted_calls(record)
        ledger, run = CurrentResults(record), new_run(settings, inventory, folder)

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
