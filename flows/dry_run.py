"""A run up to its shortlist, on a copy of the results that is then thrown away."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from prefect.utilities.annotations import quote

from vouched.flows.ranking import rank
from vouched.flows.runtime.privacy import FLOW_NAME, PrivateFlow
from vouched.flows.runtime.stages import text_kept_out
from vouched.schemas.errors import DamagedRecord
from vouched.schemas.settings import Settings
from vouched.tasks.draft.estimate import estimate
from vouched.tasks.draft.follow_ups import FollowUpFinder
from vouched.tasks.store.damage import refuse_if_damaged
from vouched.tasks.store.results_folder import check_format, is_results_folder, locked
from vouched.tasks.store.stages import current_stages
from vouched.tasks.understand.folder.pairing import discover


async def _dry_run(folder: Path, settings: Settings, scratch: Path) -> quote:
    """`scratch` is an empty folder, for the copy. The result is quoted, so that Prefect does not search it."""
    results, today = settings.results_folder(folder), date.today()
    with text_kept_out(), _naming_originals(results):
        inventory = discover(folder, results)
        _copy_results(results, scratch)
        _, current, shortlist, library = await rank(
            folder, inventory, settings.model_copy(update={"out": scratch}), today
        )
        finder, everything = FollowUpFinder(library, current_stages(scratch), results, settings), current.current()
        chosen = {item.application_id for item in shortlist}
        follow_ups = finder.due((item for item in current.written() if item.application_id not in chosen), everything)
        follow_ups += (answers for item in shortlist for answers in finder.answers_after(item))
        return quote(estimate(shortlist, follow_ups, everything, library, settings, current.record.calls(), today))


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
            for name in ("record", "cache", "fetched", "boards"):
                if (results / name).is_dir():
                    shutil.copytree(results / name, copy / name)
