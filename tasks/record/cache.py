"""Where cached work is kept: by owner, so that one applicant's can be removed and no other's."""

import hashlib
import unicodedata
from pathlib import Path


def cache_folder(results: Path, applicant: str | None) -> Path:
    """`applicant` is a path as in the record, or None for what was made from briefs alone."""
    if applicant is None:
        return results / "cache" / "briefs"
    owner = hashlib.sha256(unicodedata.normalize("NFC", applicant).encode()).hexdigest()[:16]
    return results / "cache" / "applicants" / owner
