"""What was found in the user's folder. Paths are relative to it, with forward slashes."""

import hashlib
import re
import unicodedata
from collections.abc import Container
from pathlib import PurePosixPath
from typing import Literal

from vouched.schemas.base import FrozenModel
from vouched.schemas.documents import Page, Posting

Setting = Literal["job", "grant", "procurement", "other"]
OUTLINE_FILE = "response-outline.md"
NOTES_WORDS = {"notes", "note", "notizen"}
OWN_WORDS = {"my", "our", "own", "private", "personal"}
"""In a file's name, these say that it holds notes, and that they are the user's."""


def is_outline_file(path: str) -> bool:
    """True for the user's outline of a bid, in whatever format they saved it."""
    return bool(re.search(r"(?:^|/)response[-_ ]outline(?:\.\w+)+$", path, re.IGNORECASE))


class ApplicantFiles(FrozenModel):
    """The paths of one applicant's CV, sources and notes."""

    path: str
    cv: str
    sources: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """Their instructions to the writer, for all their applications."""
    search: str | None = None
    """Their `search.toml`. It is no input of any document, so no fingerprint includes it."""
    is_in_a_group: bool = False
    """True for a CV in a `cvs/` folder, whose briefs other people may apply to as well."""

    def without(self, paths: Container[str]) -> "ApplicantFiles":
        sources, notes = (tuple(path for path in own if path not in paths) for own in (self.sources, self.notes))
        return self.having(sources=sources, notes=notes)


class BriefFiles(FrozenModel):
    """The paths of one brief's posting, attachments, notes and reviewer documents."""

    path: str
    setting: Setting = "job"
    public: tuple[str, ...]
    """The posting first, then its attachments."""
    reviewer: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    questionnaire: str | None = None
    """Its `form.md`, with the questions of the employer's application form."""
    links: dict[str, str] = {}  # noqa: RUF012  (pydantic copies it.)
    """The address behind each of `public` that is a link."""
    row: Posting | None = None
    """The posting, if it is a row of a spreadsheet."""
    watched: Page | None = None
    """The posting, if it came from a watched board or feed."""
    url: str | None = None
    """Where such a posting can be seen. It is not fetched."""
    problem: str | None = None
    """Why the list that should have given briefs cannot be read."""


class Pair(FrozenModel):
    """One applicant and one brief, before their files are read."""

    applicant: ApplicantFiles
    brief: BriefFiles
    application_id: str = ""
    """Empty until the pair has been compared with the record."""

    def id_from_paths(self, attempt: int = 0) -> str:
        """A readable id for a new application. Another `attempt` gives another, for when the first is taken."""
        paths = [unicodedata.normalize("NFC", side.path) for side in (self.applicant, self.brief)]
        digest = hashlib.sha256("\0".join([*paths, *[""] * attempt]).encode()).hexdigest()[:8]
        return "--".join([*map(_path_slug, paths), digest])


class PassedOver(FrozenModel):
    """A file or folder that is not used, and why."""

    path: str
    reason: str
    is_error: bool = False
    """True for a brief that should have been part of an application."""


class Inventory(FrozenModel):
    """All the pairs in a folder, and what was passed over."""

    pairs: tuple[Pair, ...]
    passed_over: tuple[PassedOver, ...]
    watchers: tuple[ApplicantFiles, ...] = ()
    """The applicants who watch job boards. A run adds their pairs once it has checked the boards."""

    @property
    def applicants(self) -> list[ApplicantFiles]:
        return list({pair.applicant.path: pair.applicant for pair in self.pairs}.values())

    @property
    def briefs(self) -> list[BriefFiles]:
        return list({pair.brief.path: pair.brief for pair in self.pairs}.values())


def _path_slug(path: str) -> str:
    """Of a file's name, or of the end of a row's id or address."""
    file, _, item = path.partition("#")
    return slug(f"{PurePosixPath(file).stem} {item.rstrip('/').rpartition('/')[2]}")


def slug(name: str) -> str:
    words = "-".join(re.findall(r"[^\W_]+", name.lower()))
    return words.encode()[:48].decode(errors="ignore").rstrip("-") or "unnamed"
