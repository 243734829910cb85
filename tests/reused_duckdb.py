"""Empty DuckDB databases for the tests, in engines that are already running.

To start an engine takes 20 ms, which a user does not notice, but the suite opens the record thousands of times.
Databases in files, and those of the processes that tests start, get a new engine as usual.
"""

from contextlib import contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue

import duckdb

from vouched.tasks.store.database import literal

ATTACHED = "SELECT database_name FROM duckdb_databases() WHERE database_name NOT IN ('system', 'temp')"
EMPTY_AGAIN = """
    ATTACH ':memory:' AS spare; USE spare; {detach}
    ATTACH ':memory:' AS memory; USE memory; DETACH spare;
    RESET memory_limit; RESET threads; RESET parquet_metadata_cache
"""
_idle = SimpleQueue()


@contextmanager
def empty_database(config):
    """An engine has one user at a time, and is not used again after an error."""
    try:
        engine = _idle.get_nowait()
    except Empty:
        engine = duckdb.connect()
    try:
        with engine.cursor() as connection:
            connection.execute("; ".join(f"SET {name} = {literal(value)}" for name, value in config.items()))
            yield connection
        names = engine.execute(ATTACHED).fetchall()
        engine.execute(EMPTY_AGAIN.format(detach="".join(f'DETACH "{name}";' for (name,) in names)))
    except BaseException:
        engine.close()
        raise
    if Path(config["temp_directory"]).exists():  # An engine that has spilled cannot be given another folder.
        engine.close()
    else:
        _idle.put(engine)
