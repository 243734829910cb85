"""`vouched repair`: make a damaged record readable again, and say what was kept and what was lost."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from vouched.cli.options import (
    Results,
)
from vouched.cli.terminal import say
from vouched.reports.wording import counted, dollars
from vouched.schemas.errors import CannotRun
from vouched.tasks.store.database import DATABASE
from vouched.tasks.store.repair import Repair, repair
from vouched.tasks.store.results_folder import locked, refuse_if_no_record, results_in

MAY_BE_LOST = {
    "runs": "Some runs may be missing from the list of runs.",
    "calls": "Some calls may be lost. If so, cost totals are too low, and --monthly-budget allows that much more.",
    "applications": "Some results may be lost without a trace. `vouched forget` cannot find an applicant who has none "
    "left: run again first, or delete their folders in applications/, and cache/, yourself.",
}


def repair_command(results: Results = Path("results")) -> None:
    results = results_in(results)
    refuse_if_no_record(results)
    try:
        with locked(results, "vouched repair"):
            done = repair(results)
    except (OSError, sqlite3.Error) as error:
        cause = "a query is still reading the record" if isinstance(error, TimeoutError) else error
        raise CannotRun(
            f"The repair stopped ({cause}). Nothing more is lost. Put that right, and run it again."
        ) from None
    say(*_account_of(done, results) if done else [f"Nothing is damaged in the record in {results}."])


def _account_of(done: Repair, results: Path) -> Iterator[str]:
    for path in done.remade:
        yield f"Made {path.relative_to(results).as_posix()} again."
    for part, rows in done.rows_kept.items():
        kept = f"{counted(rows, 'row')} could still be read" if part.last else "it never had any rows"
        yield f"Replaced {part.file.relative_to(results).as_posix()}: {kept}."
    for file, is_restored in done.marks_restored.items():
        name = file.relative_to(results).as_posix()
        yield (
            f"Put back {name} from {DATABASE}."
            if is_restored
            else f"Lost the mark in {name}. Set it again before a run."
        )

    runs, calls, applications = done.recovered
    if runs:
        yield f"Put back {counted(len(runs), 'run')}, without the style or the files that were passed over."
    if calls:
        usd = sum(call.cost_usd or 0 for call in calls)
        yield f"Put back {counted(len(calls), 'call')} from {DATABASE}. Their {dollars(usd)} still counts as spent."
        if unknown := sum(call.cost_usd is None for call in calls):
            yield f"{unknown:,} of them have no known cost, so --monthly-budget now counts nothing for those."
    if applications:
        yield f"Lost the results of {counted(applications, 'application')}. Each shows as failed until the next run."
    if any(part.table == "applications" and part.last for part in done.rows_kept):
        yield "An application that lost only its latest result shows the one before until the next run."
    yield from (MAY_BE_LOST[table] for table in sorted(done.unsure))

    if done.set_aside.exists():
        drafts = f", with a {DATABASE} that has the text of every draft" * (done.set_aside / DATABASE).exists()
        yield f"The damaged files are in {done.set_aside}{drafts}. Delete them when you no longer need them."
    if done.problem:
        yield done.problem
    yield f"The files in applications/, the answers in cache/ and your own tables in {DATABASE} are as they were."
    yield "Next, repeat your last `vouched run`, with the same model and flags. It pays for no answer that is cached."
