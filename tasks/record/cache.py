"""Where cached work is kept: by owner, so that one applicant's can be removed and no other's."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

from vouched.tasks.record.results_folder import remove


def cache_folder(results: Path, applicant: str | None) -> Path:
    """`applicant` is a path as in the record, or None for what was made from briefs alone."""
    if applicant is None:
        return results / "cache" / "briefs"
    owner = hashlib.sha256(unicodedata.normalize("NFC", applicant).encode()).hexdigest()[:16]
    return results / "cache" / "applicants" / owner


def forget_cached(results: Path, applicants: Iterable[str], is_about_them: Callable[[str], bool]) -> None:
    """Keeps other applicants' folders, and the paid answers about briefs that do not name these."""
    briefs, owners = cache_folder(results, None), results / "cache" / "applicants"
    for applicant in applicants:
        remove(cache_folder(results, applicant))
    for path in list((results / "cache").glob("*")):
        if path not in (briefs, owners):
            remove(path)
    # The subfolders hold readings, which are free to make again and have the notes in a brief's folder in them.
    for path in list(briefs.glob("*")):
        if path.is_dir() or is_about_them(_unescaped(path.read_text(encoding="utf-8", errors="replace"))):
            remove(path)


def _unescaped(text: str) -> str:
    """An answer is JSON within JSON, and a torn file is no JSON at all."""
    return re.sub(r"\\+(?:u([0-9a-fA-F]{4})|[nrt])", lambda found: chr(int(found[1] or "20", 16)), text)
