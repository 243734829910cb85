"""Put rendered files into the results folder without ever overwriting a person's edits."""

import hashlib
import json
from contextlib import suppress
from itertools import count
from pathlib import Path

from vouched.tasks.record.results_folder import write_whole

WRITTEN = ".written.json"


def write_page(file: Path, text: str) -> None:
    """For reports, which nobody edits."""
    content = text.encode()
    if not file.is_file() or file.read_bytes() != content:
        write_whole(file, content)


def write_editable(file: Path, text: str) -> tuple[Path, bool]:
    """Returns where this version went, and whether it has just been put beside an edited file.

    A file is Vouched's to replace only while it still has the hash that Vouched noted for it.
    """
    content, manifest = text.encode(), file.parent / WRITTEN
    written: dict[str, str] = {}
    with suppress(OSError, ValueError):  # Without it, every file that differs counts as edited.
        written = dict(json.loads(manifest.read_bytes()))
    new = hashlib.sha256(content).hexdigest()
    for version in count(1):
        target = file if version == 1 else file.with_stem(f"{file.stem}.v{version}")
        on_disk = hashlib.sha256(target.read_bytes()).hexdigest() if target.exists() else None
        if on_disk and written.get(target.name) == new:
            return target, False
        if on_disk in (None, new, written.get(target.name)):
            break
    write_whole(target, content)
    write_whole(manifest, json.dumps(written | {target.name: new}).encode())
    return target, target != file
