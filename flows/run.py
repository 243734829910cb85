"""The main flow: rank the pairs, write for the best, and publish."""

from collections import UserList
from datetime import date
from pathlib import Path

from vouched.flows.follow_ups import FollowUps
from vouched.flows.publishing import publish
from vouched.flows.ranking import rank
from vouched.flows.refusals import refuse_early
from vouched.flows.runtime.memory import fewer_collections
from vouched.flows.runtime.watching import watched_flow
from vouched.flows.tailoring import tailor_all
from vouched.schemas.results import Batch
from vouched.schemas.settings import Settings
from vouched.tasks.store.results_folder import locked
from vouched.tasks.store.runs import finished
from vouched.tasks.workspace.choosing import picked_but_settled


@watched_flow
async def run_folder(folder: Path, settings: Settings) -> Batch:
    """Rank every pair in a folder, and tailor a CV and a letter for the best."""
    inventory, today = refuse_early(folder, settings), date.today()

    with fewer_collections(), locked(settings.results_folder(folder)):
        ranked = await rank(folder, inventory, settings, today)
        follow_ups = FollowUps(ranked, settings)
        run, fatal = await tailor_all(ranked, follow_ups, settings, today)
        notices, errors = tuple(follow_ups.notices), tuple(follow_ups.errors)
        record, applications = ranked.current.record, ranked.current.current()
        del inventory, ranked, follow_ups  # Publishing needs their room.

        run = finished(run, applications, fatal)
        record.add_run(run)
        notices += picked_but_settled(record.results, settings.only)
        batch = Batch(run=run, applications=applications, calls=tuple(record.calls()), notices=notices, errors=errors)
        batch = publish(batch, record)

    if fatal:
        raise fatal
    # Prefect searches a flow's result for futures, in every list and tuple, but in no other kind of sequence.
    return batch.having(applications=UserList(batch.applications), calls=UserList(batch.calls))
