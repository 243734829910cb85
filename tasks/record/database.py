"""SQL over the record, and `results.duckdb`, which is a copy of it for other clients."""

import glob
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import duckdb

from vouched.schemas.errors import CannotRun
from vouched.tasks.record.results_folder import check_format, locked, write_whole

DATABASE = "results.duckdb"
RECORD_TABLES = ("runs", "calls", "applications")
# Columns that the views need and that the oldest files lack.
ADDED = {"applications": ["particulars", "analysis"]}
PUBLIC_TABLES = (
    *("runs", "applications", "requirements", "drafts", "claims", "findings", "calls"),
    *("passed_over", "application_history", "draft_history", "obligations", "key_dates"),
)


def open_record(results: Path) -> duckdb.DuckDBPyConnection:
    """A database in memory whose views read the record, so it works during a run and blocks nobody."""
    check_format(results)
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.execute("CREATE SCHEMA record")
    for name in RECORD_TABLES:
        parts = _literal(f"{glob.escape(str(results / 'record' / name))}/*.parquet")
        connection.execute(
            f"CREATE VIEW record.{name} AS FROM read_parquet({parts}, union_by_name = true, hive_partitioning = false)"
            + "".join(f" UNION ALL BY NAME (SELECT NULL::TEXT AS {column} LIMIT 0)" for column in ADDED.get(name, ()))
        )
    connection.execute(files(__package__).joinpath("views.sql").read_text(encoding="utf-8"))
    return connection


def last_entry(results: Path) -> int:
    return max(int(file.stem) for file in (results / "record").glob("*/[0-9]*.parquet"))


def update_database(results: Path) -> str | None:
    """Replace Vouched's tables in one transaction, and leave any others. Returns what prevented it, if anything."""
    with open_record(results) as connection:
        for name in PUBLIC_TABLES:
            connection.execute(f"CREATE TABLE ready_{name} AS FROM {name}")
        try:
            # An older storage version, so that older clients can open the file too.
            connection.execute(
                f"ATTACH {_literal(str(results / DATABASE))} AS copy (TYPE duckdb, STORAGE_VERSION 'v1.0.0')"
            )
            connection.begin()
            for name in PUBLIC_TABLES:
                connection.execute(f"CREATE OR REPLACE TABLE copy.{name} AS FROM ready_{name}")
            connection.commit()
        except duckdb.Error as error:
            if "lock" in str(error) or "another process" in str(error):
                return f"{DATABASE} is open in another program, so it is not up to date. The next command catches up."
            return f"{DATABASE} could not be updated. Delete it, and the next command rebuilds it. ({error})"
    write_whole(results / ".database-entry", str(last_entry(results)).encode())
    return None


def catch_up(results: Path) -> None:
    """Update the copy if it is behind and nobody is in the way."""
    check_format(results)
    stamp = results / ".database-entry"
    if (results / DATABASE).exists() and stamp.exists() and stamp.read_text() == str(last_entry(results)):
        return
    with suppress(CannotRun, OSError), locked(results):
        update_database(results)


def _literal(text: str) -> str:
    """For the places where DuckDB takes no parameter."""
    return "'" + text.replace("'", "''") + "'"
