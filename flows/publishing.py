"""Render the record: documents, reports and the database."""

from functools import partial

from vouched.flows.runtime import progress
from vouched.flows.runtime.stages import as_is, stage
from vouched.schemas.results import Batch
from vouched.tasks.publish.pages import publish_applications
from vouched.tasks.publish.ranking import publish_index
from vouched.tasks.store.compaction import compact
from vouched.tasks.store.database import update_database
from vouched.tasks.store.record import Record

publish_documents = stage("publish documents")(publish_applications)
compact_record = stage("compact the record")(compact)
publish_database = stage("publish the database")(update_database)
publish_ranking = stage("publish the ranking")(publish_index)


def publish(batch: Batch, record: Record) -> Batch:
    """Returns the batch with anything that the user should be told."""
    steps = 1 + sum(bool(application.drafts) for application in batch.applications)
    progress.report("Reports", 0, steps)
    advance = partial(progress.report, "Reports", 1, steps)
    batch = publish_documents(as_is(batch), record.results, advance, skip_unchanged=True)
    if batch.errors and batch.run.status == "completed":
        batch = batch.having(run=batch.run.having(status="partial", error=batch.errors[0]))
        record.add_run(batch.run)
    problems = compact_record(record.results), publish_database(record.results)
    batch = batch.having(notices=(*batch.notices, *filter(None, problems)))
    publish_ranking(as_is(batch), record.results)
    advance()
    return batch
