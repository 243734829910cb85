"""A folder of one applicant's results, with nothing of anyone else's and nothing from reviewer documents."""

from pathlib import Path

from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Batch
from vouched.tasks.advise.privacy import for_applicant
from vouched.tasks.publish.pages import publish_applications, publish_index
from vouched.tasks.record.outputs import files_written
from vouched.tasks.record.results_folder import create_results_folder, write_whole
from vouched.tasks.record.store import latest_applications
from vouched.tasks.screen.shortlist import is_picked


def hand_over(batch: Batch, results: Path, who: str, target: Path, *, several: bool = False) -> Batch:
    """`who` is a glob for the applicant's path or name. Edited documents go along."""
    picked = [
        path for path, (first, *_) in batch.by_applicant.items() if is_picked((path, first.applicant_name or path), who)
    ]
    if not picked or (picked[1:] and not several):
        hint = " If they are all the same person, add --all." if picked else ""
        choices = ", ".join(picked or batch.by_applicant)
        raise CannotRun(f"--for {who!r} matches {len(picked)} applicants, and must match one of: {choices}.{hint}")
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise CannotRun(f"{target} is not an empty folder. Name a new one with --to.")

    own = [application.application_id for application in batch.applications if application.applicant in picked]
    whole = {application.application_id: application for application in latest_applications(results, own)}
    theirs = Batch(
        run=batch.run.having(passed_over=(), error=None, deferral=None),
        applications=tuple(for_applicant(whole[application_id]) for application_id in own),
        calls=tuple(call for call in batch.calls if call.application_id in whole),
    )
    create_results_folder(target)
    for application_id in own:
        for file in files_written(results / "applications" / application_id):
            write_whole(target / file.relative_to(results), file.read_bytes())
    theirs = publish_applications(theirs, target)
    publish_index(theirs, target)
    return theirs
