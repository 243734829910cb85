"""Results without a run: copies of what releases stored, and ways to look into them and get in their way."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pyarrow.parquet as parquet

from vouched.tasks.store.database import open_record
from vouched.tasks.store.parts import RECORD_TABLES
from vouched.tasks.store.record import latest_applications

RELEASED = Path(__file__).parent / "released"
HOLD = "import duckdb, sys; held = duckdb.connect(sys.argv[1], bool(sys.argv[2])); print('open', flush=True); input()"


def released(name, folder):
    return shutil.copytree(RELEASED / name, folder / "results")


def rows_of(connection, tables):
    """Every column of every row, in an order that does not depend on the files."""
    as_text = "SELECT to_json(row)::TEXT FROM {} AS row ORDER BY 1"
    return {table: connection.sql(as_text.format(table)).fetchall() for table in tables}


def whole_record(results):
    with open_record(results) as record:
        return rows_of(record, [f"record.{table}" for table in RECORD_TABLES])


@contextmanager
def held_by_a_client(results, *, read_only=False):
    command = [sys.executable, "-c", HOLD, results / "results.duckdb", "yes" if read_only else ""]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
        assert client.stdout.readline().strip() == b"open"
        try:
            yield
        finally:
            client.communicate(b"\n")


def states_after_a_kill(monkeypatch, results, work):
    """Does the work, and returns copies of the folder as it was before each rename and each deletion."""
    states = []

    def copying_first(step):
        def wrapped(path, *more, **options):
            if str(path).startswith(str(results)) and os.path.lexists(path):
                states.append(shutil.copytree(results, results.parent / f"killed-{len(states)}" / "results"))
            return step(path, *more, **options)

        return wrapped

    with monkeypatch.context() as patch:
        for name in ("replace", "unlink"):
            patch.setattr(os, name, copying_first(getattr(os, name)))
        work()
    return states


def cut_short(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def spoil_a_page(file, column, group=0):
    """Junk in the middle of one column's data. The file still opens."""
    chunks = parquet.read_metadata(file).row_group(group)
    chunk = chunks.column(parquet.read_schema(file).names.index(column))
    with file.open("r+b") as content:
        content.seek(chunk.dictionary_page_offset + (chunk.data_page_offset - chunk.dictionary_page_offset) // 4)
        content.write(b"\xff" * min(64, (chunk.data_page_offset - chunk.dictionary_page_offset) // 2))


def latest_of(record):
    return {item.application_id: item for item in latest_applications(record.results)}
