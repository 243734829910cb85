"""Read a brief's files, and find its title, deadline and requirements."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime
from itertools import pairwise
from pathlib import Path

from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Document, DocumentWarning, Page
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.folder import BriefFiles
from vouched.tasks.ingest.discover.names import package_suffixes
from vouched.tasks.ingest.read.files import fingerprint, lines_of, read_document, read_page, read_row
from vouched.tasks.ingest.read.notes import read_notes
from vouched.tasks.ingest.read.packages import read_package_bytes, read_package_file, without_copies
from vouched.tasks.llm.views import without_instructions
from vouched.tasks.text.languages import language_of
from vouched.tasks.text.links import web_address
from vouched.tasks.understand.posting import particulars
from vouched.tasks.understand.posting.deadlines import find_deadline
from vouched.tasks.understand.posting.key_terms import find_key_terms
from vouched.tasks.understand.posting.lost_breaks import restore_breaks
from vouched.tasks.understand.posting.pay import find_pay
from vouched.tasks.understand.posting.place import find_place
from vouched.tasks.understand.posting.rules import find_requirements
from vouched.tasks.understand.posting.zones import zones
from vouched.tasks.understand.tender.form_questions import buyers_questionnaire
from vouched.tasks.understand.tender.tender import LONGEST_POSTING, as_tender
from vouched.tasks.understand.tender.wraps import mended


def read_brief(folder: Path, files: BriefFiles, pages: Mapping[str, Page | str] | None = None) -> Brief:
    """`pages` has what was fetched for each link, or why nothing was."""
    if files.problem:
        raise UnreadableDocument(files.problem)
    public = [document for path in files.public for document in _public_documents(folder, files, path, pages or {})]
    public = without_copies(public, files.public)
    guidance = [_reviewer_document(folder, files, path) for path in files.reviewer]
    is_job = files.setting == "job"
    parts = [(restore_breaks if is_job else mended)(document.lines) for document in public]
    lines = tuple(line for part in parts for line in part)
    line_zones = [zone for part in parts for zone in zones(part)]

    trusted = tuple(line for line in lines if not line.is_flagged)
    if not trusted:
        raise UnreadableDocument(f"{files.path}: it holds nothing but instructions to a model.")
    title, organisation = particulars.title_and_organisation(trusted)
    place = find_place(trusted)
    warnings = [warning for document in [*public, *guidance] for warning in document.warnings]
    language = language_of(" ".join(line.text for line in trusted))
    if language not in ("en", None):
        warnings.append(DocumentWarning(code="other_language", document=files.path))
    the_work = [line for line, zone in zip(lines, line_zones, strict=True) if zone in ("work", "must", "nice")]
    # Some job boards move their deadline on every day, which is no reason to write again.
    texts = [[line.text for line in group if line.states != "deadline"] for group in (lines, lines_of(guidance), ())]
    is_like_a_posting = is_job or len(trusted) <= LONGEST_POSTING
    brief = Brief(
        path=files.path,
        setting=files.setting,
        title=title,
        organisation=organisation,
        place=place,
        pay=find_pay(trusted) if is_job else None,
        url=_address(files, public[0]),
        language=language,
        lines=lines,
        about_the_work=tuple(
            index
            for index, (zone, following) in enumerate(pairwise([*line_zones, "other"]))
            if zone not in ("other", "flagged") and (zone, following) != ("heading", "other")
        ),
        requirements=find_requirements(lines, line_zones, is_english=language in ("en", None))
        if is_like_a_posting
        else (),
        key_terms=find_key_terms(the_work, f"{organisation or ''} {place or ''}"),
        reviewer_lines=without_instructions(lines_of(guidance)),
        note_files=read_notes(folder, files.notes),
        questionnaire=buyers_questionnaire(public, files.path, _last_saved(folder, public, files)),
        public_hash=fingerprint(sorted(document.file_hash for document in public)),
        reviewer_hash=fingerprint(sorted(document.file_hash for document in guidance)),
        warnings=tuple(warnings),
        fingerprint=fingerprint(*texts),
        wording=fingerprint(*([re.sub(r"[^\w+#]|_", "", "".join(group).lower())] for group in texts)),
    )
    deadline = find_deadline(trusted, _saved_on(folder, files, pages or {})) if is_job else None
    brief = particulars.with_particulars(brief, deadline)
    return brief if is_job else as_tender(brief)


def _address(files: BriefFiles, posting: Document) -> str | None:
    """A link beside a saved job is likely to be that job's. One beside a saved tender leads to its other documents."""
    beside = files.links.values() if files.setting == "job" else ()
    known = (files.url, files.links.get(files.public[0]), posting.url, *beside)
    return next(filter(None, map(web_address, known)), None)


