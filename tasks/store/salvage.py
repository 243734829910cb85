"""Find the record's damaged files, and read the rows that are still sound in them."""

import base64
import glob
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as parquet

from vouched.schemas.base import FrozenModel
from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Application, Call, Run
from vouched.schemas.tables import APPLICATIONS, CALLS, RUNS, Table, value_of
from vouched.tasks.store.parts import RECORD_TABLES, Part, all_parts, parts_of

Row = dict[str, Any]
ONE_FILE = "read_parquet(?, hive_partitioning = false)"
TABLES: dict[str, tuple[Table, type[FrozenModel]]] = {
    "runs": (RUNS, Run),
    "calls": (CALLS, Call),
    "applications": (APPLICATIONS, Application),
}


def damaged_parts(results: Path) -> list[Part]:
    """The files that queries read and that are not sound from end to end.

    This takes no lock, since the caller may be keeping readers out. So a file may be compacted away meanwhile.
    """
    with _connect() as connection:
        parts = (part for table in RECORD_TABLES for part in parts_of(results, table))
        failed = [part for part in parts if None in _row_groups(part) or not _can_query(connection, part)]
    return [part for part in failed if os.path.lexists(part.file)]


def sound_rows(results: Path, part: Part) -> Iterator[list[Row]]:
    """Each row that can still be had of a file: from itself, and from any originals that it was merged from."""
    seen: set[tuple[Any, ...]] = set()
    for source in all_parts(results, part.table):
        if part.first <= source.first and source.last <= part.last:
            for group in filter(None, _row_groups(source)):
                yield [row for row in group if _identity(row) not in seen]
                seen.update(map(_identity, group))


def schema_of(table: str) -> pa.Schema:
    """Every column is nullable, since older files lack some."""
    return pa.schema(field.with_nullable(True) for field in TABLES[table][0].build([]).schema)


def _identity(row: Row) -> tuple[Any, ...]:
    return tuple(map(row.get, ("entry", "application_id", "role", "started_at")))


def _row_groups(part: Part) -> Iterator[list[Row] | None]:
    """None for a group with any fault. Its other rows may look right and not be, since they were compressed together.

    Damaged bytes can make the libraries raise nearly anything, so every exception counts.
    """
    try:
        source = parquet.ParquetFile(part.file, page_checksum_verification=True)
        _check_columns(source)
    except PermissionError:
        raise CannotRun(f"You have no permission to read {part.file}. Change that, and run this again.") from None
    except Exception:
        yield None
        with suppress(Exception):
            yield _rows_by_duckdb(part)
        return
    with source:
        for index in range(source.num_row_groups):
            rows = None
            with suppress(Exception):
                group = source.read_row_group(index, use_threads=False)
                rows = _checked_rows(group, source.metadata.row_group(index).num_rows, part)
            yield rows


def _check_columns(source: parquet.ParquetFile) -> None:
    """A file's footer has no checksum, but it lists the columns twice."""
    again = pa.ipc.read_schema(pa.py_buffer(base64.b64decode(source.metadata.metadata[b"ARROW:schema"])))
    if not source.schema_arrow.equals(again):
        raise ValueError("the two lists of columns differ")


def _rows_by_duckdb(part: Part) -> list[Row]:
    """DuckDB does without the footer's second list of columns, so it can read a file in which only that is damaged."""
    with _connect() as connection:
        whole = connection.sql(f"FROM {ONE_FILE}", params=[glob.escape(str(part.file))]).to_arrow_table()
    return _checked_rows(whole.cast(pa.schema(map(schema_of(part.table).field, whole.column_names))), len(whole), part)


def _checked_rows(group: pa.Table, count: int, part: Part) -> list[Row]:
    rows: list[Row] = group.to_pylist()
    if len(rows) != count:
        raise ValueError("rows are missing")
    for row in rows:
        value_of(row, *TABLES[part.table])
        if not part.first <= row["entry"] <= part.last:
            raise ValueError("the row is not of this file")
    return rows


def _can_query(connection: duckdb.DuckDBPyConnection, part: Part) -> bool:
    """DuckDB reads parts of a file that Arrow passes over."""
    query = f"SELECT max(hash(whole_row)) FROM {ONE_FILE} AS whole_row"
    try:
        connection.execute(query, [glob.escape(str(part.file))]).fetchall()
    except (duckdb.Error, UnicodeError):
        return False
    return True


def _connect() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"autoinstall_known_extensions": "false"})
