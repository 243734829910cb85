"""List the applications with their stages and without their evidence. This takes no lock, so it works during a run."""

from pathlib import Path

from vouched.schemas.tracking import Tracked
from vouched.tasks.store.database import open_record

TRACKED = """
    SELECT application_id, applicant, applicant_id, applicant_name, brief, title, organisation, place, deadline, score,
        verdict, url, unwanted, in_folder, status = 'closed' OR NOT in_folder AS is_closed,
        copy_of IS NOT NULL AS is_copy,
        coalesce(same_job_as, application_id) AS job_id, drafts <> '[]' AS has_documents,
        (SELECT min(started_at) FROM record.runs WHERE run_id = arrived_in) AS arrived_at,
        stage, marked_at, note, coalesce(has_own_mark, false) AS has_own_mark
    FROM record.latest_results LEFT JOIN record.stages USING (application_id)
    WHERE {condition} ORDER BY score DESC NULLS LAST, application_id
"""


def tracked_applications(results: Path, condition: str = "true") -> list[Tracked]:
    """Best first, and with those whose posting has left the folder. `condition` is SQL, and never a user's text."""
    with open_record(results, public=False, with_marks=True) as record:
        record.execute("SET TimeZone = 'UTC'")
        rows = record.sql(TRACKED.format(condition=condition)).to_arrow_table().to_pylist()
    return list(map(Tracked.model_validate, rows))
