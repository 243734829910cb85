"""Move `results.duckdb` into a new file, since deleted rows stay readable in the free blocks of the old one."""

import re
from collections.abc import Collection
from pathlib import Path

from duckdb import DuckDBPyConnection

from vouched.tasks.store.database import (
    DATABASE,
    PUBLIC_TABLES,
    attach_database,
    copy_record,
    limit_memory,
    literal,
    open_record,
    temporary_path,
)
from vouched.tasks.store.results_folder import remove, sync_folder


def try_database(results: Path) -> None:
    """Raises DuckDB's error if the file is held or damaged."""
    with open_record(results) as connection:
        attach_database(connection, results)


def rewrite_database(results: Path, words: Collection[str]) -> list[str]:
    """All that is the user's own goes along unchanged. Returns those of their tables that hold any of `words`."""
    new = temporary_path(results)
    try:
        with open_record(results) as connection:
            limit_memory(connection)
            attach_database(connection, results)
            copy_record(connection, afresh=True)
            # The old file's log must be empty, or it would be replayed into the new one.
            connection.execute("CHECKPOINT copy")
            stored_as = (
                "SELECT rtrim(tags['storage_version'], '+') FROM duckdb_databases() WHERE database_name = 'copy'"
            )
            ((version,),) = connection.execute(stored_as).fetchall()
            connection.execute(f"ATTACH {literal(new)} AS new (TYPE duckdb, STORAGE_VERSION {literal(version)})")
            connection.execute("COPY FROM DATABASE copy TO new; CHECKPOINT new; DETACH new")
            holding = _own_tables_with(connection, words)
            remove(results / f"{DATABASE}.tmp")  # Where a client that crashed had put what did not fit in memory.
            connection.execute("DETACH copy")
            new.replace(results / DATABASE)
            sync_folder(results)
    finally:
        for file in new.parent.glob(f"{new.name}*"):
            remove(file)
    return holding


def _own_tables_with(connection: DuckDBPyConnection, words: Collection[str]) -> list[str]:
    listing = "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = 'copy' ORDER BY ALL"
    holding = []
    for schema, name in connection.execute(listing).fetchall():
        if schema != "main" or name not in PUBLIC_TABLES:
            table = ".".join('"' + part.replace('"', '""') + '"' for part in ("copy", schema, name))
            search = f"SELECT 1 FROM {table} AS whole_row WHERE regexp_matches(whole_row::TEXT, ?, 'i') LIMIT 1"
            if connection.execute(search, ["|".join(map(re.escape, words))]).fetchall():
                holding.append(name if schema == "main" else f"{schema}.{name}")
    return holding
