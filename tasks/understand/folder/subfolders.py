"""Decide whether a folder in jobs/ holds one brief with its attachments, or several briefs."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.folder import Setting
from vouched.tasks.ingest.discover.listing import Listing
from vouched.tasks.ingest.discover.lists import links_in_file
from vouched.tasks.ingest.discover.manifest import has_manifest
from vouched.tasks.ingest.discover.names import (
    NameIndex,
    is_plain_posting_name,
    is_surely_an_attachment,
    name_words,
    names_an_attachment,
    subject_words,
)
from vouched.tasks.ingest.read.common.plain import decode
from vouched.tasks.ingest.read.files import PACKAGE_SUFFIXES, TEXT_SUFFIXES, naming, read_bytes
from vouched.tasks.ingest.read.spreadsheet import read_rows
from vouched.tasks.understand.folder.subjects import Subject, is_same_job, is_same_tender, job_in, tender_in

Count = Literal["one", "several", "unclear"]
MOST_FILES_READ = 10
TABLE_SUFFIXES = (".csv", ".tsv")


def count_briefs(folder: Path, files: list[Path], setting: Setting) -> Count:
    """Names decide if they can. Otherwise files are read, but only until two are found to be different briefs."""
    if _has_main_file(files, setting):
        return "one"
    tables = [file for file in files if file.suffix.lower() in TABLE_SUFFIXES]
    files = [file for file in files if file not in tables and not _is_sheet(file)]
    if tables and (not files or (setting == "job" and any(map(_lists_postings, tables)))):
        return "several"
    # "Acme.pdf", "Acme.html" and "Acme job description.docx" are about one thing, so the first stands for all.
    by_subject: dict[tuple[str, ...], Path] = {}
    for file in sorted(files, key=lambda file: names_an_attachment(file.stem)):
        if not is_surely_an_attachment(file):
            by_subject.setdefault(tuple(subject_words(file.stem)), file)
    files = list(by_subject.values())
    links = {file: found for file in files[:MOST_FILES_READ] if (found := _link_count(file))}
    documents = [file for file in files if file not in links]
    count = _count_by_content(documents, setting)
    if setting != "job" or count == "several":  # Links in a tender's folder lead to its other documents.
        return count
    if count == "one" and sum(links.values()) + bool(documents) <= 1:
        return "one"
    if _is_named_for_one_job(folder, files, documents):
        return "one"
    return "unclear" if documents else "several"


def with_attachments(listing: Listing, files: list[Path], setting: Setting) -> dict[Path, list[Path]] | None:
    """Each of a folder's several briefs, with the attachments that are named for it.

    None for tenders with an attachment that could be any one's, since a bid must not be drafted without it.
    """
    subjects = {tuple(subject_words(file.stem)) for file in files if not names_an_attachment(file.stem)}
    documents = (file for file in files if file.suffix.lower() in (*TEXT_SUFFIXES, *PACKAGE_SUFFIXES))
    attachments = dict.fromkeys(file for file in documents if _is_attachment(file, setting, files, subjects))
    briefs: dict[Path, list[Path]] = {file: [] for file in files if file not in attachments}
    names = NameIndex(briefs if attachments else ())
    for file in attachments:
        owners = names.named_by(subject_words(file.stem))
        for owner in owners:
            briefs[owner].append(file)
        if not owners and setting != "job":
            return None
        if not owners:
            listing.pass_over(file, "it is named as an attachment, but not for one of the postings beside it")
    return briefs


def holds_another_brief(listing: Listing, subfolder: Path, brief: list[Path], setting: Setting) -> bool:
    """Whether a subfolder of one brief's folder holds a brief of its own, and not attachments or old versions."""
    if _has_main_file(brief, setting):
        return False
    files, folders = listing.entries(subfolder)
    documents = [file for file in files if file.suffix.lower() in TEXT_SUFFIXES and not is_surely_an_attachment(file)]
    return (
        has_manifest(subfolder, files)
        or (setting == "job" and any(_link_count(file) > 1 or _lists_postings(file) for file in files))
        or _count_by_content([*brief[:1], *documents], setting) == "several"
        or any(holds_another_brief(listing, folder, brief, setting) for folder in folders.values())
    )


def why_unclear(files: list[Path], setting: Setting) -> str:
    names = ", ".join(file.name for file in files[:MOST_FILES_READ]) + ", …" * (len(files) > MOST_FILES_READ)
    return (
        f"it is unclear which of these belong together: {names}. If they are one brief, name its main file "
        f"{_main_name(setting)}.*, as in {_main_name(setting)}{files[0].suffix}. If not, give each brief its own folder"
    )


def _is_attachment(file: Path, setting: Setting, beside: list[Path], subjects: set[tuple[str, ...]]) -> bool:
    """A posting's attachment is known by its name. A tender's would be bid for if it were missed, so it is read."""
    if is_surely_an_attachment(file) or _is_sheet(file):
        return True
    if names_an_attachment(file.stem):
        has_namesake = tuple(subject_words(file.stem)) in subjects
        return has_namesake or (job_in if setting == "job" else tender_in)(file).kind != "whole"
    is_worth_reading = setting != "job" and file in beside[:MOST_FILES_READ] and not _link_count(file)
    return is_worth_reading and tender_in(file).kind == "attachment"


def _is_sheet(file: Path) -> bool:
    return file.suffix.lower() == ".xlsx"


def _main_name(setting: Setting) -> str:
    return "job" if setting == "job" else "brief"


def _has_main_file(files: list[Path], setting: Setting) -> bool:
    """The user's way to say that a folder is one brief. A browser calls a second download "job (1)"."""
    name = _main_name(setting)
    stems = {
        file.stem.lower() for file in files if [word for word in name_words(file.stem) if word.isalpha()] == [name]
    }
    return stems == {name}


def _count_by_content(files: list[Path], setting: Setting) -> Count:
    if len(files) < 2:
        return "one"
    subject_in, is_same = (job_in, is_same_job) if setting == "job" else (tender_in, is_same_tender)
    seen: list[Subject] = []
    for subject in map(subject_in, files[:MOST_FILES_READ]):
        if subject.kind != "attachment":
            if any(is_same(earlier, subject) is False for earlier in seen):
                return "several"
            seen.append(subject)
    if setting == "job" and len(files) > MOST_FILES_READ:  # A tender may have dozens of attachments, but not a job.
        return "unclear"
    has_a_main_one = any(all(is_same(main, other) for other in seen if other is not main) for main in seen)
    return "one" if has_a_main_one or not seen else "unclear"


def _is_named_for_one_job(folder: Path, files: list[Path], documents: list[Path]) -> bool:
    """Whether a file is called "posting" or the like, or the folder is named for the employer of its one posting."""
    if any(map(is_plain_posting_name, files)):
        return True
    jobs = [job for job in map(job_in, documents[:MOST_FILES_READ]) if job.kind == "whole"]
    return len(jobs) == 1 and not set(jobs[0].issuer.split()).isdisjoint(name_words(folder.name))


def _link_count(file: Path) -> int:
    with suppress(UnreadableDocument), naming(file.name):
        return len(links_in_file(file))
    return 0


def _lists_postings(table: Path) -> bool:
    """False for a table that is an attachment, such as one of pay grades."""
    if table.suffix.lower() not in TABLE_SUFFIXES:
        return False
    with suppress(UnreadableDocument), naming(table.name):
        return any(row.url or row.posting.title for row in read_rows(decode(read_bytes(table))))
    return False
