"""Tell from its name whether a file is a CV, a posting or an attachment."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from vouched.schemas.folder import Setting
from vouched.tasks.ingest.read.files import CV_SUFFIXES, PACKAGE_SUFFIXES, TEXT_SUFFIXES
from vouched.tasks.ingest.read.packages import main_first
from vouched.tasks.text.lists import labelled_patterns, pattern

BRIEF_FOLDERS: dict[str, Setting] = {"jobs": "job", "grants": "grant", "tenders": "procurement", "briefs": "other"}
CV_WORDS = {"cv", "resume", "résumé", "resumé", "lebenslauf"}
PROFILE_WORDS = {"profile", "capability", "capabilities"}


def package_suffixes(setting: Setting | None) -> tuple[str, ...]:
    """The kinds of file that count in a tender's or a call's folder, and in no other."""
    return () if setting in (None, "job") else PACKAGE_SUFFIXES


def name_words(name: str) -> list[str]:
    """The words and numbers of a name, in lower case: "JaneDoe_CV2" gives jane, doe, cv and 2."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", name))
    return re.findall(r"[^\W\d_]+|\d+", spaced.lower())


def is_cv_name(path: Path) -> bool:
    return path.suffix.lower() in CV_SUFFIXES and not CV_WORDS.isdisjoint(name_words(path.stem))


def is_profile_name(path: Path) -> bool:
    """True for "Company profile.docx" and "capability-statement.pdf", which an organisation has in place of a CV."""
    return path.suffix.lower() in TEXT_SUFFIXES and not PROFILE_WORDS.isdisjoint(name_words(path.stem))


def is_plain_posting_name(file: Path) -> bool:
    """A name such as "advert.pdf", which says that this is its folder's posting and not which one it is."""
    return bool(labelled_patterns("document_names")["posting"].fullmatch(" ".join(name_words(file.stem))))


def names_an_attachment(name: str) -> bool:
    """True for "Acme benefits" and "Annex B", but not for "Benefits Analyst", which names a job."""
    text = _without_posting_words(name)
    return bool(_attachment_words().search(text)) and not pattern("job_titles").search(text)


def subject_words(name: str) -> list[str]:
    """The words of a name less those for the kind of document: acme, for "Acme advert" and "Acme benefits"."""
    return _attachment_words().sub("", _without_posting_words(name)).split()


def is_surely_an_attachment(file: Path) -> bool:
    """True for "Benefits" and "Annex B Drawings". "Form Energy" may be an employer, so only its text can tell."""
    is_side_document = labelled_patterns("tender_wording")["side_document"].search(" ".join(name_words(file.stem)))
    return names_an_attachment(file.stem) and bool(is_side_document or not subject_words(file.stem))


def _without_posting_words(name: str) -> str:
    return labelled_patterns("document_names")["posting"].sub("", " ".join(name_words(name)))


@cache
def _attachment_words() -> re.Pattern[str]:
    """Matches what a posting's or a tender's attachments are called."""
    kinds = labelled_patterns("document_names")["attachment"], labelled_patterns("tender_wording")["side_document"]
    return re.compile("|".join(kind.pattern for kind in kinds), re.IGNORECASE)


class NameIndex:
    """Finds the posting or the CV that another file is named for: "acme notes.md" is named for "Acme Ltd.pdf"."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._by_words: dict[frozenset[str], list[Path]] = {}
        for path in paths:
            if words := frozenset(subject_words(path.name if path.is_dir() else path.stem)):
                self._by_words.setdefault(words, []).append(path)

    def named_by(self, words: Iterable[str]) -> list[Path]:
        """Empty unless exactly one name fits the words. Files that differ only in their format share a name."""
        wanted = frozenset(words)
        if not wanted or wanted in self._by_words:
            return self._by_words.get(wanted, [])
        fitting = [paths for name, paths in self._by_words.items() if name < wanted or wanted < name]
        return fitting[0] if len(fitting) == 1 else []


def posting_first(file: Path) -> tuple[bool, bool, bool, bool, str]:
    stem, (is_sheet, is_beside, _) = file.stem.lower(), main_first(file)
    return is_sheet, stem != "job", not re.search("job|posting|advert|description", stem), is_beside, stem
