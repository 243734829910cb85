"""Bring lost rows back into the record from `results.duckdb`, which holds a copy of most of their columns."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import duckdb
from pydantic import ValidationError

from vouched.schemas.errors import CannotRun
from vouched.schemas.marks import Mark
from vouched.schemas.results import Application, Call, Run
from vouched.tasks.store.damage import is_held
from vouched.tasks.store.database import DATABASE, STAMP
from vouched.tasks.store.salvage import Row

RESULT_LOST = "Its result was lost with a damaged file of the record. The next run makes it again."
RUN_LOST = "What this run did was lost with a damaged file of the record."
# What says whose an application is, and when it first competed for the shortlist. Its scores are not kept, since
# their evidence is gone.
APPLICATIONS = """
    WITH history AS (
        SELECT *, first(run_id) OVER (PARTITION BY application_id ORDER BY entry) AS arrived_in FROM application_history
        QUALIFY entry = max(entry) OVER (PARTITION BY application_id)
    )
    SELECT history.* EXCLUDE (screen_score, score, verdict, review_score, model), coalesce(setting, 'job') AS setting,
        organisation, applications.applicant_name AS current_name
    FROM history LEFT JOIN applications USING (application_id)
"""


class DatabaseCopy(NamedTuple):
    """What `results.duckdb` knows of the record."""

    last_entry: int
    """The record's last entry when the copy was made, or 0 if that is not known."""
    runs: list[Run]
    calls: list[Call]
    applications: list[Application]
    """Only their identity. Each has failed, with `RESULT_LOST` as its error."""
    marks: Sequence[Mark] = ()


def read_copy(results: Path) -> DatabaseCopy | None:
    """None if the database is missing or cannot be read. Afterwards it is whole in one file, and can be copied."""
    if not (results / DATABASE).exists():
        return None
    try:
        with _connect(results) as database:

            def rows(query: str) -> list[Row]:
                return list(database.sql(query).to_arrow_table().to_pylist())

            database.execute("CHECKPOINT; SET TimeZone = 'UTC'")
            comments = rows("SELECT comment FROM duckdb_tables() WHERE schema_name = 'main' AND table_name = 'runs'")
            entry = "".join(str(row["comment"]).rpartition(" ")[2] for row in comments)
            has_marks = rows("FROM duckdb_tables() WHERE table_name = 'marks' AND comment LIKE 'Kept by Vouched%'")
            lost = {"status": "failed", "error": RESULT_LOST, "stale": False}
            return DatabaseCopy(
                int(entry) if entry.isdecimal() else 0,
                [Run.model_validate(row) for row in rows("FROM runs")],
                [Call.model_validate(row) for row in rows("FROM calls")],
                [
                    Application.model_validate({"applicant_name": row["current_name"]} | row | lost)
                    for row in rows(APPLICATIONS)
                ],
                [Mark.model_validate(row) for row in rows("FROM marks")] if has_marks else (),
            )
    except (duckdb.Error, ValidationError) as error:
        if is_held(error):
            raise CannotRun(
                f"Nothing was repaired: {DATABASE} is open in another program. Close it, and run this again."
            ) from None
        return None


def mark_copy_outdated(results: Path) -> None:
    """Make the next update copy Vouched's tables afresh, where it would only add the newer rows."""
    (results / STAMP).unlink(missing_ok=True)
    if (results / DATABASE).exists():
        with suppress(duckdb.Error), _connect(results) as database:
            database.execute("COMMENT ON TABLE runs IS NULL")


def missing_calls(copied: Iterable[Call], surviving: Iterable[Call]) -> list[Call]:
    """Compared by what `vouched forget` never changes."""
    known = {(call.run_id, call.role, call.started_at, call.seconds) for call in surviving}
    return [call for call in copied if (call.run_id, call.role, call.started_at, call.seconds) not in known]


def missing_runs(copied: list[Run], surviving: dict[str, Run], named: Iterable[str]) -> list[Run]:
    """Those that the record lacks, or lacks the end of. A run that is only `named` by a result gets a bare row."""
    known = {run_id: _bare_run(run_id) for run_id in named} | {run.run_id: run for run in copied}
    missing = [run for run_id, run in known.items() if run_id not in surviving]
    for run in copied:
        if (begun := surviving.get(run.run_id)) and run.finished_at and not begun.finished_at:
            missing.append(begun.having(finished_at=run.finished_at, status=run.status, error=run.error))
    return missing


def _bare_run(run_id: str) -> Run:
    """A run's id begins with the time at which it started."""
    started_at = datetime.fromtimestamp(0, UTC)
    with suppress(ValueError):
        started_at = datetime.strptime(run_id.rpartition("-")[0], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
    return Run(run_id=run_id, started_at=started_at, status="interrupted", version="unknown", error=RUN_LOST)


def _connect(results: Path) -> duckdb.DuckDBPyConnection:
    return duckdb.connect(results / DATABASE, config={"autoinstall_known_extensions": "false"})
