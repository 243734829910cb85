"""Put rendered files into a folder without ever overwriting a person's edits.

A hidden file beside them records each one's hash. A file is Vouched's to replace only while it still has it.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from vouched.tasks.store.results_folder import write_whole

WRITTEN = ".written.json"
# Suffixes of a file's name in that file, for the hash of what it was made from, and that of a checked edit.
SOURCE, CHECKED = "#source", "#checked"
# And for the hash of the Markdown whose text a PDF or a DOCX has, and that of the content that is being written.
MARKDOWN, NEXT = "#markdown", "#next"
WRITTEN_BY, CURRENT = "#run", "#current "


def write_page(file: Path, page: str | bytes) -> None:
    """For reports, which nobody edits."""
    content = page.encode() if isinstance(page, str) else page
    if not file.is_file() or file.read_bytes() != content:
        write_whole(file, content)


def write_editable(file: Path, source: str, render: Callable[[], bytes]) -> tuple[Path, bool]:
    """Returns where this version is, and whether it has just been put beside an edited file.

    Nothing is rendered while `source` stays the same. For a text file, it is the file's text.
    """
    written, made_from = _stored_hashes(file.parent), _hash(source.encode())
    for target in _versions(file):
        on_disk = revision_of(target)
        if on_disk and made_from == written.get(target.name + SOURCE, written.get(target.name)):
            return target, False
        if on_disk in (None, made_from, *_own_hashes(target, written)):
            break
    content = render()
    name = target.name
    if on_disk:  # Or a kill just after the file is replaced would make it look edited.
        _store_hashes(
            target.parent, {name: on_disk, name + NEXT: _hash(content), name + SOURCE: "", name + MARKDOWN: ""}
        )
    write_whole(target, content)
    _store_hashes(target.parent, {name: _hash(content), name + NEXT: "", name + SOURCE: made_from, name + MARKDOWN: ""})
    return target, target != file


def is_edited(file: Path) -> bool:
    return revision_of(file) not in _own_hashes(file, _stored_hashes(file.parent))


def is_checked(file: Path) -> bool:
    return revision_of(file) == _stored_hashes(file.parent).get(file.name + CHECKED)


def note_as_checked(file: Path, revision: str) -> None:
    _store_hashes(file.parent, {file.name + CHECKED: revision})


def note_as_made_from(folder: Path, names: list[str], markdown_revision: str) -> None:
    _store_hashes(folder, {name + MARKDOWN: markdown_revision for name in names})


def markdown_behind(file: Path) -> str | None:
    """The revision of the Markdown that a file was made from. None for a file of 0.3.0 or earlier."""
    return _stored_hashes(file.parent).get(file.name + MARKDOWN)


def note_as_current(markdown: Path, document: str) -> None:
    _store_hashes(markdown.parent, {CURRENT + document: markdown.name})


def current_markdown(folder: Path, document: str) -> str | None:
    """The name of the file that the latest draft went into."""
    return _stored_hashes(folder).get(CURRENT + document)


def note_run(folder: Path, run_id: str) -> None:
    """Which run wrote the drafts that the files show. The record may have later ones, until they are published."""
    _store_hashes(folder, {WRITTEN_BY: run_id})


def noted_run(folder: Path) -> str | None:
    return _stored_hashes(folder).get(WRITTEN_BY)


def withdraw(file: Path) -> None:
    """An outdated file must not stay beside its newer siblings, unless it is the person's."""
    if file.exists() and not is_edited(file):
        file.unlink()


def files_written(folder: Path) -> list[Path]:
    """Whatever Vouched has put there, edited or not, with the file of hashes."""
    names = {WRITTEN, *(name.partition("#")[0] for name in _stored_hashes(folder))}
    return sorted(file for file in folder.glob("*") if file.name in names)


def _own_hashes(file: Path, written: dict[str, str]) -> tuple[str | None, str]:
    return written.get(file.name), written.get(file.name + NEXT, "")


def _versions(file: Path) -> Iterator[Path]:
    yield file
    yield from (file.with_stem(f"{file.stem}.v{version}") for version in count(2))


def _store_hashes(folder: Path, hashes: dict[str, str]) -> None:
    write_page(folder / WRITTEN, json.dumps(_stored_hashes(folder) | hashes).encode())


def _stored_hashes(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError):  # Without them, every file that differs counts as edited.
        return dict(json.loads((folder / WRITTEN).read_bytes()))
    return {}


def revision_of(file: Path) -> str | None:
    """The hash of its content, if it exists."""
    return _hash(file.read_bytes()) if file.exists() else None


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
