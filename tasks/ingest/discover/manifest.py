"""Read a workspace's manifest, or say what is wrong with it."""

import json
import os
import unicodedata
from pathlib import Path

from pydantic import ValidationError

from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.workspaces import MANIFEST, MANIFEST_VERSION, BrokenManifest, Manifest
from vouched.tasks.ingest.read.common.plain import decode

MOST_BYTES = 2_000_000


def has_manifest(folder: Path, files: list[Path]) -> bool:
    """One that is unreadable, in other letter case or saved with .txt counts too: it may hide some of `files`."""
    return os.path.lexists(folder / MANIFEST) or any(file.name.lower().startswith(MANIFEST) for file in files)


def read_manifest(folder: Path) -> Manifest:
    file = folder / MANIFEST
    try:
        if file.is_symlink() or not file.is_file() or file.stat().st_size > MOST_BYTES:
            raise BrokenManifest(f"{MANIFEST} must be a plain file of that exact name, of at most 2 MB")
        data = json.loads(decode(file.read_bytes()), object_pairs_hook=_each_key_once)
    except OSError as error:
        raise BrokenManifest(f"{MANIFEST} cannot be opened ({error.strerror})") from None
    except (ValueError, RecursionError, UnreadableDocument) as error:
        raise BrokenManifest(f"{MANIFEST} is not valid JSON: {error}") from None
    if not isinstance(data, dict) or "version" not in data:
        raise BrokenManifest(f'{MANIFEST} must be an object with "version": {MANIFEST_VERSION}')
    if str(data["version"]) != str(MANIFEST_VERSION):
        raise BrokenManifest(
            f"{MANIFEST} has version {data['version']!r}, and this Vouched reads version {MANIFEST_VERSION}"
        )
    try:
        manifest = Manifest.model_validate_json(json.dumps(data))
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors()[:5])
        raise BrokenManifest(f"{MANIFEST} is wrong at {'; '.join(problems)}") from None
    check_file_names(folder, manifest)
    return manifest


def check_file_names(folder: Path, manifest: Manifest) -> None:
    home, seen = os.path.realpath(folder), {MANIFEST}
    for entry in manifest.documents:
        is_plain = "\0" not in entry.file and {"", ".", ".."}.isdisjoint(entry.file.split("/"))
        if not (is_plain and Path(os.path.realpath(folder / entry.file)).is_relative_to(home)):
            raise BrokenManifest(f"{MANIFEST} names {entry.file!r}, which is not a plain path within the workspace")
        if name_key(entry.file) in seen:
            raise BrokenManifest(f"{MANIFEST} names {entry.file!r} twice, or names itself")
        seen.add(name_key(entry.file))


def name_key(file: str) -> str:
    """Equal for names that some file system takes for the same file."""
    return unicodedata.normalize("NFC", file).casefold()


def _each_key_once(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON lets the last of two visibilities win."""
    if len(data := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same key twice")
    return data
