"""Where models' answers are kept: by person, so that one applicant's can be removed and no other's."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from vouched.tasks.store.results_folder import remove

UNASSIGNED = "cache/unassigned"
"""For answers that may be about anybody, such as those of `analyse` and `render`. Every `vouched forget` deletes it."""


def answers_folder(results: Path, applicant_id: str | None) -> Path:
    """With no applicant, the folder for answers about a brief alone."""
    return results / "cache" / "applicants" / applicant_id if applicant_id else results / "cache" / "briefs"


def answer_file(results: Path, key: str, applicant_id: str | None, applicant: str | None, brief: str | None) -> Path:
    """Where an answer is cached. One that 0.2.0 or 0.3.0 stored elsewhere is moved there, to be found again."""
    is_about_brief_alone = brief and not applicant
    folder = answers_folder(results, applicant_id) if applicant_id or is_about_brief_alone else results / UNASSIGNED
    for older in [results / "cache", *([answers_folder(results, _hash_of_path(applicant))] if applicant else [])]:
        with suppress(OSError):
            if (older / key).exists():
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                (older / key).replace(folder / key)
    return folder / key


def forget_cached(
    results: Path, ids: Iterable[str], paths: Iterable[str], is_about_them: Callable[[str], bool]
) -> None:
    """Keeps only what was paid for: other applicants' answers, and those about briefs that do not name this one."""
    briefs, owners = answers_folder(results, None), results / "cache" / "applicants"
    theirs = {*ids, *map(_hash_of_path, paths)}
    for path in [*(results / "cache").glob("*"), *owners.glob("*"), *owners.glob("*/*/")]:
        if path not in (briefs, owners) and (path.parent != owners or path.name in theirs):
            remove(path)
    for path in list(briefs.glob("*")):
        if path.is_dir() or is_about_them(_unescaped(path.read_text(encoding="utf-8", errors="replace"))):
            remove(path)


def _hash_of_path(path: str) -> str:
    """What 0.3.0 named an applicant's folder by."""
    return hashlib.sha256(unicodedata.normalize("NFC", path).encode()).hexdigest()[:16]


def _unescaped(text: str) -> str:
    """An answer is JSON within JSON, and a torn file is no JSON at all."""
    return re.sub(r"\\+(?:u([0-9a-fA-F]{4})|[nrt])", lambda found: chr(int(found[1] or "20", 16)), text)
