"""Remove one applicant from a results folder.

A note of who they are is written first and removed last, so that the command finds them again after a crash.
"""

import unicodedata
from collections.abc import Callable
from pathlib import Path

from vouched.tasks.ingest.read.files import fingerprint
from vouched.tasks.ingest.watch.stored import LEFT_OUT, StoredSources
from vouched.tasks.match.identify.earlier_applicants import set_apart_others_files
from vouched.tasks.match.identify.forgotten_files import ForgottenFiles
from vouched.tasks.publish.forget.fresh_database import rewrite_database, try_database
from vouched.tasks.publish.forget.person import UNFINISHED, Person
from vouched.tasks.publish.forget.redaction import redact_record
from vouched.tasks.publish.marks import CALENDAR, INDEX
from vouched.tasks.store.answers import forget_cached
from vouched.tasks.store.compaction import compact
from vouched.tasks.store.damage import SET_ASIDE
from vouched.tasks.store.database import limit_memory, open_record, update_database
from vouched.tasks.store.marks import marks_lock, remove_marks
from vouched.tasks.store.results_folder import TEMPORARY_NAMES, remove, write_whole


def folders_of(results: Path, person: Person) -> list[Path]:
    """Found by listing, since an id in a record from elsewhere could be any path."""
    own = person.application_ids - person.taken_over
    ids = {unicodedata.normalize("NFC", application_id) for application_id in own}
    folders = sorted(results.glob("applications/*"))
    return [path for path in folders if unicodedata.normalize("NFC", path.name) in ids or path.name[-16:] in person.ids]


def forget(results: Path, person: Person, write_index: Callable[[], None]) -> list[str]:
    """For the holder of the lock. Returns notices of where the person is still named, in what is not theirs."""
    try_database(results)
    note = results / UNFINISHED / f"{fingerprint(sorted(person.ids))}.json"
    write_whole(note, person.model_dump_json().encode())

    ForgottenFiles(results).add(person.own_files, person.names)
    set_apart_others_files(results)
    reports = [path for path in results.glob("applications/*/report.html") if path.parent.name in person.taken_over]
    with marks_lock(results):  # Until their applications have left the record, one could be marked again.
        for path in [results / INDEX, results / CALENDAR, results / SET_ASIDE, *reports, *folders_of(results, person)]:
            remove(path)
        remove_marks(results, person.application_ids - person.taken_over)
        forget_cached(results, person.ids, person.paths, person.is_named_in)
        compact(results)  # For speed alone: fewer files to rewrite.
        redact_record(results, person)
        _forget_boards(results)
        for path in list(results.rglob(TEMPORARY_NAMES)):
            if path.is_file():
                remove(path)
    tables = rewrite_database(results, [*person.names, *person.paths, *person.application_ids])
    update_database(results)
    write_index()

    notices = [f"Your own table {name} in results.duckdb names them, and was not changed." for name in tables]
    notices += [
        f"The results of {applicant} have this name in them too, and were not changed."
        for applicant in _others_naming(results, person)
    ]
    for file in list(note.parent.glob("*.json")):  # A try that was cut short may have left one under another name.
        if Person.model_validate_json(file.read_bytes()).application_ids <= person.application_ids:
            file.unlink()
    return notices


def _forget_boards(results: Path) -> None:
    """Which boards someone watched is theirs too. Only those stay that another applicant has a posting from."""
    remove(results / LEFT_OUT)
    with open_record(results, public=False) as record:
        briefs = {brief for (brief,) in record.execute("SELECT DISTINCT brief FROM record.applications").fetchall()}
    StoredSources(results).remove_unused((), briefs)


def _others_naming(results: Path, person: Person) -> list[str]:
    """Such as a CV of the same name that could not be shown to be the same person's."""
    query = "SELECT DISTINCT applicant FROM record.applications AS result WHERE contains(lower(result::TEXT), lower(?))"
    with open_record(results, public=False) as record:
        limit_memory(record)
        return sorted({path for name in person.names for (path,) in record.execute(query, [name]).fetchall()})
