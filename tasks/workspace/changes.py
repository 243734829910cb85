"""Create, change and delete workspaces and their documents. Each step is safe against a crash or a parallel run."""

import json
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from vouched.schemas.folder import Setting
from vouched.schemas.replies import Deleted
from vouched.schemas.workspaces import (
    MANIFEST,
    MANIFEST_VERSION,
    STORED,
    TRASH,
    Entry,
    Manifest,
    Refused,
)
from vouched.tasks.ingest.discover.manifest import check_file_names
from vouched.tasks.store.results_folder import is_results_folder, write_whole
from vouched.tasks.workspace.documents import WorkspaceDocument, files_of, find_document
from vouched.tasks.workspace.sessions import FOLDER_OF, Session, find_session, new_session_id, no_session

LOCK = ".workspaces.lock"
SECONDS_TO_WAIT = 30
MOST_DOCUMENTS = 200


def create_session(folder: Path, user: str, name: str, setting: Setting) -> Session:
    now, session_id = datetime.now(UTC), new_session_id(setting)
    with turn(folder):
        # Discovery takes Jobs/ for jobs/, and refuses to have both.
        existing = (path.name for path in sorted(folder.iterdir()) if path.name.lower() == FOLDER_OF[setting])
        parent = _own_folder(folder / next(existing, FOLDER_OF[setting]))
        hidden = parent / f".{session_id}"
        _write(hidden, Manifest(version=MANIFEST_VERSION, name=name, user=user, created_at=now, updated_at=now))
        hidden.rename(parent / session_id)
        return find_session(folder, session_id)


def rename_session(folder: Path, session_id: str, name: str) -> Session:
    with turn(folder):
        session = find_session(folder, session_id)
        _save(session, name=name)
        return find_session(folder, session_id)


def delete_session(folder: Path, session_id: str, user: str) -> Deleted:
    with turn(folder):
        session = find_session(folder, session_id)
        session.manifest_to_change()
        if not session.is_open_to(user):
            raise no_session()
        return Deleted(id=session_id, moved_to=str(session.home.rename(_in_trash(folder, session_id))))


def check_room(session: Session) -> None:
    if len(session.manifest_to_change().documents) >= MOST_DOCUMENTS:
        raise Refused(f"A workspace holds at most {MOST_DOCUMENTS} documents. Delete one first.")


def add_document(folder: Path, session_id: str, content: bytes, suffix: str, **labels: Any) -> WorkspaceDocument:
    entry = Entry(file=f"{STORED}/{secrets.token_hex(6)}{suffix}", created_at=datetime.now(UTC), **labels)
    with turn(folder):
        session = find_session(folder, session_id)
        _store(session, entry, content)
        return _found_again(session, entry)


def update_document(folder: Path, results: Path, document_id: str, **labels: Any) -> WorkspaceDocument:
    """No file moves, so the change is one write. A run's document is copied into the workspace under its own id."""
    with turn(folder):
        document = find_document(folder, results, document_id)
        session, before = document.session, document.entry
        listed = session.manifest_to_change().documents
        entry = before.having(**labels, context_only=before.is_context)
        if document.text is not None:
            _store(session, entry, document.text.encode())
        else:
            entries = {other.file: other for other in listed} | {entry.file: entry}
            _save(session, documents=tuple(entries.values()))
        return _found_again(session, entry)


def delete_document(folder: Path, results: Path, document_id: str) -> Deleted:
    with turn(folder):
        document = find_document(folder, results, document_id)
        if document.text is not None:
            raise Refused(
                "A run's drafts and feedback are part of its record, and no agent sees them. See `vouched forget`."
            )
        session, file = document.session, folder / document.path
        others = tuple(entry for entry in session.manifest_to_change().documents if entry != document.entry)
        if not file.exists():
            _save(session, documents=others)
            return Deleted(id=document_id, moved_to=None)
        kept = _in_trash(folder, document_id)
        _write(kept, _manifest_of([document.entry.having(file=file.name)]))
        if document.entry.file.startswith(f"{STORED}/"):
            _save(session, documents=others)
            file.rename(kept / file.name)
        else:  # Without its entry it would count as a file that was dropped in, so it goes first.
            file.rename(kept / file.name)
            _save(session, documents=others)
        return Deleted(id=document_id, moved_to=str(kept / file.name))


@contextmanager
def turn(folder: Path) -> Iterator[None]:
    """Several servers may share the folder, and each change reads a manifest before it writes it."""
    if (folder / LOCK).is_symlink():
        raise Refused(f"{folder / LOCK} is a link. Remove it.")
    try:
        with FileLock(folder / LOCK, timeout=SECONDS_TO_WAIT):
            yield
    except Timeout:
        raise Refused(f"Another server has been changing this folder for {SECONDS_TO_WAIT} s. Try again.") from None
    except OSError as error:
        raise Refused(f"The folder cannot be changed: {error}.") from None


def _store(session: Session, entry: Entry, content: bytes) -> None:
    """The file is no input until the manifest names it."""
    check_room(session)
    _own_folder(session.home / STORED)
    write_whole(session.home / entry.file, content)
    _save(session, documents=(*session.manifest_to_change().documents, entry))


def _save(session: Session, **changes: Any) -> None:
    manifest = session.manifest_to_change().having(**changes, updated_at=datetime.now(UTC))
    check_file_names(session.home, manifest)
    _write(session.home, manifest)


def _write(home: Path, manifest: Manifest) -> None:
    data = manifest.model_dump(mode="json", exclude_defaults=True)
    write_whole(home / MANIFEST, f"{json.dumps(data, ensure_ascii=False, indent=2)}\n".encode())


def _manifest_of(entries: Iterable[Entry]) -> Manifest:
    """For a document in the trash, so that whoever restores it knows who may see it."""
    return Manifest(version=MANIFEST_VERSION, documents=tuple(entries))


def _found_again(session: Session, entry: Entry) -> WorkspaceDocument:
    return next(item for item in files_of(find_session(session.folder, session.id)) if item.entry.file == entry.file)


def _in_trash(folder: Path, name: str) -> Path:
    return _own_folder(folder / TRASH) / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{name}"


def _own_folder(path: Path) -> Path:
    """A link could lead a write out of the user's folder."""
    if path.is_symlink() or is_results_folder(path):
        raise Refused(f"{path} is a link or holds results, so nothing is written into it.")
    path.mkdir(mode=0o700, exist_ok=True)
    return path
