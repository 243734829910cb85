"""Merge the record's small files, since a query pays for each file that it opens.

A merged file is named for the entries that it holds, and readers pass over the files within that range. So the one
rename that gives it its name is the whole change, and removing the originals can wait or be cut short.
"""

import sqlite3
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as parquet

from vouched.tasks.store.damage import naming_damage
from vouched.tasks.store.parts import RECORD_TABLES, Part, all_parts, parts_of, without_readers
from vouched.tasks.store.results_folder import (
    FORMAT_VERSION,
    TEMPORARY_NAMES,
    check_format,
    remove,
    sync_folder,
    write_whole,
    writing_whole,
)

FEW_ROWS, MOST_ROWS = 100, 5_000
ROWS_PER_READ, PIECES_PER_GROUP, BYTES_PER_GROUP = 100, 1_000, 8_000_000
OVERSIZED_GROUP = 50_000_000
SECONDS_FOR_READERS = 0.5
SECONDS_UNTIL_ABANDONED = 60


def compact(results: Path) -> str | None:
    """For the holder of the results folder's lock. Returns what prevented it, if anything."""
    check_format(results)
    try:
        _tidy(results)  # First too, since leftovers may be what fills the disk.
        for table in RECORD_TABLES:
            with naming_damage(results):
                groups = _groups(parts_of(results, table))
            for group in groups:
                _merge(results, group)
        _tidy(results)
        _remove_abandoned(results)
    except (OSError, sqlite3.Error) as error:
        return f"The record was not compacted ({error}). Nothing is lost, and the next run tries again."
    return None


def remove_leftovers(results: Path) -> None:
    """Originals of merged files, and what a crash left half written. There must be no reader."""
    for table in RECORD_TABLES:
        if merged := set(all_parts(results, table)) - set(parts_of(results, table)):
            sync_folder(results / "record" / table)
        for whole in parts_of(results, table):
            if any(whole.first <= part.first <= whole.last for part in merged):
                deque(rows_in(whole.file), maxlen=0)  # If it is damaged, this raises and its originals stay.
        for part in merged:
            part.file.unlink()
    for path in list((results / "record").rglob(TEMPORARY_NAMES)):
        remove(path)


def rows_in(file: Path) -> Iterator[pa.Table]:
    """The rows of a file of the record, a few at a time. Checksums keep damage from being copied into a new file."""
    with naming_damage(file.parents[2]), parquet.ParquetFile(file, page_checksum_verification=True) as source:
        for batch in source.iter_batches(ROWS_PER_READ, use_threads=False):
            yield pa.Table.from_batches([batch])


def write_rows(file: Path, schema: pa.Schema, pieces: Iterable[pa.Table]) -> None:
    """A column that a piece lacks is null. Row groups are small, since a reader holds a whole one in memory."""
    with (
        writing_whole(file) as target,
        parquet.ParquetWriter(target, schema, compression="zstd", write_page_checksum=True) as writer,
    ):
        buffered, size = [schema.empty_table()], 0
        for piece in pieces:
            buffered.append(piece)
            size += piece.get_total_buffer_size()
            if size >= BYTES_PER_GROUP or len(buffered) > PIECES_PER_GROUP:
                writer.write_table(pa.concat_tables(buffered, promote_options="default"))
                buffered, size = buffered[:1], 0
        if buffered[1:]:
            writer.write_table(pa.concat_tables(buffered, promote_options="default"))


def _groups(parts: list[Part]) -> list[list[Part]]:
    """Neighbours to merge. A file waits until those after it are half its size, so a row is rewritten a few times."""
    groups: list[tuple[int, list[Part]]] = []
    for part in parts:
        rows, group = parquet.read_metadata(part.file).num_rows, [part]
        while groups and groups[-1][0] <= max(2 * rows, FEW_ROWS) and groups[-1][0] + rows <= MOST_ROWS:
            earlier_rows, earlier = groups.pop()
            rows, group = earlier_rows + rows, earlier + group
        groups.append((rows, group))
    return [group for _, group in groups if group[1:] or _is_oversized(group[0])]


def _is_oversized(part: Part) -> bool:
    """Thousands of drafts in one row group take more memory to query than a query is given."""
    if "-" in part.file.name:  # It was written here, and would get the same name again.
        return False
    about = parquet.read_metadata(part.file)
    return any(about.row_group(index).total_byte_size > OVERSIZED_GROUP for index in range(about.num_row_groups))


def _merge(results: Path, group: list[Part]) -> None:
    version = results / "record" / "FORMAT"
    if int(version.read_bytes()) < FORMAT_VERSION:
        write_whole(version, f"{FORMAT_VERSION}\n".encode())
        sync_folder(version.parent)
    columns = {field.name: field.type for part in group for field in parquet.read_schema(part.file)}
    merged = group[0].file.with_name(f"{group[0].first:09}-{group[-1].last:09}.parquet")
    write_rows(merged, pa.schema(columns), (piece for part in group for piece in rows_in(part.file)))


def _tidy(results: Path) -> None:
    """If someone goes on reading, the next run does it."""
    with suppress(TimeoutError), without_readers(results, SECONDS_FOR_READERS):
        remove_leftovers(results)


def _remove_abandoned(results: Path) -> None:
    """Outside the record a new temporary file may be in use, since `vouched render` takes no lock."""
    for path in results.rglob(TEMPORARY_NAMES):
        with suppress(FileNotFoundError):
            if path.is_file() and time.time() - path.stat().st_mtime > SECONDS_UNTIL_ABANDONED:
                path.unlink()
