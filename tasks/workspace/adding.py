"""Add a CV or a posting to the folder, from a file's content, from pasted text or from a link."""

import asyncio
from pathlib import Path, PureWindowsPath

from vouched.schemas.documents import Document
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.folder import NOTES_WORDS
from vouched.schemas.settings import Settings
from vouched.schemas.workspaces import Refused
from vouched.tasks.ingest.discover.names import is_cv_name, name_words
from vouched.tasks.ingest.fetch.kept import keep_page
from vouched.tasks.ingest.read.files import CV_SUFFIXES, LIST_SUFFIXES, TEXT_SUFFIXES, read_document, read_page
from vouched.tasks.store.results_folder import create_results_folder
from vouched.tasks.understand.folder.pairing import find_applicants, find_briefs
from vouched.tasks.workspace.changes import turn
from vouched.tasks.workspace.own_files import free_name, on_trial, safe_stem, subfolder
from vouched.tasks.workspace.texts import read_content, suffix_for, title_of


def add_cv(folder: Path, results: Path, name: str, content: bytes) -> str:
    """The folder's first CV. Returns its path."""
    stem, suffix = _stem_and_suffix(name, CV_SUFFIXES)
    file = folder / f"{stem}{suffix}"
    with turn(folder):
        if present := find_applicants(folder, results):
            raise Refused(f"This folder already has a CV: {present[0].cv}. To change it, replace that file.")
        file = free_name(folder, stem if is_cv_name(file) else f"{stem} CV".strip(), suffix)
        with on_trial(file, content):
            read_document(folder, file.name)
            if not find_applicants(folder, results):
                raise Refused(_why_unused(folder, results, file, "it is not taken for a CV, or another CV is here too"))
    return file.name


def add_posting_file(folder: Path, results: Path, name: str, content: bytes) -> str:
    """Or a list of postings. Returns its path, which is that of the earlier file if the same one was added before."""
    stem, suffix = _stem_and_suffix(name, TEXT_SUFFIXES.union(LIST_SUFFIXES))
    # Such a name would make it the user's notes, or an application form.
    is_misleading = not NOTES_WORDS.isdisjoint(name_words(stem)) or stem.lower() == "form"
    with turn(folder):
        jobs = subfolder(folder, "jobs")
        if same := next((file for file in jobs.glob(f"*{suffix}") if _holds(file, content)), None):
            return same.relative_to(folder).as_posix()
        file = free_name(jobs, stem if stem and not is_misleading else "Posting", suffix)
        path = file.relative_to(folder).as_posix()
        with on_trial(file, content):
            found, _ = find_briefs(folder, lambda entry: entry in (jobs, file), results)
            briefs = [one.brief for one in found if one.brief.path.partition("#")[0] == path]
            if not briefs:
                raise Refused(_why_unused(folder, results, file, "no posting was found in it"))
            if all(brief.problem for brief in briefs):
                raise UnreadableDocument(str(briefs[0].problem))
            if not (briefs[0].links or briefs[0].row or briefs[0].problem):
                read_document(folder, path, is_brief=True)
    return path


def add_posting_text(folder: Path, results: Path, text: str) -> str:
    content, suffix = text.encode(errors="replace"), suffix_for(text)
    try:
        document = read_content(content, suffix, is_posting=True)
    except UnreadableDocument as error:
        raise Refused(f"The text was not added: {error.message.partition(': ')[2]}") from None
    return add_posting_file(folder, results, f"{_name_for(document)}{suffix}", content)


def add_posting_link(folder: Path, settings: Settings, url: str) -> str:
    """It is fetched now, so that a login wall is refused at once. The link is saved, so runs notice when it closes."""
    from vouched.tasks.ingest.fetch.fetcher import fetch_one  # Loads Playwright.

    page, results = asyncio.run(fetch_one(url, settings, is_posting=True)), settings.results_folder(folder)
    name = _name_for(read_page(page, url))
    path = add_posting_file(folder, results, f"{name}.url", f"[InternetShortcut]\nURL={url}\n".encode())
    create_results_folder(results)
    keep_page(results / "fetched", url, page)
    return path


def _stem_and_suffix(name: str, allowed: frozenset[str]) -> tuple[str, str]:
    given = PureWindowsPath(name)  # It splits at both kinds of slash.
    if given.suffix.lower() not in allowed:
        raise Refused(f"{given.name} is not a kind of file that is read here. Save it as PDF or DOCX.")
    return safe_stem(given.stem), given.suffix.lower()


def _name_for(posting: Document) -> str:
    return safe_stem(" ".join(title_of(posting).split()[:8])) or "Posting"


def _holds(file: Path, content: bytes) -> bool:
    is_plain = file.is_file() and not file.is_symlink() and not file.name.startswith(".")
    return is_plain and file.stat().st_size == len(content) and file.read_bytes() == content


def _why_unused(folder: Path, results: Path, file: Path, otherwise: str) -> str:
    _, passed_over = find_briefs(folder, lambda entry: entry in (file.parent, file), results)
    reason = next((item.reason for item in passed_over if folder / item.path == file), otherwise)
    return f"{file.name} was not added: {reason}."
