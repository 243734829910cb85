"""The record: Parquet files that are added whole and never changed."""

import json
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import pyarrow as pa
import pyarrow.parquet as parquet

from vouched.schemas.base import Value
from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Application, Call, Run
from vouched.schemas.tables import APPLICATIONS, CALLS, RUNS, Table
from vouched.tasks.record.database import last_entry, open_record
from vouched.tasks.record.results_folder import FORMAT_VERSION, check_format, write_whole

V = TypeVar("V", bound=Value)
ROWS_PER_FILE = 5_000


class Record:
    """For the holder of the results folder's lock. Safe to share between threads."""

    def __init__(self, results: Path) -> None:
        self.results = results
        self._lock = threading.Lock()
        if not (results / "record" / "FORMAT").exists():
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

    def add_applications(self, applications: Sequence[Application]) -> None:
        for start in range(0, len(applications), ROWS_PER_FILE):
            self._append(APPLICATIONS, applications[start : start + ROWS_PER_FILE])

    def latest_applications(self) -> dict[str, Application]:
        """The last result of every application, also of those that have left the folder."""
        found = self._read("record.latest_results", APPLICATIONS, Application)
        return {application.application_id: application for application in found}

    def last_run(self) -> Run:
        if not (runs := self._read("record.latest_runs", RUNS, Run)):
            raise CannotRun(f"No run has started in {self.results}. Run `vouched run FOLDER`.")
        return runs[-1]

    def calls(self) -> list[Call]:
        return self._read("record.calls", CALLS, Call)

    def _read(self, view: str, table: Table, kind: type[V]) -> list[V]:
        with open_record(self.results) as connection:
            rows = connection.sql(f"FROM {view} ORDER BY entry").to_arrow_table().to_pylist()
        # A column that was added after a row was written is null in it, and takes its default.
        given = (
            {name: value for name, value in row.items() if value is not None or name not in table.nested}
            for row in rows
        )
        return [
            kind.model_validate(row | {name: json.loads(row[name]) for name in table.nested if name in row})
            for row in given
        ]

    def _append(self, table: Table, values: Sequence[Value]) -> None:
        with self._lock:
            self._entry += 1
            self._write(table, values, self._entry)

    def _write(self, table: Table, values: Sequence[Value], entry: int) -> None:
        rows = []
        for value in values:
            nested = value.model_dump(mode="json", include=set(table.nested))
            as_json = {name: json.dumps(content, ensure_ascii=False) for name, content in nested.items()}
            rows.append(dict(value) | as_json | {"entry": entry})
        content = pa.BufferOutputStream()
        parquet.write_table(table.build(rows), content, compression="zstd")
        write_whole(self.results / "record" / table.name / f"{entry:09}.parquet", content.getvalue().to_pybytes())
