"""Read any supported file, or say why it cannot be read."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from vouched.schemas.documents import Line, Lines
from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.read.html import read_html
from vouched.tasks.read.markdown import read_markdown
from vouched.tasks.read.pdf import read_pdf
from vouched.tasks.read.plain import read_plain
from vouched.tasks.read.sentences import split_paragraphs
from vouched.tasks.read.word import read_docx

MAX_MEGABYTES = 25
MAX_CHARACTERS = 1_000_000

READERS: dict[str, Callable[[bytes], list[Line]]] = {
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".txt": read_plain,
    ".pdf": read_pdf,
    ".docx": read_docx,
    ".html": read_html,
    ".htm": read_html,
}
READABLE = "Markdown, text, PDF, DOCX and HTML"

# These are paired like any document, so that they fail with advice instead of being passed over.
SAVE_AS_DOCX = (".doc", ".rtf", ".odt", ".pages")
DOCUMENT_SUFFIXES = (*READERS, *SAVE_AS_DOCX)


def read_document(folder: Path, path: str) -> Lines:
    """The lines of the file at `path`, which is relative to `folder`. There is at least one."""
    try:
        lines = _read(folder / path)
    except UnreadableDocument as error:
        raise UnreadableDocument(f"{path}: {error.message}") from None
    except OSError as error:
        raise UnreadableDocument(f"{path}: it cannot be opened ({error.strerror}).") from None
    except Exception as error:  # The parsers raise all kinds of exception for a damaged file.
        kind = Path(path).suffix[1:].upper()
        raise UnreadableDocument(
            f"{path}: it is damaged, or is not a {kind} file ({type(error).__name__}). Save it again."
        ) from None
    return tuple(line.having(document=path) for line in lines)


def read_documents(folder: Path, paths: tuple[str, ...]) -> Lines:
    return tuple(line for path in paths for line in read_document(folder, path))


def fingerprint(*groups: Lines) -> str:
    """Of the words and links, so that a file saved again with the same text has not changed."""
    content = [[[line.text, *(link.url for link in line.links)] for line in lines] for lines in groups]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]


def _read(file: Path) -> list[Line]:
    suffix = file.suffix.lower()
    if suffix in SAVE_AS_DOCX:
        raise UnreadableDocument(f"{suffix} files are not read. Save it as DOCX or PDF.")
    size = file.stat().st_size
    if size > MAX_MEGABYTES * 1_000_000:
        raise UnreadableDocument(f"it is larger than the limit of {MAX_MEGABYTES} MB.")
    lines = READERS[suffix](file.read_bytes()) if size else []
    if not lines:
        raise UnreadableDocument("it holds no text.")
    if sum(len(line.text) for line in lines) > MAX_CHARACTERS:
        raise UnreadableDocument(f"its text is longer than the limit of {MAX_CHARACTERS:,} characters.")
    return split_paragraphs(lines)
