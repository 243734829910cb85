"""Time marks among 10,000 pairs: `uv run python benchmarks/marks.py RESULTS`.

The pairs are copies of those in RESULTS, which any run has made. It is only read. 500 of them are already marked.
"""

import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from vouched.schemas.results import Batch
from vouched.tasks.publish.ranking import publish_index
from vouched.tasks.store.compaction import compact
from vouched.tasks.store.current_results import CurrentResults
from vouched.tasks.store.database import update_database
from vouched.tasks.store.marks import add_mark
from vouched.tasks.store.record import Record, latest_applications
from vouched.tasks.workspace.choosing import choose
from vouched.tasks.workspace.marking import mark, show_marks
from vouched.tasks.workspace.status import status_of

PAIRS, WRITTEN, MARKED, REPEATS = 10_000, 100, 500, 9


def build(source: Path, results: Path) -> None:
    shutil.copytree(source / "record", results / "record", ignore=shutil.ignore_patterns("marks"))
    record, real = Record(results), list(latest_applications(results))
    written = next(item for item in real if item.drafts)
    unwritten = (item.having(drafts=(), analysis=None) for item in islice(cycle(real), PAIRS - WRITTEN))
    pairs = [*[written] * WRITTEN, *unwritten]
    record.add_applications([item.having(application_id=f"p{at}", brief=f"{at}.md") for at, item in enumerate(pairs)])
    for at in range(REPEATS):
        shutil.copytree(source / "applications" / written.application_id, results / "applications" / f"p{at}")
    for at in range(MARKED):
        add_mark(results, f"p{PAIRS - 1 - at}", "dismissed")
    compact(results)
    update_database(results)
    publish_index(Batch(run=record.last_run(), applications=CurrentResults(record).current(), calls=()), results)


def timed(work: Callable[[], object]) -> tuple[float, float]:
    start = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - start[0], time.process_time() - start[1]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(sys.argv[1]), results := Path(scratch) / "results")
        times: dict[str, list[tuple[float, float]]] = {}
        for at in range(REPEATS):
            steps: dict[str, Callable[[], object]] = {
                "mark dismissed": partial(mark, results, f"p{5000 + at}", "dismissed"),
                "mark applied": partial(mark, results, f"p{at}", "applied"),
                "index, calendar and database": partial(show_marks, results),
                "find by a glob": partial(choose, results, f"{at}.md"),
                "status": partial(status_of, results, date.today()),
            }
            for name, work in islice(steps.items(), None if at < 3 else 2):
                times.setdefault(name, []).append(timed(work))
        for name, found in times.items():
            wall, cpu = map(statistics.median, zip(*found, strict=True))
            print(f"{name}: median {wall:.3f} s, of the processor {cpu:.3f} s")


if __name__ == "__main__":
    main()
