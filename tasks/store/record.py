"""The record: Parquet files that are added whole and never changed."""

import threading
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as parquet

from vouched.schemas.base import FrozenModel
from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Application, Call, Run
from vouched.schemas.tables import APPLICATIONS, CALLS, RUNS, Table, V, json_adapter, value_of
from vouched.tasks.store.database import last_entry, open_record
from vouched.tasks.store.parts import is_empty
from vouched.tasks.store.results_folder import FORMAT_VERSION, check_format, has_record, write_whole

ROWS_PER_FILE = 5_000
ROWS_AT_ONCE = 500


class Record:
    """Appends to the record and reads it, for the holder of the results folder's lock. Threads may share it."""

    def __init__(self, results: Path) -> None:
        self.results = results
        self._lock = threading.Lock()
        if not has_record(results):
            # DuckDB cannot read a pattern that matches no file, so each table starts with an empty one.
            for table in (RUNS, CALLS, APPLICATIONS):
                self._write(table, [], 0)
            write_whole(results / "record" / "FORMAT", f"{FORMAT_VERSION}\n".encode())
        check_format(results)
        self._entry = last_entry(results)

    def add_run(self, run: Run) -> None:
        self._append(RUNS, [run])

    def add_call(self, call: Call) -> None:
        self._append(CALLS, [call])

    def add_calls(self, calls: Sequence[Call]) -> None:
        for start in range(0, len(calls), ROWS_PER_FILE):
            self._append(CALLS, calls[start : start + ROWS_PER_FILE])

    def add_applications(self, applications: Sequence[Application]) -> None:
        for start in range(0, len(applications), ROWS_PER_FILE):
            self._append(APPLICATIONS, applications[start : start + ROWS_PER_FILE])

    def last_run(self) -> Run:
        if not (runs := self.runs()):
            raise CannotRun(f"No run has started in {self.results}. Run `vouched run FOLDER`.")
        return runs[-1]

    def runs(self) -> list[Run]:
        return self._read("record.latest_runs", RUNS, Run)

    def calls(self) -> list[Call]:
        return [] if is_empty(self.results, CALLS.name) else self._read("record.calls", CALLS, Call)

    def _read(self, view: str, table: Table, kind: type[V]) -> list[V]:
        with open_record(self.results, public=False) as connection:
            return list(_values(connection.sql(f"FROM {view} ORDER BY entry"), table, kind))

    def _append(self, table: Table, values: Sequence[FrozenModel]) -> None:
        with self._lock:
            self._entry += 1
            self._write(table, values, self._entry)

    def _write(self, table: Table, values: Sequence[FrozenModel], entry: int) -> None:
        rows = []
        for value in values:
            fields = vars(value)
            as_json = {name: json_adapter(type(value), name).dump_json(fields[name]) for name in table.nested}
            rows.append(fields | as_json | {"entry": entry})
        content = pa.BufferOutputStream()
        parquet.write_table(
            table.build(rows), content, compression="zstd", row_group_size=ROWS_AT_ONCE, write_page_checksum=True
        )
        write_whole(self.results / "record" / table.name / f"{entry:09}.parquet", content.getvalue().to_pybytes())


def latest_applications(results: Path, ids: Collection[str] | None = None) -> Iterator[Application]:
    """Of all applications or of some, in no order. They are read a few at a time, however many there are."""
    if is_empty(results, APPLICATIONS.name):
        return
    with open_record(results, public=False) as connection:
        query = "FROM record.latest_results"
        if ids is not None:
            connection.register("wanted", pa.table({"application_id": pa.array(ids, pa.string())}))
            query += " SEMI JOIN wanted USING (application_id)"
        yield from _values(connection.sql(query), APPLICATIONS, Application)


def _values(rows: duckdb.DuckDBPyRelation, table: Table, kind: type[V]) -> Iterator[V]:
    for some in rows.to_arrow_reader(ROWS_AT_ONCE):
        yield from (value_of(row, table, kind) for row in some.to_pylist())
