"""Mark an application: the action behind `vouched mark` and the MCP tool."""

from contextlib import ExitStack
from pathlib import Path

from duckdb import DuckDBPyConnection

from vouched.schemas.errors import CannotRun
from vouched.schemas.marks import SENT_STAGES, Marked, SentCopy, Stage
from vouched.schemas.results import Application
from vouched.schemas.tables import APPLICATIONS, value_of
from vouched.tasks.match.identify.earlier_applicants import others_files
from vouched.tasks.publish.marks import publish_with_marks
from vouched.tasks.store.database import catch_up, literal, open_record
from vouched.tasks.store.marks import add_mark, application_lock, marks_lock
from vouched.tasks.store.outputs import noted_run
from vouched.tasks.store.results_folder import check_format, refuse_if_read_only
from vouched.tasks.store.sent import keep_as_sent, last_sent

SAME_JOB = """
    SELECT DISTINCT application_id FROM record.applications WHERE {job} IN (application_id, same_job_as) ORDER BY 1
"""


def mark(results: Path, application_id: str, stage: Stage, note: str | None = None) -> Marked:
    """Set the stage and, if that means it was sent, keep its files. This works during a run.

    It is quick, and leaves the index, the calendar and the database to `show_marks`.
    """
    check_format(results)
    refuse_if_read_only(results)
    note = (note or "").encode(errors="replace").decode().strip() or None
    try:
        with marks_lock(results), ExitStack() as locks:
            with open_record(results, public=False) as record:  # Once, since opening it takes a third of the time.
                folder = _folder_of_documents(results, record, application_id)
                locks.enter_context(application_lock(results, folder.name))
                before = last_sent(folder) if stage in SENT_STAGES else None
                # A later stage says nothing new about what was sent, so it keeps the files only if none are kept.
                is_sent_now = stage == "applied" or (stage in SENT_STAGES and not before)
                written = result_behind(record, folder) if is_sent_now and folder.is_dir() else None
            sent = _keep_files(results, folder, written) if written else before
            added = add_mark(results, application_id, stage, note)
    except OSError as error:
        raise CannotRun(f"The mark was not set ({error}). Put that right, and try again.") from None
    return Marked(
        **dict(added),
        sent_folder=str(folder / sent.folder) if sent else None,
        is_newly_kept=sent != before,
        not_rendered=sent.not_rendered if sent and sent != before else (),
    )


def show_marks(results: Path) -> list[str]:
    """Bring the index, the calendar and the database up to date with the marks. Returns what prevented that."""
    try:
        publish_with_marks(results)
    except OSError as error:
        return [f"The mark is set, but index.html and the calendar show it only after the next run ({error})."]
    catch_up(results)
    return []


def _folder_of_documents(results: Path, record: DuckDBPyConnection, application_id: str) -> Path:
    """A copy or a repost is not written for, so what the user sends is what was written for the original."""
    own = f"FROM record.applications WHERE application_id = {literal(application_id)}"
    found = record.execute(f"SELECT coalesce(same_job_as, application_id) {own} ORDER BY entry DESC LIMIT 1").fetchall()
    if not found:
        raise CannotRun(f"These results have no application with the id {application_id!r}.")
    folder = results / "applications" / application_id
    if folder.is_dir():
        return folder
    same_job = record.execute(SAME_JOB.format(job=literal(found[0][0]))).fetchall()
    return next(filter(Path.is_dir, (results / "applications" / key for (key,) in same_job)), folder)


def _keep_files(results: Path, folder: Path, written: Application) -> SentCopy | None:
    # Results that only 0.3.0 or earlier has run on may hold files of an earlier applicant.
    return keep_as_sent(folder, written, () if written.applicant_id else dict(others_files(results)))


def result_behind(record: DuckDBPyConnection, folder: Path) -> Application:
    """The result that the folder's files were made from. During a run the record may have a later one."""
    rows = f"FROM record.applications WHERE application_id = {literal(folder.name)}"
    entries = record.execute(f"SELECT run_id = {literal(noted_run(folder) or '')}, entry {rows}").fetchall()
    (row,) = record.sql(f"{rows} AND entry = {max(entries)[1]}").to_arrow_table().to_pylist()
    return value_of(row, APPLICATIONS, Application)
