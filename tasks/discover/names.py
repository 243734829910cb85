"""What the name of a file or a folder says that it is."""

import re
import unicodedata
from pathlib import Path

from vouched.schemas.folder import Setting
from vouched.tasks.language.lists import labelled_patterns
from vouched.tasks.read.files import CV_SUFFIXES

BRIEF_FOLDERS: dict[str, Setting] = {"jobs": "job", "grants": "grant", "tenders": "procurement", "briefs": "other"}
CV_WORDS = {"cv", "resume", "résumé", "resumé", "lebenslauf"}


def is_cv_name(path: Path) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", path.stem))
    return path.suffix.lower() in CV_SUFFIXES and not CV_WORDS.isdisjoint(re.findall(r"[^\W\d_]+", spaced.lower()))


def main_first(file: Path) -> tuple[bool, str]:
    """Sorts the solicitation itself before its attachments, amendments and answers."""
    name, wording = re.sub(r"[\W\d_]+", " ", file.stem), labelled_patterns("tender_wording")
    return not wording["main_document"].search(name) or bool(wording["side_document"].search(name)), file.name


def posting_first(file: Path) -> tuple[bool, bool, bool, str]:
    stem = file.stem.lower()
    return stem != "job", not re.search("job|posting|advert|description", stem), main_first(file)[0], stem
