"""Find the folder of pictures, scripts and frames that a browser saves beside a web page."""

import html
import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.discover.file_cache import until_file_changes
from vouched.tasks.ingest.discover.manifest import name_key
from vouched.tasks.ingest.read.files import CV_SUFFIXES, LIST_SUFFIXES, read_bytes

PAGE_SUFFIXES = (".html", ".htm")
# The page's name, and a word in the browser's language: "page_files", "page-Dateien", "page.fichiers".
PAGE_AND_WORD = re.compile(r"(.+)[_. -]([^\W\d_]+)")
LOADED_FROM = re.compile(r"""(?:\bsrc|<link\b[^<>]{0,300}\bhref)=["']?(?:\./)?([^"/:<>]{1,800})/""", re.IGNORECASE)


def folders_of_saved_pages(files: list[Path], folders: Collection[Path]) -> set[Path]:
    """Those of a folder's subfolders that are a part of a page among its files."""
    pages = {name_key(file.stem): file for file in files if file.suffix.lower() in PAGE_SUFFIXES} if folders else {}
    return {folder for folder in folders if _is_part_of_a_page(folder, pages)}


def _is_part_of_a_page(folder: Path, pages: dict[str, Path]) -> bool:
    name = name_key(folder.name)
    if not (parts := PAGE_AND_WORD.fullmatch(name)):
        return False
    stem, word = parts.groups()
    if stem in pages:
        return word == "files" or name in _folders_loaded_from(pages[stem]) or _holds_only_page_parts(folder)
    # The page has been renamed or moved since it was saved.
    if not ((pages or word == "files") and _holds_only_page_parts(folder)):
        return False
    return word == "files" or any(name in _folders_loaded_from(page) for page in pages.values())


def _holds_only_page_parts(folder: Path) -> bool:
    """Whether it has a file that is no document, such as a script, and no document but a page's frames."""
    with suppress(OSError):
        suffixes = {Path(name).suffix.lower() for name in os.listdir(folder) if not name.startswith(".")}  # noqa: PTH208
        documents = suffixes & {*CV_SUFFIXES, *LIST_SUFFIXES}
        return bool(suffixes - documents - {""}) and documents <= {*PAGE_SUFFIXES, ".txt"}
    return False


@until_file_changes
def _folders_loaded_from(page: Path) -> frozenset[str]:
    with suppress(OSError, UnreadableDocument):
        found = set(LOADED_FROM.findall(read_bytes(page).decode(errors="replace")))
        return frozenset(name_key(unquote(html.unescape(name))) for name in found)
    return frozenset()
