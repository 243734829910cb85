"""Find the folder's briefs by id. The MCP tools call each a session, and its id comes from its path."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from vouched.schemas.folder import ApplicantFiles, BriefFiles, PassedOver, Setting
from vouched.schemas.replies import SessionInfo
from vouched.schemas.workspaces import Manifest, Refused
from vouched.tasks.ingest.discover.names import BRIEF_FOLDERS
from vouched.tasks.understand.folder.pairing import find_briefs
from vouched.tasks.understand.folder.places import FoundBrief

FOLDER_OF = {setting: name for name, setting in BRIEF_FOLDERS.items()}
MADE_HERE = re.compile(r"(job|grant|tender|brief)-[0-9a-f]{12}")
MOST_NAMED = 20


@dataclass(frozen=True)
class Session:
    """One brief, with its applicants and documents, as the MCP tools address it."""

    folder: Path
    place: FoundBrief
    passed_over: list[PassedOver]

    @property
    def id(self) -> str:
        parent, _, name = self.brief.path.rpartition("/")
        made = MADE_HERE.fullmatch(name)
        return name if made and parent.lower() == f"{made[1]}s" else f"found-{short_hash(self.brief.path)}"

    @property
    def brief(self) -> BriefFiles:
        return self.place.brief

    @property
    def home(self) -> Path:
        return self.folder / self.brief.path

    @property
    def user(self) -> str | None:
        return self.place.manifest.user if self.place.manifest else None

    def is_open_to(self, user: str) -> bool:
        return self.user is None or self.user.casefold() == user.casefold()

    @property
    def problem(self) -> str | None:
        nearest = self.place.pairs_with
        return self.brief.problem if nearest.applicants else f"{self.brief.path}: {nearest.problem}."

    @property
    def updated_at(self) -> datetime:
        return (self.place.manifest and self.place.manifest.updated_at) or modified_at(self.home)

    def manifest_to_change(self) -> Manifest:
        if self.place.manifest:
            return self.place.manifest
        if self.place.is_workspace:
            raise Refused(f"{self.problem} Mend it by hand first.")
        raise Refused(
            f"{self.brief.path} was put into the folder by hand and has no manifest, so it is only read. "
            "Change its files, or make a workspace with session_create."
        )

    def applicant(self, wanted: str | None) -> ApplicantFiles:
        nearest = self.place.nearest
        if not nearest.applicants:
            raise Refused(f"{self.brief.path}: {nearest.problem}.")
        by_path = {applicant.path: applicant for applicant in nearest.applicants}
        return by_path[pick_applicant(list(by_path), wanted)]

    def info(self) -> SessionInfo:
        manifest = self.place.manifest or Manifest(version=0)
        within = (item for item in self.passed_over if item.path.startswith(f"{self.brief.path}/"))
        return SessionInfo(
            id=self.id,
            name=manifest.name or self.brief.path,
            user=self.user,
            setting=self.brief.setting,
            created_at=manifest.created_at or self.updated_at,
            updated_at=self.updated_at,
            path=self.brief.path,
            is_editable=self.place.manifest is not None,
            applicants=tuple(applicant.path for applicant in self.place.nearest.applicants[:MOST_NAMED]),
            problem=self.problem,
            warnings=tuple(f"{item.path}: {item.reason}." for item in within),
        )


def new_session_id(setting: Setting) -> str:
    return f"{FOLDER_OF[setting].removesuffix('s')}-{secrets.token_hex(6)}"


def find_session(folder: Path, session_id: str) -> Session:
    made = MADE_HERE.fullmatch(session_id)
    # Such an id says where it is, which saves reading every other brief.
    briefs, passed_over = find_briefs(folder, lambda path: not made or path.name.lower() in (f"{made[1]}s", session_id))
    for found in briefs:
        if (session := Session(folder, found, passed_over)).id == session_id:
            return session
    raise no_session()


def sessions_of(folder: Path, user: str) -> list[Session]:
    """The user's own and then those that are nobody's, each with the last changed first."""
    briefs, passed_over = find_briefs(folder)
    sessions = (Session(folder, found, passed_over) for found in briefs)
    shown = [session for session in sessions if session.is_open_to(user)]
    return sorted(shown, key=lambda session: (session.user is not None, session.updated_at), reverse=True)


def pick_applicant(paths: list[str], wanted: str | None) -> str:
    if wanted in paths or (not wanted and len(paths) == 1):
        return wanted or paths[0]
    raise Refused(f"Give `applicant` as one of: {', '.join(paths[:MOST_NAMED])}{', …' * (len(paths) > MOST_NAMED)}")


def no_session() -> Refused:
    return Refused("There is no session with that id.")


def short_hash(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:12]


def modified_at(path: Path) -> datetime:
    """A row or a link has the time of its list, and a file that has gone that of its folder."""
    existing = next(one for one in (path, Path(str(path).rpartition("#")[0] or path), *path.parents) if one.exists())
    return datetime.fromtimestamp(existing.stat().st_mtime, UTC)
