"""Check the boards that the applicants watch, and add their postings to the folder's pairs."""

from typing import cast

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.utilities.annotations import quote

from vouched.flows.runtime import progress
from vouched.flows.runtime.stages import text_kept_out
from vouched.schemas.folder import Inventory
from vouched.schemas.settings import Settings
from vouched.tasks.match.arrivals import Arrivals


async def with_watched(arrivals: Arrivals, settings: Settings) -> Inventory:
    if not arrivals.addresses:
        return arrivals.pair({})
    return cast(Inventory, (await check_boards(arrivals, settings)).unquote())


@task(name="watch", task_run_name="check boards", cache_policy=NO_CACHE, persist_result=False)
async def check_boards(arrivals: Arrivals, settings: Settings) -> quote:
    """Gives the inventory, quoted so that Prefect does not search every posting for futures."""
    from vouched.tasks.ingest.watch.watcher import check_all  # Loads libraries that other runs do not need.

    addresses = arrivals.addresses
    progress.report("Watching", 0, len(addresses))
    with text_kept_out():
        checked = await check_all(
            addresses,
            settings,
            arrivals.stored,
            arrivals.needed,
            lambda: progress.report("Watching", 1, len(addresses)),
        )
        return quote(arrivals.pair(checked))
