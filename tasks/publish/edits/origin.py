"""Find the application that a folder of documents belongs to."""

from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from vouched.schemas.results import Application, Call, Run
from vouched.schemas.tables import APPLICATIONS, CALLS, RUNS, Table, V, value_of
from vouched.tasks.store.database import literal, open_record
from vouched.tasks.store.outputs import noted_run
from vouched.tasks.store.results_folder import has_record, is_results_folder

LAST_RUN = "FROM record.runs ORDER BY entry DESC LIMIT 1"


class RecordedApplication(NamedTuple):
    """An application, with the last run and its own calls."""

    results: Path
    run: Run
    application: Application
    calls: list[Call]

    @property
    def folder(self) -> Path:
        return self.results / "applications" / self.application.application_id

    @property
    def inputs(self) -> Path:
        return inputs_of(self.results, self.run)


def inputs_of(results: Path, run: Run) -> Path:
    return (results / (run.folder or "..")).resolve()


def origin_of(file: Path) -> RecordedApplication | None:
    folder = file.resolve().parent
    results = folder.parent.parent
    is_in_results = is_results_folder(results) and (results / "record").is_dir()
    return recorded_application(results, folder.name) if is_in_results else None


def recorded_application(results: Path, application_id: str) -> RecordedApplication | None:
    """With the result that its files were made from. It takes no lock, and reads no other application's row."""
    own = f"WHERE application_id = {literal(application_id)}"
    with open_record(results, public=False) as record:

        def read(query: str, table: Table, kind: type[V]) -> list[V]:
            return [value_of(row, table, kind) for row in record.sql(query).to_arrow_table().to_pylist()]

        if not record.execute(f"SELECT 1 FROM record.applications {own} LIMIT 1").fetchall():
            return None
        application = result_behind(record, results / "applications" / application_id)
        calls = read(f"FROM record.calls {own} ORDER BY entry", CALLS, Call)
        return RecordedApplication(results, read(LAST_RUN, RUNS, Run)[0], application, calls)


def last_inputs(results: Path) -> Path | None:
    """The folder that the last run read. None for a hand-over, which has no record."""
    if not has_record(results):
        return None
    with open_record(results, public=False) as record:
        rows = record.sql(LAST_RUN).to_arrow_table().to_pylist()
    return inputs_of(results, value_of(rows[0], RUNS, Run)) if rows else None


def result_behind(record: DuckDBPyConnection, folder: Path) -> Application:
    """The result that the folder's files were made from. During a run the record may have a later one."""
    rows = f"FROM record.applications WHERE application_id = {literal(folder.name)}"
    entries = record.execute(f"SELECT run_id = {literal(noted_run(folder) or '')}, entry {rows}").fetchall()
    (row,) = record.sql(f"{rows} AND entry = {max(entries)[1]}").to_arrow_table().to_pylist()
    return value_of(row, APPLICATIONS, Application)
