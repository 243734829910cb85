"""Make a damaged record readable again, keeping all that can be saved.

A damaged file is replaced last, and in one step, so a repair that is cut short finds the same damage when it is run
again. The replacement has the same name, which keeps the file's entry numbers from being used again.
"""

import shutil
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from vouched.schemas.marks import Mark
from vouched.schemas.results import Call, Run
from vouched.schemas.tables import RUNS, value_of
from vouched.tasks.store.compaction import write_rows
from vouched.tasks.store.damage import SET_ASIDE
from vouched.tasks.store.database import DATABASE, update_database
from vouched.tasks.store.marks import damaged_marks, file_of, marks_lock, write_mark
from vouched.tasks.store.parts import RECORD_TABLES, Part, all_parts, parts_of, without_readers
from vouched.tasks.store.record import Record
from vouched.tasks.store.recovery import DatabaseCopy, mark_copy_outdated, missing_calls, missing_runs, read_copy
from vouched.tasks.store.results_folder import FORMAT_VERSION, broken_layout, sync_folder, write_whole
from vouched.tasks.store.salvage import Row, damaged_parts, schema_of, sound_rows

SECONDS_FOR_READERS = 10


class Recovered(NamedTuple):
    """The rows that the record had lost, and that were put back with less detail."""

    runs: list[Run]
    calls: list[Call]
    applications: int


class Repair(NamedTuple):
    """What a repair did."""

    remade: list[Path]
    """The FORMAT file, and the folders of tables that had no file."""
    rows_kept: dict[Part, int]
    """For each damaged file."""
    recovered: Recovered
    unsure: set[str]
    """The tables that may have lost rows of which no copy was found."""
    set_aside: Path
    problem: str | None
    """Why the database is not up to date."""
    marks_restored: dict[Path, bool]
    """For each damaged mark, whether the database had a copy of it."""


def repair(results: Path) -> Repair | None:
    """For the holder of the results folder's lock. None if nothing is damaged."""
    remade, damaged = broken_layout(results), damaged_parts(results)
    marks = damaged_marks(results)
    if not (remade or damaged or marks):
        return None
    copy = read_copy(results)
    aside = results / SET_ASIDE / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    # The database has the text of lost drafts, and is about to be made afresh without them.
    with_drafts = [results / DATABASE] if copy and "applications" in _tables(damaged, remade) else []
    _set_aside([*remade, *(part.file for part in damaged), *marks, *with_drafts], results, aside)
    restored = _restore_marks(results, marks, copy.marks if copy else ())

    placeholders = _mend_layout(results, remade, copy)
    # The first file of a table is written with no rows, so it had none to lose.
    lossy = [part for part in [*damaged, *placeholders] if part.last]
    recovered = _recover(results, {part.table for part in lossy}, copy or DatabaseCopy(0, [], [], []))
    with without_readers(results, SECONDS_FOR_READERS):
        mark_copy_outdated(results)
        rows_kept = {part: _replace(results, part) for part in damaged}
        for part in placeholders:
            _replace(results, part)
    unsure = {part.table for part in lossy if not copy or copy.last_entry < part.last}
    return Repair(remade, rows_kept, recovered, unsure, aside, update_database(results), restored)


def _restore_marks(results: Path, damaged: list[Path], copied: Sequence[Mark]) -> dict[Path, bool]:
    by_file = {file_of(results, mark): mark for mark in copied}
    with marks_lock(results):
        for file in damaged:
            if file in by_file:
                write_mark(results, by_file[file])
            else:
                file.unlink()
    return {file: file in by_file for file in damaged}


def _tables(damaged: list[Part], remade: list[Path]) -> set[str]:
    return {part.table for part in damaged} | {path.name for path in remade}


def _set_aside(paths: list[Path], results: Path, aside: Path) -> None:
    for file in filter(Path.is_file, paths):
        target = aside / file.relative_to(results)
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if file.name == DATABASE or not _linked(file, target):
            shutil.copy2(file, target)
        sync_folder(target.parent)


def _linked(file: Path, target: Path) -> bool:
    """A link needs no room, and works for a file that a failing disk cannot read. Not every file system has them."""
    try:
        target.hardlink_to(file)
    except OSError:
        return False
    return True


def _mend_layout(results: Path, broken: list[Path], copy: DatabaseCopy | None) -> list[Part]:
    """A table with no file gets a damaged one for all entries so far, to be replaced like any other. Returns those."""
    if broken:
        write_whole(results / "record" / "FORMAT", f"{FORMAT_VERSION}\n".encode())
    ends = [part.last for table in RECORD_TABLES for part in all_parts(results, table)]
    last = max([copy.last_entry if copy else 0, *ends])
    tables = [path for path in broken if path.name in RECORD_TABLES]
    placeholders = [Part(0, last, folder / f"{0:09}-{last:09}.parquet") for folder in tables]
    for part in placeholders:
        write_whole(part.file, b"")
    return placeholders


def _recover(results: Path, tables: set[str], copy: DatabaseCopy) -> Recovered:
    """Append what these tables lack. A surviving result stands, even if the database knew of a later one."""

    def surviving(table: str) -> Iterator[Row]:
        return (row for part in parts_of(results, table) for rows in sound_rows(results, part) for row in rows)

    record, runs, calls = Record(results), [], []
    made_by = {(row["application_id"], row["run_id"]) for row in surviving("applications")} if tables else set()
    ids = {application_id for application_id, _ in made_by}
    applications = [item for item in copy.applications if "applications" in tables and item.application_id not in ids]
    record.add_applications(applications)
    if "calls" in tables:
        calls = missing_calls(copy.calls, map(Call.model_validate, surviving("calls")))
        record.add_calls(calls)
    if "runs" in tables:
        rows = sorted(surviving("runs"), key=lambda row: row["entry"])
        latest = {row["run_id"]: value_of(row, RUNS, Run) for row in rows}
        if runs := missing_runs(copy.runs, latest, (run_id for _, run_id in made_by)):
            # The last row is the last run, so the later ones are entered again after those that are put back.
            since = min(run.started_at for run in runs)
            for run in sorted((latest | {run.run_id: run for run in runs}).values(), key=lambda run: run.started_at):
                if run.started_at >= since:
                    record.add_run(run)
    return Recovered(runs, calls, len(applications))


def _replace(results: Path, part: Part) -> int:
    """Write the file again with its sound rows, and return how many those are."""
    schema, counts = schema_of(part.table), []

    def pieces() -> Iterator[pa.Table]:
        for rows in sound_rows(results, part):
            counts.append(len(rows))
            yield pa.Table.from_pylist(rows, schema)

    write_rows(part.file, schema, pieces())
    return sum(counts)
