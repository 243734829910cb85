"""Render the record: documents, reports and the database."""

from prefect import task
from prefect.cache_policies import NO_CACHE

from vouched.flows import progress
from vouched.schemas.results import Batch
from vouched.tasks.publish.pages import publish_applications, publish_index
from vouched.tasks.record.database import update_database
from vouched.tasks.record.store import Record


@task(name="publish", cache_policy=NO_CACHE, persist_result=False)
def publish(batch: Batch, record: Record) -> Batch:
    """Returns the batch with anything that the user should be told."""
    steps = 1 + sum(bool(application.drafts) for application in batch.applications)
    progress.report("Reports", 0, steps)
    batch = publish_applications(batch, record.results, lambda: progress.report("Reports", 1, steps))
    if batch.errors and batch.run.status == "completed":
        batch = batch.having(run=batch.run.having(status="partial", error=batch.errors[0]))
        record.add_run(batch.run)
    if problem := update_database(record.results):
        batch = batch.having(notices=(*batch.notices, problem))
    publish_index(batch, record.results)
    progress.report("Reports", 1, steps)
    return batch
