"""Make a folder of one applicant's results, with nothing of anyone else's and nothing from reviewer documents."""

from collections.abc import Mapping
from pathlib import Path

from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Application, Batch
from vouched.tasks.advise.privacy import to_hand_over
from vouched.tasks.match.identify.earlier_applicants import others_files
from vouched.tasks.match.identify.people import applicant_id_of
from vouched.tasks.match.screen.shortlist import is_picked
from vouched.tasks.publish.buyers_forms.copies import KEPT_FORM
from vouched.tasks.publish.edits.remembered import REMEMBERED
from vouched.tasks.publish.marks import hand_over_with_marks
from vouched.tasks.publish.own_design.kept import KEPT
from vouched.tasks.publish.pages import keep_design, publish_applications
from vouched.tasks.publish.ranking import index_page, with_departed
from vouched.tasks.store.outputs import files_written
from vouched.tasks.store.posting_texts import read_posting_text, write_posting_text
from vouched.tasks.store.record import latest_applications
from vouched.tasks.store.results_folder import create_results_folder, write_whole
from vouched.tasks.store.sent import sent_folders


def hand_over(batch: Batch, results: Path, who: str, target: Path, *, several: bool = False) -> Batch:
    """`who` is a glob for the applicant's path or name. Edited documents, what was sent and the stages go along."""
    batch = with_departed(batch, results)
    picked = people_matching(batch, who)
    if not picked or (len(picked) > 1 and not several):
        hint = " If they are all the same person, add --all. For a folder each, add --each." if picked else ""
        choices = ", ".join(sorted(own[0].applicant for own in (picked or people_matching(batch, "*")).values()))
        raise CannotRun(f"--for {who!r} matches {len(picked)} applicants, and must match one of: {choices}.{hint}")
    refuse_unless_empty(target)
    own = [application for application in batch.applications if applicant_id_of(application) in picked]
    return write_hand_over(batch, results, own, target, {})


def people_matching(batch: Batch, who: str) -> dict[str, list[Application]]:
    """Their applications, by `applicant_id`."""
    people: dict[str, list[Application]] = {}
    for application in batch.applications:
        people.setdefault(applicant_id_of(application), []).append(application)
    called = {
        key: {name for row in own for name in (row.applicant, row.applicant_name) if name}
        for key, own in people.items()
    }
    return {key: own for key, own in people.items() if is_picked((key, *called[key]), who)}


def refuse_unless_empty(target: Path) -> None:
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise CannotRun(f"{target} is not an empty folder. Name a new one with --to.")


def write_hand_over(
    batch: Batch, results: Path, own: list[Application], target: Path, folders: Mapping[str, str]
) -> Batch:
    """`folders` gives some applications another folder name, by their ids. In `target`, that name is their id."""
    ids = {pair.application_id: folders.get(pair.application_id, pair.application_id) for pair in own}
    recorded = {pair.application_id: pair for pair in latest_applications(results, list(ids))}
    whole = {
        pair.application_id: to_hand_over(recorded[pair.application_id]).having(
            application_id=ids[pair.application_id], applicant=pair.applicant
        )
        for pair in own
    }
    create_results_folder(target)
    not_theirs = dict(others_files(results))
    for application_id, application in whole.items():
        folder = results / "applications" / application_id
        written = [file for file in files_written(folder) if file not in not_theirs]
        sent = (copy / file.name for copy in sent_folders(folder) for file in written)
        hidden = (file for name in (KEPT, REMEMBERED, f"{KEPT_FORM}*") for file in folder.glob(name))
        for file in (*written, *filter(Path.is_file, sent), *hidden):
            write_whole(target / "applications" / ids[application_id] / file.relative_to(folder), file.read_bytes())
        if application.brief_id:
            write_posting_text(target, application.brief_id, read_posting_text(results, application.brief_id))
        keep_design(application, batch.run, results, target)
    theirs = Batch(
        run=batch.run.having(passed_over=(), error=None, deferral=None, folder=None),
        applications=tuple(whole.values()),
        calls=tuple(
            call.having(application_id=ids[key]) for call in batch.calls if (key := call.application_id or "") in ids
        ),
    )
    theirs = publish_applications(theirs, target)
    hand_over_with_marks(results, index_page(theirs, target), target, ids)
    return theirs
