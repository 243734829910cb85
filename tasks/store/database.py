"""SQL over the record, and `results.duckdb`, which is a copy of it for other clients."""

import glob
import hashlib
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from vouched.schemas.errors import VouchedError
from vouched.tasks.store.damage import is_held, naming_damage
from vouched.tasks.store.marks import marks_version, read_marks
from vouched.tasks.store.parts import RECORD_TABLES, parts_of, reading
from vouched.tasks.store.results_folder import check_format, database_turn, is_read_only, write_whole
from vouched.tasks.store.stage_rule import marks_in_force

DATABASE = "results.duckdb"
STAMP = ".database-entry"
LATEST, VIEWS = (files(__package__).joinpath(name).read_text(encoding="utf-8") for name in ("latest.sql", "views.sql"))
VIEWS_VERSION = hashlib.sha256((LATEST + VIEWS).encode()).hexdigest()[:8]
# Columns that the views need and that the oldest files lack.
ADDED = {
    "applications": [
        "same_job_as",
        *("particulars", "analysis", "deferred_in", "applicant_id", "brief_id", "own_files"),
        *("pay_range", "towns", "work_mode", "url", "unwanted", "unconfirmed", "wanted_title"),
    ],
    "calls": ["applicant_id"],
}

# The public tables, by how they are updated. The small ones are replaced when a source has a new entry.
REPLACED = {
    "runs": ("runs",),
    "passed_over": ("runs",),
    "calls": ("calls",),
    "applications": ("applications", "calls", "marks"),
    "marks": ("marks",),
}
BY_APPLICATION = ("requirements", "drafts", "claims", "findings", "obligations", "key_dates")
PUBLIC_TABLES = (*REPLACED, *BY_APPLICATION, "application_history", "draft_history")

# An older storage version, so that older clients can open the file too.
STORAGE_VERSION = "v1.0.0"
# DuckDB fills what it is given. The first does for any number of screened pairs, but not for thousands of new drafts.
MEGABYTES_FOR_PAIRS, MEGABYTES_FOR_DRAFTS = 300, 2000
HEADER_BYTES = 3 * 4096


@contextmanager
def open_record(results: Path, *, public: bool = True, with_marks: bool = False) -> Iterator[DuckDBPyConnection]:
    """A database in memory whose views read the record as it is now, so it works during a run and blocks nobody.

    Without the `public` tables it has only the schema `record`, and that has marks and stages only `with_marks`.
    """
    check_format(results)
    config = {"autoinstall_known_extensions": "false"}
    with (
        reading(results),
        _room_to_spill(results) as spill,
        _empty_database({**config, "temp_directory": str(spill)}) as connection,
    ):
        with naming_damage(results, unless=(VouchedError,)):  # This SQL has no mistakes, so any error is suspect.
            _create_views(connection, results, LATEST + VIEWS if public else LATEST)
            if public or with_marks:
                _load_marks(connection, results)
        with naming_damage(results):
            try:
                yield connection
            except duckdb.BinderException:  # A column is missing: by a mistake in the query, or by damage.
                with naming_damage(results, unless=(VouchedError,)):
                    for name in PUBLIC_TABLES if public else ("record.current_results", "record.latest_runs"):
                        connection.execute(f"DESCRIBE FROM {name}")
                raise


def _empty_database(config: dict[str, Any]) -> DuckDBPyConnection:
    return duckdb.connect(config=config)


def _create_views(connection: DuckDBPyConnection, results: Path, views: str) -> None:
    connection.execute("SET parquet_metadata_cache = true; SET VARIABLE record_after = 0; CREATE SCHEMA record")
    for table in RECORD_TABLES:
        parts = ", ".join(literal(glob.escape(str(part.file))) for part in parts_of(results, table))
        added = "".join(f" UNION ALL BY NAME (SELECT NULL::TEXT AS {name} LIMIT 0)" for name in ADDED.get(table, ()))
        connection.execute(
            f"CREATE VIEW record.{table} AS "
            f"FROM (FROM read_parquet([{parts}], union_by_name = true, hive_partitioning = false){added}) "
            "WHERE entry > getvariable('record_after')"
        )
    connection.execute(views)


