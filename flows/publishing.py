"""Render the record: documents, reports and the database."""

from functools import partial

from vouched.flows.runtime import progress
from vouched.flows.runtime.steps import run_step
from vouched.schemas.results import Batch
from vouched.tasks.publish.pages import publish_applications, publish_index
from vouched.tasks.store.compaction import compact
from vouched.tasks.store.database import update_database
from vouched.tasks.store.record import Record


def publish(batch: Batch, record: Record) -> Batch:
    """Returns the batch with anything that the user should be told."""
    steps = 1 + sum(bool(application.drafts) for application in batch.applications)
    progress.report("Reports", 0, steps)
    advance = partial(progress.report, "Reports", 1, steps)
    batch = run_step(
        "publish documents", partial(publish_applications, batch, record.results, advance, skip_unchanged=True)
    )
    if batch.errors and batch.run.status == "completed":
        batch = batch.having(run=batch.run.having(status="partial", error=batch.errors[0]))
        record.add_run(batch.run)
    for name, work in (("compact the record", compact), ("publish the database", update_database)):
        if problem := run_step(name, partial(work, record.results)):
            batch = batch.having(notices=(*batch.notices, problem))
    run_step("publish the ranking", partial(publish_index, batch, record.results))
    advance()
    return batch