def _saved_on(folder: Path, files: BriefFiles, pages: Mapping[str, Page | str]) -> date:
    """When the posting was fetched, or its file was last changed. A row of a spreadsheet has its file's date."""
    if files.watched:
        return files.watched.fetched_at.date()
    path = files.public[0]
    if isinstance(page := pages.get(files.links.get(path, "")), Page):
        return page.fetched_at.date()
    file = folder / (re.split(r"(?i)(?<=\.[ct]sv)#", path)[0] if files.row else path)
    return date.fromtimestamp(file.stat().st_mtime) if file.is_file() else date.today()


def _reviewer_document(folder: Path, files: BriefFiles, path: str) -> Document:
    """It is named as if it were in `reviewer/`, wherever a manifest keeps it. That name is what keeps warnings and
    errors about it from the applicant."""
    within = path.removeprefix(f"{files.path}/")
    if within == path or within.lower().startswith("reviewer/"):
        return read_document(folder, path)
    name = f"{files.path}/reviewer/{Path(path).name}"
    try:
        document = read_document(folder, path)
    except UnreadableDocument as error:
        raise UnreadableDocument(name + error.message.removeprefix(path)) from None
    return document.having(
        lines=tuple(line.having(document=name) for line in document.lines),
        warnings=tuple(warning.having(document=name) for warning in document.warnings),
    )


def _last_saved(folder: Path, public: list[Document], files: BriefFiles) -> datetime | None:
    """When the last of a tender's files was changed, if one has answer cells."""
    saved = (folder / path for path in files.public if path not in files.links)
    has_a_form = any(document.fields for document in public)
    times = [datetime.fromtimestamp(file.stat().st_mtime, UTC) for file in saved] if has_a_form else []
    return max(times, default=None)


def _public_documents(folder: Path, files: BriefFiles, path: str, pages: Mapping[str, Page | str]) -> list[Document]:
    """Several, for a tender's zip."""
    page = pages.get(files.links.get(path, ""))
    if isinstance(page, Page) and page.kind in package_suffixes(files.setting):
        first, *others = read_package_bytes(page.body, path, page.kind)
        warnings = [DocumentWarning(code=page.warning, document=path)] if page.warning else []
        return [first.having(warnings=(*first.warnings, *warnings)), *others]
    if files.setting == "job" or files.row or path in files.links:
        return [_public_document(folder, files, path, pages)]
    return read_package_file(folder, path)


def _public_document(folder: Path, files: BriefFiles, path: str, pages: Mapping[str, Page | str]) -> Document:
    if path in files.links:
        if isinstance(page := pages[files.links[path]], str):
            if path != files.public[0]:
                return Document(lines=(), warnings=(DocumentWarning(code="not_fetched", document=path),))
            raise UnreadableDocument(f"{path}: {page}")
        document = read_page(page, path)
        if files.setting == "job" or page.warning == "closed":
            return document
        return document.having(warnings=tuple(warning for warning in document.warnings if warning.code != "closed"))
    if files.watched:
        return read_page(files.watched, path)
    if files.row:
        return read_row(files.row, path)
    # An attachment is not expected to look like a posting.
    return read_document(folder, path, is_brief=path == files.public[0])