def _load_marks(connection: DuckDBPyConnection, results: Path) -> None:
    """As `record.marks`, and `record.stages`, which has the mark that gives each application its stage."""
    marks = read_marks(results)
    links = "SELECT application_id, arg_max_null(same_job_as, entry) AS job FROM record.applications GROUP BY ALL"
    same_job_as = dict(connection.sql(f"FROM ({links}) WHERE job IS NOT NULL").fetchall()) if marks else {}
    own = {mark.application_id: mark.stage for mark in marks}
    stages = [
        vars(mark) | {"application_id": key, "has_own_mark": own.get(key, "none") != "none"}
        for key, mark in marks_in_force(marks, same_job_as).items()
    ]
    columns = {"application_id": "text", "stage": "text", "marked_at": "timestamptz", "note": "text"}
    tables = {"marks": (list(map(vars, marks)), columns), "stages": (stages, columns | {"has_own_mark": "boolean"})}
    for name, (rows, types) in tables.items():
        values = f"from_json({literal(json.dumps(rows, default=str))}, {literal(json.dumps([types]))})"
        connection.execute(f"CREATE TABLE record.{name} AS SELECT unnest({values}, recursive := true)")


@contextmanager
def _room_to_spill(results: Path) -> Iterator[Path]:
    """What does not fit in memory is personal text too, so it goes into the results, or else a private folder."""
    if is_read_only(results):
        with TemporaryDirectory(prefix="vouched-") as folder:
            yield Path(folder)
    else:
        yield temporary_path(results)


def limit_memory(connection: DuckDBPyConnection, threads: int = 2, megabytes: int = 2000) -> None:
    """DuckDB would take most of the machine's before it used the disk, and each thread needs its own share."""
    connection.execute(f"SET memory_limit = '{megabytes}MB'; SET threads = {threads}")


def last_entry(results: Path) -> int:
    with reading(results):
        return max(parts_of(results, table)[-1].last for table in RECORD_TABLES)


def update_database(results: Path) -> str | None:
    """Update Vouched's tables in one transaction, and leave any others. Returns what prevented it, if anything."""
    try:
        try:
            _update(results, MEGABYTES_FOR_PAIRS)
        except duckdb.OutOfMemoryException:
            _update(results, MEGABYTES_FOR_DRAFTS)
    except (duckdb.Error, OSError) as error:
        if is_held(error):
            return f"{DATABASE} is open in another program, so it is not up to date. The next command catches up."
        return (
            f"{DATABASE} could not be updated, and the next command tries again. If it is damaged, delete it: "
            f"all but your own tables are rebuilt. ({error})"
        )
    return None


def _update(results: Path, megabytes: int) -> None:
    marks = marks_version(results)  # Before they are read, so that the stamp never claims a mark that came later.
    with open_record(results) as connection:
        limit_memory(connection, 1, megabytes)
        attach_database(connection, results)
        entry = copy_record(connection)
        connection.execute("DETACH copy")
        write_whole(results / STAMP, f"{entry} {VIEWS_VERSION} {marks}".encode())


def catch_up(results: Path) -> None:
    """Update the copy if it is behind and nobody is in the way."""
    if is_read_only(results):
        return
    with suppress(OSError):
        stamp = f"{last_entry(results)} {VIEWS_VERSION} {marks_version(results)}"
        if _has_database(results) and (results / STAMP).read_text() == stamp:
            return
    with suppress(OSError), database_turn(results).acquire(blocking=False):
        update_database(results)


def attach_database(connection: DuckDBPyConnection, results: Path) -> None:
    """As `copy`. A new file gets its name once it has its header, so that a crash leaves none that cannot be opened."""
    file = results / DATABASE
    if not _has_database(results):
        new = temporary_path(results)
        connection.execute(
            f"ATTACH {literal(new)} AS new (TYPE duckdb, STORAGE_VERSION '{STORAGE_VERSION}'); DETACH new"
        )
        (results / f"{DATABASE}.wal").unlink(missing_ok=True)  # Of a file that was deleted. It would spoil this one.
        new.replace(file)
    connection.execute(f"ATTACH {literal(file)} AS copy (TYPE duckdb)")


