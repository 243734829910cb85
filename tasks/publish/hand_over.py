"""Make a folder of one applicant's results, with nothing of anyone else's and nothing from reviewer documents."""

from pathlib import Path

from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Application, Batch
from vouched.tasks.advise.privacy import to_hand_over
from vouched.tasks.match.identify.earlier_applicants import others_files
from vouched.tasks.match.identify.people import applicant_id_of
from vouched.tasks.match.screen.shortlist import is_picked
from vouched.tasks.publish.buyers_forms.copies import KEPT_FORM
from vouched.tasks.publish.marks import hand_over_with_marks
from vouched.tasks.publish.own_design.kept import KEPT
from vouched.tasks.publish.pages import index_page, keep_design, publish_applications
from vouched.tasks.store.outputs import files_written
from vouched.tasks.store.record import latest_applications
from vouched.tasks.store.results_folder import create_results_folder, write_whole
from vouched.tasks.store.sent import sent_folders


def hand_over(batch: Batch, results: Path, who: str, target: Path, *, several: bool = False) -> Batch:
    """`who` is a glob for the applicant's path or name. Edited documents, what was sent and the stages go along."""
    people: dict[str, list[Application]] = {}
    for application in batch.applications:
        people.setdefault(applicant_id_of(application), []).append(application)
    called = {
        key: {name for row in own for name in (row.applicant, row.applicant_name) if name}
        for key, own in people.items()
    }
    picked = [key for key in people if is_picked((key, *called[key]), who)]
    if not picked or (picked[1:] and not several):
        hint = " If they are all the same person, add --all." if picked else ""
        choices = ", ".join(sorted(people[key][0].applicant for key in picked or people))
        raise CannotRun(f"--for {who!r} matches {len(picked)} applicants, and must match one of: {choices}.{hint}")
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise CannotRun(f"{target} is not an empty folder. Name a new one with --to.")

    own = [application.application_id for application in batch.applications if applicant_id_of(application) in picked]
    whole = {application.application_id: application for application in latest_applications(results, own)}
    theirs = Batch(
        run=batch.run.having(passed_over=(), error=None, deferral=None, folder=None),
        applications=tuple(to_hand_over(whole[application_id]) for application_id in own),
        calls=tuple(call for call in batch.calls if call.application_id in whole),
    )
    create_results_folder(target)
    not_theirs = dict(others_files(results))
    for application_id in own:
        folder = results / "applications" / application_id
        written = [file for file in files_written(folder) if file not in not_theirs]
        sent = (copy / file.name for copy in sent_folders(folder) for file in written)
        for file in (*written, *filter(Path.is_file, sent), *folder.glob(KEPT), *folder.glob(f"{KEPT_FORM}*")):
            write_whole(target / file.relative_to(results), file.read_bytes())
        keep_design(whole[application_id], batch.run, results, target)
    theirs = publish_applications(theirs, target)
    hand_over_with_marks(results, index_page(theirs), target, set(own))
    return theirs
