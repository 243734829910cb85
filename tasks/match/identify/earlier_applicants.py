"""Find and move files that an earlier applicant left in another person's application folder.

Up to 0.3.0, a new person's CV at an old path took over the old applications, and the edited files in their folders.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.read.files import read_document
from vouched.tasks.match.identify.people import id_from_path
from vouched.tasks.match.identify.signatures import are_different_names, plain_words
from vouched.tasks.store.database import open_record

EARLIER_NAMES = """
    SELECT DISTINCT old.application_id, old.applicant, old.brief, old.applicant_name, now.applicant_name,
        now.applicant_id
    FROM record.applications AS old JOIN record.latest_results AS now USING (application_id)
    WHERE old.applicant_id IS NULL AND old.applicant_name <> now.applicant_name
"""


def others_files(results: Path) -> Iterator[tuple[Path, str]]:
    """Each such file, with the id of the person whom it names."""
    if not (folders := {folder.name: folder for folder in results.glob("applications/*")}):
        return
    with open_record(results, public=False) as record:
        rows = record.sql(EARLIER_NAMES).fetchall()
    for application_id, applicant, brief, earlier, current, owner in rows:
        person = id_from_path(applicant.removesuffix(f"#{brief}"), earlier)
        # One person has two names if their CV is now read differently.
        if application_id in folders and are_different_names(earlier, current) and person != owner:
            files = sorted(file for file in folders[application_id].glob("[!.]*") if file.suffix != ".html")
            yield from ((file, person) for file in files if _names(file, earlier))


def set_apart_others_files(results: Path) -> None:
    """Into a folder beside the application's, whose name ends with their owner's id."""
    for file, person in list(others_files(results)):
        apart = file.parent.with_name(f"{file.parent.name}--{person}")
        apart.mkdir(mode=0o700, exist_ok=True)
        if not (apart / file.name).exists():
            file.rename(apart / file.name)


def _names(file: Path, name: str) -> bool:
    with suppress(UnreadableDocument):
        words = plain_words(" ".join(read_document(file.parent, file.name).as_saved).lower())
        return " ".join(["", *plain_words(name.lower()), ""]) in " ".join(["", *words, ""])
    return False
