"""Read one pair's documents outside a run, with the same rules on whose notes and sources are whose."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.folder import ApplicantFiles
from vouched.schemas.results import Application
from vouched.tasks.ingest.read.notes import with_notes
from vouched.tasks.match.identify.ownership import FileOwners, share_out_notes
from vouched.tasks.match.identify.people import People, applicant_id_of
from vouched.tasks.match.identify.signatures import CvSignature
from vouched.tasks.understand.cv.applicant import read_applicant


def read_pair(
    folder: Path,
    results: Path,
    files: ApplicantFiles,
    brief: Brief | None,
    group: Sequence[ApplicantFiles],
    rows: Sequence[Application],
) -> tuple[Applicant, Brief | None]:
    """`group` is everyone who applies to the brief, and `rows` are its results."""
    readings = {files.path: read_applicant(folder, files)}
    for other in group if brief and brief.note_files else ():
        with suppress(UnreadableDocument):
            readings[other.path] = readings.get(other.path) or read_applicant(folder, other)
    people = People(rows)
    known = {path: (people.recognise(path, CvSignature.of(read)), read) for path, read in readings.items()}
    owners = FileOwners(
        ((people.main_id(applicant_id_of(row)), row.own_files) for row in rows), known.values(), results
    )
    person, applicant = known[files.path]
    if others := [path for path, content in applicant.file_hashes.items() if owners.withholds(person, path, content)]:
        applicant = read_applicant(folder, files.without(others))
    if brief is None:
        return applicant, None
    given, _ = share_out_notes(brief, known, any(one.is_in_a_group for one in group), owners)
    return applicant, with_notes(brief, (*applicant.note_files, *given[files.path]))