def copy_record(connection: DuckDBPyConnection, *, afresh: bool = False) -> int:
    """Copy what is new into `copy`, and return the last entry. The connection's views are of no use afterwards."""
    newest = {
        table: _value(connection, f"SELECT coalesce(max(entry), 0) FROM record.{table}") for table in RECORD_TABLES
    }
    entry, since = max(map(int, newest.values())), None if afresh else _copied_until(connection)
    mark = _mark(connection, entry)
    connection.begin()
    if since is None or since > entry:
        _move_own_marks_table(connection)
        for name in PUBLIC_TABLES:
            connection.execute(f"CREATE OR REPLACE TABLE copy.{name} AS FROM {name}")
    else:
        changed = {table for table in RECORD_TABLES if int(newest[table]) > since}
        summary = "SELECT (count(*), max(marked_at))::TEXT FROM"
        if _value(connection, f"{summary} marks") != _value(connection, f"{summary} copy.marks"):
            changed.add("marks")
        for name, sources in REPLACED.items():
            if changed.intersection(sources):
                connection.execute(f"CREATE OR REPLACE TABLE copy.{name} AS FROM {name}")
        if "applications" in changed:
            _copy_new_results(connection, since)
    for name in PUBLIC_TABLES:
        connection.execute(f"COMMENT ON TABLE copy.{name} IS {literal(mark)}")
    connection.commit()
    return entry


def temporary_path(results: Path) -> Path:
    """Compaction removes it, if a crash leaves it."""
    return results.absolute() / "record" / f".{secrets.token_hex(4)}.tmp"


def literal(text: str | Path) -> str:
    """For the places where DuckDB takes no parameter."""
    return "'" + str(text).replace("'", "''") + "'"


def _has_database(results: Path) -> bool:
    return (results / DATABASE).exists() and (results / DATABASE).stat().st_size >= HEADER_BYTES


def _mark(connection: DuckDBPyConnection, entry: int) -> str:
    """The tables' comment, which commits with their rows. The run tells this record from another of the same length."""
    run = _value(connection, f"SELECT arg_max(run_id, entry) FROM record.runs WHERE entry <= {entry}")
    return f"Kept by Vouched: views {VIEWS_VERSION}, run {run}, entry {entry}"


def _copied_until(connection: DuckDBPyConnection) -> int | None:
    """None unless every table is there, made by these views from this record."""
    tables = "SELECT table_name, comment FROM duckdb_tables() WHERE database_name = 'copy' AND schema_name = 'main'"
    comments = dict(connection.execute(tables).fetchall())
    entry = str(comments.get("runs")).rpartition(" ")[2]
    if entry.isdecimal() and {comments.get(name) for name in PUBLIC_TABLES} == {_mark(connection, int(entry))}:
        return int(entry)
    return None


def _move_own_marks_table(connection: DuckDBPyConnection) -> None:
    """Before 0.4.0 the name `marks` was free for the user's own table or view, which must not be replaced."""
    theirs = """
        SELECT table_type FROM information_schema.tables WHERE table_catalog = 'copy' AND table_schema = 'main'
        AND lower(table_name) = 'marks' AND NOT starts_with(coalesce(table_comment, ''), 'Kept by Vouched')
    """
    for (kind,) in connection.execute(theirs).fetchall():
        connection.execute(f"ALTER {'VIEW' if kind == 'VIEW' else 'TABLE'} copy.marks RENAME TO my_marks")


def _copy_new_results(connection: DuckDBPyConnection, since: int) -> None:
    """Over the new rows alone, the same views give just what has changed."""
    connection.execute(f"SET VARIABLE record_after = {since}")
    changed = "application_id IN (SELECT application_id FROM record.applications)"
    for name in BY_APPLICATION:
        connection.execute(f"DELETE FROM copy.{name} WHERE {changed}; INSERT INTO copy.{name} BY NAME FROM {name}")
    connection.execute("INSERT INTO copy.application_history BY NAME FROM application_history")
    connection.execute(
        f"INSERT INTO copy.draft_history FROM draft_history EXCEPT FROM copy.draft_history WHERE {changed}"
    )


def _value(connection: DuckDBPyConnection, query: str) -> str:
    return str(connection.execute(query).fetchall()[0][0])
