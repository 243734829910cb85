"""Read one brief's results and calls from the record. This takes no lock, so it works during a run."""

from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from vouched.schemas.results import Application, Call
from vouched.schemas.tables import APPLICATIONS, value_of
from vouched.tasks.store.damage import naming_damage
from vouched.tasks.store.database import open_record
from vouched.tasks.store.results_folder import has_record
from vouched.tasks.workspace.check_calls import CHECK, waiting_calls


class DatedResult(NamedTuple):
    """An application, with the time of the run that made it."""

    application: Application
    made_at: datetime


def results_of(results: Path, brief: str, *, earlier_too: bool = False) -> list[DatedResult]:
    """Best first or, with the earlier ones, latest first."""
    rows = _rows(
        results,
        f"""
        SELECT result.*, run.started_at FROM record.{"applications" if earlier_too else "current_results"} AS result
        JOIN record.latest_runs AS run USING (run_id)
        WHERE brief = $brief ORDER BY {"result.entry DESC" if earlier_too else "score DESC NULLS LAST"}, application_id
        """,
        brief=brief,
    )
    with naming_damage(results):
        return [DatedResult(value_of(row, APPLICATIONS, Application), row["started_at"]) for row in rows]


def calls_of(results: Path, brief: str) -> list[Call]:
    """Its own and the analyst's, under earlier names too, and the parser's for each CV that was used for it."""
    condition = """
        brief = $brief OR brief IN (
            SELECT brief FROM record.applications SEMI JOIN (FROM record.current_results WHERE brief = $brief)
            USING (application_id) EXCEPT SELECT brief FROM record.current_results
        ) OR (brief IS NULL AND applicant IN (
            SELECT applicant FROM record.calls WHERE brief = $brief AND NOT starts_with(run_id, $check)
            UNION SELECT applicant FROM record.applications WHERE brief = $brief AND model IS NOT NULL
        ))
    """
    calls = _calls(results, condition, brief=brief, check=CHECK)
    return [call for call in calls if call.brief == brief or not call.run_id.startswith(CHECK)]


def recent_calls(results: Path) -> list[Call]:
    """Of every brief, and at least those of this calendar month."""
    return _calls(results, "started_at > now() - INTERVAL 32 DAYS")


def _calls(results: Path, condition: str, **values: str) -> list[Call]:
    """The notes are read first, so that one which a run enters meanwhile is found twice and not missed."""
    waiting = waiting_calls(results)
    rows = _rows(results, f"FROM record.calls WHERE {condition} ORDER BY entry", **values)
    with naming_damage(results):
        entered = list(map(Call.model_validate, rows))
    known = set(entered)
    return entered + [call for call in waiting if call not in known]


def _rows(results: Path, query: str, **values: str) -> list[dict[str, Any]]:
    if not has_record(results):
        return []
    with open_record(results, public=False) as connection:
        connection.execute("SET TimeZone = 'UTC'")
        return list(connection.sql(query, params=values).to_arrow_table().to_pylist())
