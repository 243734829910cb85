"""Read any supported file, or say why it cannot be read."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name

from vouched.schemas.documents import Document, DocumentWarning, Line, Page, Posting
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.common import walls
from vouched.tasks.ingest.read.private import without_private
from vouched.tasks.ingest.scan.documents import scanned
from vouched.tasks.text.sentences import split_paragraphs

MAX_MEGABYTES = 25
MAX_CHARACTERS = 3_000_000

# By name, so that a command loads the libraries of only the formats that it meets.
READERS = {
    **dict.fromkeys([".md", ".markdown"], "web.markdown:read_markdown"),
    ".txt": "typed:read_typed",
    ".odt": "odt:read_odt",
    ".rtf": "rtf:read_rtf",
    ".pdf": "pdf.document:read_pdf",
    **dict.fromkeys([".docx", ".dotx"], "word.document:read_docx"),
    **dict.fromkeys([".html", ".htm"], "web.document:read_html"),
    **dict.fromkeys([".json", ".yaml", ".yml"], "data_cv:read_data_cv"),
}
BRIEF_READERS = {
    **READERS,
    **dict.fromkeys([".html", ".htm"], "web.posting_page:read_posting_page"),
    ".txt": "posting_text:read_posting_text",
}

# These count only among the documents of a tender or a call. `packages.py` reads them.
PACKAGE_SUFFIXES = (".xlsx", ".zip")
SHEET_READERS = {".xlsx": "excel.document:read_xlsx"}

# These are paired like any document, so that they fail with advice instead of being passed over.
SAVE_AS_DOCX = (".doc", ".pages")
DATA_SUFFIXES = (".json", ".yaml", ".yml")
LIST_SUFFIXES = (".csv", ".tsv", ".url")
CV_SUFFIXES = frozenset([*READERS, *SAVE_AS_DOCX])
TEXT_SUFFIXES = CV_SUFFIXES.difference(DATA_SUFFIXES)


def read_document(folder: Path, path: str, *, is_brief: bool = False, may_be_all_private: bool = False) -> Document:
    """The file at `path`, which is relative to `folder`. It has at least one line."""
    with naming(path):
        data = read_bytes(folder / path)
        document = _document(_extract(data, Path(path).suffix.lower(), is_brief), path, data, is_users=True)
        if not (document.lines or may_be_all_private):
            raise UnreadableDocument('all of it is marked "Private:".')
        return document


def read_part_of_package(data: bytes, path: str, suffix: str) -> Document:
    """One file of a tender. Unlike any other document, it may be a spreadsheet."""
    found = _reader(SHEET_READERS[suffix])(data) if suffix in SHEET_READERS else _extract(data, suffix, is_brief=False)
    if not (document := _document(found, path, data, is_users=True)).lines:
        raise UnreadableDocument('all of it is marked "Private:".')
    return document


def read_page(page: Page, path: str) -> Document:
    if page.kind == "posting":
        return read_row(Posting.model_validate_json(page.body), path, page)
    with naming(path):
        return _document(_extract(page.body, page.kind, is_brief=True), path, page.body, page)


def read_row(posting: Posting, path: str, page: Page | None = None) -> Document:
    with naming(path):
        if not posting.description.strip():
            raise UnreadableDocument("it has no description, and no link to one.")
        found = _reader("web.postings:read_posting")(posting)
        return _document(_as_brief(found), path, posting.model_dump_json().encode(), page, is_users=not page)


def read_bytes(file: Path) -> bytes:
    if file.stat().st_size > MAX_MEGABYTES * 1_000_000:
        raise UnreadableDocument(f"it is larger than the limit of {MAX_MEGABYTES} MB.")
    if not (data := file.read_bytes()).strip():
        raise UnreadableDocument("it is empty. Save or download it again.")
    return data


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Turns whatever goes wrong into a message that names the file."""
    try:
        yield
    except UnreadableDocument as error:
        raise type(error)(f"{path}: {error.message}") from None
    except Exception as error:  # The parsers raise all kinds of exception for a damaged file.
        if isinstance(error, OSError) and error.strerror:
            raise UnreadableDocument(f"{path}: it cannot be opened ({error.strerror}).") from None
        cause = f"it is damaged, or is not what its name says ({type(error).__name__})"
        raise UnreadableDocument(f"{path}: {cause}. Save or download it again.") from None


def fingerprint(*groups: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps([list(group) for group in groups]).encode()).hexdigest()[:16]


def lines_of(documents: Iterable[Document]) -> tuple[Line, ...]:
    return tuple(line for document in documents for line in document.lines)


def _extract(data: bytes, suffix: str, is_brief: bool) -> Extracted:
    if suffix not in READERS:
        raise UnreadableDocument(f"{suffix or 'such'} files are not read. Save it as DOCX or PDF.")
    found = _reader((BRIEF_READERS if is_brief else READERS)[suffix])(data)
    if found.unread_pages and not found.lines:
        page, cause = min(found.unread_pages.items())
        raise UnreadableDocument(f"page {page} is a scan, and {cause}.")
    return _as_brief(found) if is_brief else found


def _reader(name: str) -> Callable[[bytes | Posting], Extracted]:
    reader: Callable[[bytes | Posting], Extracted] = resolve_name(f"{__package__}.{name}")
    return reader


def _as_brief(found: Extracted) -> Extracted:
    if "closed" in found.warnings or walls.says_closed(found.lines):
        found.warnings.append("closed")
    else:
        walls.refuse_text(found.lines)
    return found


def _document(
    found: Extracted, path: str, data: bytes, page: Page | None = None, *, is_users: bool = False
) -> Document:
    """`is_users` is for what the user may have added to, unlike a page that was fetched."""
    if not found.lines:
        raise UnreadableDocument("it holds no visible text. Save or download it again.")
    if sum(len(line.text) for line in found.lines) > MAX_CHARACTERS:
        raise UnreadableDocument(f"its text is longer than the limit of {MAX_CHARACTERS:,} characters.")
    if page and page.warning:
        found.warnings.append(page.warning)
    whole = split_paragraphs(found.lines)
    if is_users and (shown := without_private(found.lines)) != found.lines:
        found.lines = split_paragraphs(shown)
    else:
        found.lines = whole
    found.lines = [line.having(document=path) for line in found.lines]
    about = {"file_hash": hashlib.sha256(data).hexdigest()[:16], "as_saved": tuple(line.text for line in whole)}
    document = scanned(found, path)
    return document.having(**about, url=found.url, warnings=(*document.warnings, *_unread_pages(found, path)))


def _unread_pages(found: Extracted, path: str) -> Iterator[DocumentWarning]:
    for cause in dict.fromkeys(found.unread_pages.values()):
        pages = [str(page) for page, its_cause in found.unread_pages.items() if its_cause == cause]
        where = f"pages {', '.join(pages[:-1])} and {pages[-1]}" if pages[1:] else f"page {pages[0]}"
        yield DocumentWarning(code="pages_not_read", document=path, where=where, cause=cause)
