"""Render the record: documents, reports and the database."""

from pathlib import Path

from prefect import task
from prefect.cache_policies import NO_CACHE

from vouched.flows import progress
from vouched.reports.markdown import render_markdown
from vouched.reports.pages import render_application, render_index
from vouched.schemas.results import Application, Batch, Call
from vouched.tasks.record.database import update_database
from vouched.tasks.record.outputs import write_editable, write_page


@task(name="publish", cache_policy=NO_CACHE, persist_result=False)
def publish(batch: Batch, results: Path) -> Batch:
    """Returns the batch with anything that the user should be told."""
    written = [application for application in batch.applications if application.drafts]
    calls: dict[str | None, list[Call]] = {}
    for call in batch.calls:
        calls.setdefault(call.application_id, []).append(call)

    notices = []
    progress.report("Reports", 0, len(written) + 1)
    for application in written:
        notices += _publish_application(application, calls.get(application.application_id, []), results)
        progress.report("Reports", 1, len(written) + 1)
    if problem := update_database(results):
        notices.append(problem)
    batch = batch.having(notices=tuple(notices))
    write_page(results / "index.html", render_index(batch))
    progress.report("Reports", 1, len(written) + 1)
    return batch


def _publish_application(application: Application, calls: list[Call], results: Path) -> list[str]:
    folder = results / "applications" / application.application_id
    files: dict[str, str] = {}
    notices = []
    for draft in application.shipped:
        file = folder / f"{draft.document}.md"
        target, is_beside = write_editable(file, render_markdown(draft))
        files[draft.document] = target.name
        if is_beside:
            notices.append(f"You edited {file.relative_to(results)}, so its new version is {target.name}.")
    write_page(folder / "report.html", render_application(application, calls, files))
    return notices
