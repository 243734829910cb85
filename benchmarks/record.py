"""Time the record and its database at size: `uv run python benchmarks/record.py year` or `… large RESULTS`.

`year` writes 365 nightly runs, with and without compaction. `large` copies the rows of a real run until there are
100,000 applications with 15 requirements each, and measures each command in a process of its own.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as parquet

from vouched.tasks.store.compaction import compact
from vouched.tasks.store.database import DATABASE, last_entry, open_record, update_database
from vouched.tasks.store.parts import RECORD_TABLES

RELEASED = Path(__file__).parent.parent / "tests" / "released" / "0.2.0"
NIGHTS, CALLS, PAIRS, TAILORED = 365, 100, 20, 10
REQUIREMENTS = 15
QUERY = "SELECT count(*), sum(cost_usd) FROM applications"
CALL = (
    "import pathlib, sys; from vouched.tasks.store.{module} import {function}; "
    "sys.exit({function}(pathlib.Path(sys.argv[1])))"
)
UPDATE = CALL.format(module="database", function="update_database")


class Copier:
    """Adds copies of a real run's rows under new names, in the files that a run would write, without its checks."""

    def __init__(self, source: Path, results: Path) -> None:
        shutil.copytree(source / "record", results / "record")
        self.results, self.entry = results, last_entry(results)
        with open_record(results) as record:
            record.execute("SET TimeZone = 'UTC'")
            self.runs, self.calls, self.applications = (
                record.sql(f"FROM record.{view}").to_arrow_table()
                for view in ("latest_runs", "calls", "current_results")
            )

    def add(self, table: str, rows: pa.Table, run: str, ids: list[str] | None = None) -> None:
        self.entry += 1
        columns = {"entry": [self.entry] * len(rows), "run_id": [run] * len(rows)}
        for name, values in (columns | ({"application_id": ids} if ids else {})).items():
            rows = rows.set_column(rows.column_names.index(name), name, pa.array(values))
        parquet.write_table(rows, self.results / "record" / table / f"{self.entry:09}.parquet", compression="zstd")

    def add_pairs(self, run: str, count: int, start: int = 0) -> None:
        numbers = range(start, start + count)
        rows = self.applications.take([number % len(self.applications) for number in numbers])
        self.add("applications", rows, run, [f"{run}--{number}" for number in numbers])

    def repeat_requirements(self, count: int) -> None:
        texts = self.applications["requirements"].to_pylist()
        longer = pa.array(json.dumps(list(islice(cycle(json.loads(text)), count))) for text in texts)
        index = self.applications.column_names.index("requirements")
        self.applications = self.applications.set_column(index, "requirements", longer)

    def add_night(self, run: str) -> None:
        self.add("runs", self.runs[:1], run)
        self.add_pairs(run, PAIRS)
        for number in range(CALLS):
            self.add("calls", self.calls.slice(number % len(self.calls), 1), run, [f"{run}--{number % TAILORED}"])
        for number in range(TAILORED):
            self.add_pairs(run, 1, number)
        self.add("runs", self.runs[:1], run)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def megabytes(files: list[Path]) -> float:
    return sum(file.stat().st_size for file in files) / 1e6


def year(folder: Path) -> None:
    loose, nightly = Copier(RELEASED, folder / "loose"), Copier(RELEASED, folder / "nightly")
    compacting, updating, written, seen = [], [], 0.0, set()
    for night in range(NIGHTS):
        loose.add_night(f"night-{night}")
        nightly.add_night(f"night-{night}")
        compacting.append(seconds(compact, nightly.results))
        merged = set(nightly.results.glob("record/*/*-*.parquet"))
        written, seen = written + megabytes(list(merged - seen)), merged
        if night % 7 == 0 or night > NIGHTS - 10:
            updating.append(seconds(update_database, nightly.results))
    print(f"Compacting: median {statistics.median(compacting):.2f} s, most {max(compacting):.2f} s")
    print(f"Written by compaction in the year: {written:.0f} MB")
    print(f"Updating the database on the last nights: median {statistics.median(updating[-8:]):.2f} s")
    size = megabytes([nightly.results / DATABASE])
    (nightly.results / DATABASE).unlink()
    update_database(nightly.results)
    print(f"The database: {size:.0f} MB, and {megabytes([nightly.results / DATABASE]):.0f} MB when rebuilt")
    show_reading("Compacted nightly", nightly.results)
    show_reading("Never compacted", loose.results)
    print(f"Compacting the whole year at once: {seconds(compact, loose.results):.1f} s")


def show_reading(title: str, results: Path) -> None:
    files = [file for table in RECORD_TABLES for file in (results / "record" / table).iterdir()]
    start = time.process_time()
    with open_record(results) as record:
        opening, query = time.process_time() - start, seconds(lambda: record.sql(QUERY).fetchall())
    print(f"{title}: {len(files):,} files, {megabytes(files):.0f} MB, opening {opening:.2f} s, a query {query:.2f} s")


def large(folder: Path, source: Path) -> None:
    for count in (1_000, 25_000, 100_000):
        copier = Copier(source, folder / str(count))
        copier.repeat_requirements(REQUIREMENTS)
        for start in range(len(copier.applications), count, 5_000):
            copier.add_pairs("large", min(5_000, count - start), start)
        print(f"{count:,} applications")
        measure("building the database", "-c", UPDATE, copier.results)
        copier.add("runs", copier.runs[:1], "unchanged")
        print(f"  updating it for a run's row: {seconds(update_database, copier.results):.2f} s")
        copier.add_pairs("night", PAIRS)
        measure(f"updating it for {PAIRS} new pairs", "-c", UPDATE, copier.results)
        for query in (
            "SELECT 1",
            "FROM applications",
            "SELECT text, count(*) FROM requirements GROUP BY ALL",
            "FROM requirements JOIN applications USING (application_id) ORDER BY score DESC LIMIT 10",
            "FROM requirements",
            "FROM claims",
        ):
            measure(query, "-m", "vouched", "sql", query, "--out", copier.results, "--format", "csv")
        measure("compacting", "-c", CALL.format(module="compaction", function="compact"), copier.results)
        applicant = copier.applications["applicant"][0].as_py()
        measure("forgetting an applicant", "-m", "vouched", "forget", applicant, "--out", copier.results, "--yes")


def measure(title: str, *arguments: str | Path) -> None:
    """Through a small process, since a child's peak starts at its parent's size."""
    report = "; use = resource.getrusage(resource.RUSAGE_CHILDREN); print(use.ru_utime + use.ru_stime, use.ru_maxrss)"
    run = (
        f"import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=open({os.devnull!r}, 'w'), check=True)"
    )
    output = subprocess.check_output([sys.executable, "-c", run + report, sys.executable, *arguments])
    cpu, kilobytes = map(float, output.split())
    print(f"  {title}: {cpu:.2f} s, {kilobytes / 1000:.0f} MB", flush=True)


if __name__ == "__main__":
    print("Times are CPU time.")
    with tempfile.TemporaryDirectory() as scratch:
        match sys.argv[1:]:
            case ["year"]:
                year(Path(scratch))
            case ["large", real]:
                large(Path(scratch), Path(real))
            case _:
                sys.exit(__doc__)
