"""Convert between a workspace's files and the text that the MCP tools take and return."""

import re
import tempfile
from functools import lru_cache
from pathlib import Path

from vouched.schemas.documents import Document, Lines, Page
from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.fetch.kept import kept_page
from vouched.tasks.ingest.read.common.plain import decode
from vouched.tasks.ingest.read.files import PACKAGE_SUFFIXES, naming, read_bytes, read_document, read_page, read_row
from vouched.tasks.ingest.read.packages import as_one, read_package_bytes, read_package_file
from vouched.tasks.llm.views import without_instructions
from vouched.tasks.workspace.documents import WorkspaceDocument

MOST_CHARACTERS = 400_000
LONGEST_SUMMARY = 200
AS_WRITTEN = (".md", ".markdown", ".txt", ".url", ".json", ".yaml", ".yml")
# The first that matches says how pasted text is read. Plain text has rules of its own for wrapped lines and bullets.
FORMATS = {
    ".html": re.compile(r"\A\s*<(?:!doctype html|html|head|body|title)\b|\A\s*<(?:div|p|h1)\b.*>\s*\Z", re.I | re.S),
    ".json": re.compile(r'\A\s*\{.*"basics"\s*:', re.S),
    ".md": re.compile(r"^#{1,6} |\*\*\S|\]\(\w+:|^\|? ?:?-{3,}:? ?\||<!--|<\w+ [^<>\n]*(?:style=|hidden)", re.M),
}


def suffix_for(content: str) -> str:
    return next((suffix for suffix, marks in FORMATS.items() if marks.search(content)), ".txt")


def read_content(content: bytes, suffix: str, *, is_posting: bool = False) -> Document:
    """Of what is not in the folder, or not yet."""
    if suffix in PACKAGE_SUFFIXES:
        return as_one(read_package_bytes(content, f"content{suffix}", suffix))
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, name := f"content{suffix}").write_bytes(content)
        return read_document(Path(scratch), name, is_brief=is_posting, may_be_all_private=not is_posting)


def as_file(page: Page) -> tuple[bytes, str]:
    """The page itself, so that a run sees in it what it would in a saved one. A job board's reply has no such form."""
    return (as_text(read_page(page, "").lines).encode(), ".md") if page.kind == "posting" else (page.body, page.kind)


def read_held(document: WorkspaceDocument, results: Path) -> Document:
    brief, folder, path = document.session.brief, document.session.folder, document.path
    if document.text is not None:
        return read_content(document.text.encode(), ".md")
    if url := next((url for key, url in brief.links.items() if key in (path, f"{path}#{url}")), None):
        if page := kept_page(results / "fetched", url):
            is_package = page.kind in PACKAGE_SUFFIXES
            return as_one(read_package_bytes(page.body, path, page.kind)) if is_package else read_page(page, path)
        raise UnreadableDocument(f"{path}: it is a link that no run has fetched yet.")
    if brief.row:
        return read_row(brief.row, path)
    with naming(path):
        about = (folder / path).stat()
    is_posting = brief.setting == "job" and (path,) == brief.public[:1]
    return _read_once(folder, path, is_posting, (about.st_mtime_ns, about.st_size))


def content_of(document: WorkspaceDocument, results: Path) -> str:
    """A text file as it was written, and the text of anything else. An assistant is a model, so no private line."""
    if document.text is not None:
        return document.text
    file, brief = document.session.folder / document.path, document.session.brief
    is_as_written = file.suffix.lower() in AS_WRITTEN or (
        file.suffix.lower() == ".html" and not document.entry.plain_text
    )
    if is_as_written and not brief.row and document.path not in brief.links:
        with naming(document.path):
            text = decode(read_bytes(file))
        if "private" not in text.lower() or not read_held(document, results).has_private_lines:
            return text
    return as_text(read_held(document, results).lines)


def as_text(lines: Lines) -> str:
    parts, before = [], None
    for line in lines:
        marks = {"heading": f"{'#' * min(line.level or 2, 6)} ", "bullet": f"{'  ' * (line.level - 1)}- "}
        gap = "\n" if line.kind == before and before in ("bullet", "row") else "\n\n"
        parts.append(f" {line.text}" if line.continues else f"{gap}{marks.get(line.kind, '')}{line.text}")
        before = line.kind
    return "".join(parts).strip()


def summary_of(lines: Lines) -> str:
    """Its opening words. No model is asked."""
    text = "".join(f"{' ' if line.continues else ' | '}{line.text}" for line in lines[:LONGEST_SUMMARY]).lstrip(" |")
    return text if len(text) <= LONGEST_SUMMARY else f"{text[: LONGEST_SUMMARY - 1].rsplit(' ', 1)[0].rstrip(' |')}…"


def title_of(document: Document) -> str:
    """A page's first line is often its menu, so a heading comes before it."""
    lines = sorted(without_instructions(document.lines), key=lambda line: (line.kind != "heading", line.level != 1))
    return summary_of(tuple(lines[:1]))


@lru_cache(maxsize=256)
def _read_once(folder: Path, path: str, is_posting: bool, _version: tuple[int, int]) -> Document:
    """A list of documents reads each of them, and a long PDF takes seconds."""
    if Path(path).suffix.lower() in PACKAGE_SUFFIXES:
        return as_one(read_package_file(folder, path))
    return read_document(folder, path, is_brief=is_posting, may_be_all_private=True)
