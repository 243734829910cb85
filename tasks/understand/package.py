"""Read the files that `vouched analyse` is given as one brief."""

import os
from pathlib import Path

from vouched.schemas.briefs import Brief
from vouched.schemas.errors import CannotRun
from vouched.schemas.folder import BriefFiles, PassedOver
from vouched.tasks.ingest.discover.listing import Listing
from vouched.tasks.ingest.read.files import PACKAGE_SUFFIXES, TEXT_SUFFIXES
from vouched.tasks.ingest.read.packages import main_first
from vouched.tasks.understand.folder.notes import notes_among
from vouched.tasks.understand.folder.places import NearestApplicants
from vouched.tasks.understand.inputs import UnreadableInput, read_input


def read_package(given: list[Path]) -> tuple[Brief, list[PassedOver]]:
    """A folder stands for the documents in it. Lines name their files from the folder that all share."""
    files: list[Path] = []
    passed_over: list[PassedOver] = []
    for path in given:
        if not path.exists():
            raise CannotRun(f"There is no file {path}.")
        for file in _tender_files_in(path, passed_over) if path.is_dir() else [path]:
            if file.is_file() and (file == path or file.suffix.lower() in (*TEXT_SUFFIXES, *PACKAGE_SUFFIXES)):
                files.append(Path(os.path.normpath(file.absolute())))
            else:
                passed_over.append(PassedOver(path=str(file), reason="it is not a document that Vouched reads"))
    if not files:
        raise CannotRun(f"{given[0]} holds no document. Save it as PDF, DOCX, HTML or text.")
    folder = Path(os.path.commonpath([file.parent for file in files]))
    names = tuple(dict.fromkeys(file.relative_to(folder).as_posix() for file in files))
    brief = read_input(folder, BriefFiles(path=names[0], setting="procurement", public=names), {}, None)
    if isinstance(brief, UnreadableInput):
        raise CannotRun(brief.error)
    assert isinstance(brief, Brief), "it was read as one"
    return brief, passed_over


def _tender_files_in(folder: Path, passed_over: list[PassedOver]) -> list[Path]:
    """A folder's entries. The user's notes and Vouched's own output go into `passed_over` instead."""
    listing = Listing(folder, folder / "results")
    entries = listing.without_own_output(sorted(folder.glob("[!.~]*"), key=main_first))
    notes, entries = notes_among(listing, entries, "procurement", NearestApplicants())
    passed_over += [*listing.passed_over, *(PassedOver(path=note, reason="it is named as notes") for note in notes)]
    return entries
