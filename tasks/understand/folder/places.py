"""A brief that was found in the folder, and the applicants that it is paired with."""

from dataclasses import dataclass
from pathlib import Path

from vouched.schemas.folder import ApplicantFiles, BriefFiles
from vouched.schemas.workspaces import Entry, Manifest
from vouched.tasks.ingest.discover.names import is_cv_name
from vouched.tasks.ingest.discover.own_output import is_own_output

NO_CV = (
    "no CV is beside it or above it. A CV has cv, resume, résumé or lebenslauf as a word of its name, "
    "or is in a cvs/ folder. An organisation's may be called its profile"
)
NO_POSTING = (
    "this workspace has no posting yet: a public job_description or call_for_proposals that has not been a draft, "
    "and that no model wrote"
)


@dataclass(frozen=True)
class NearestApplicants:
    """The applicants that a brief at some place goes with, or why there are none."""

    applicants: tuple[ApplicantFiles, ...] = ()
    problem: str = NO_CV
    is_error: bool = True
    """False for a workspace that is still being filled."""


@dataclass(frozen=True)
class FoundBrief:
    """A brief's files, its nearest applicants and, for a workspace, its manifest."""

    brief: BriefFiles
    nearest: NearestApplicants
    lacks_posting: bool = False
    is_workspace: bool = False
    manifest: Manifest | None = None
    """None if it is broken, too."""
    entries: tuple[Entry, ...] = ()
    """A workspace's documents: the manifest's, and then the files that were dropped into it."""

    @property
    def pairs_with(self) -> NearestApplicants:
        return NearestApplicants(problem=NO_POSTING, is_error=False) if self.lacks_posting else self.nearest


def equally_near(cvs: list[str]) -> str:
    return f"{' and '.join(cvs)} are equally near"


def only_cv(files: list[Path], above: NearestApplicants) -> Path | None:
    """The one file of a folder that is named as a CV, if no other CV could take its place."""
    cvs = [] if above.applicants else [file for file in files if is_cv_name(file) and not is_own_output(file)]
    return cvs[0] if len(cvs) == 1 else None
