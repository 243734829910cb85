"""Go through the user's folder, and collect each brief with the applicants that are nearest to it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from vouched.schemas.errors import CannotRun
from vouched.schemas.folder import ApplicantFiles, BriefFiles, PassedOver, Setting
from vouched.schemas.workspaces import MANIFEST
from vouched.tasks.ingest.discover.listing import Listing
from vouched.tasks.ingest.discover.lists import briefs_in_file, with_links
from vouched.tasks.ingest.discover.manifest import has_manifest
from vouched.tasks.ingest.discover.names import (
    BRIEF_FOLDERS,
    NameIndex,
    is_cv_name,
    is_profile_name,
    name_words,
    package_suffixes,
    posting_first,
)
from vouched.tasks.ingest.read.files import LIST_SUFFIXES, TEXT_SUFFIXES
from vouched.tasks.understand.folder.applicants import applicants_in
from vouched.tasks.understand.folder.form_files import forms_among, one_form, pass_over_unowned
from vouched.tasks.understand.folder.notes import notes_among, subject_of
from vouched.tasks.understand.folder.places import FoundBrief, NearestApplicants, only_cv
from vouched.tasks.understand.folder.subfolders import count_briefs, holds_another_brief, why_unclear, with_attachments
from vouched.tasks.understand.folder.workspaces import workspace_in
from vouched.tasks.understand.tender.wording import says

BRIEF_SUFFIXES = {*TEXT_SUFFIXES, *LIST_SUFFIXES}
NEVER_BRIEFS = ("notes", "reviewer", "sources", "cvs")
NO_OWNER = "these notes are not beside one CV, and are not named for one posting beside them"

WHOSE_SEARCH = (
    "whose preferences these are is unclear, so they are not used. Put the file beside one CV. "
    "In cvs/, give the applicant a folder: cvs/NAME/search.toml"
)


class FolderWalk:
    """One pass through a folder. `enters` picks the subfolders and files in which briefs are looked for."""

    def __init__(self, root: Path, results: Path, enters: Callable[[Path], bool]) -> None:
        self.root, self.enters = root, enters
        self.listing = Listing(root, results)
        self.briefs: list[FoundBrief] = []
        self.applicants: list[ApplicantFiles] = []

    def finish(self, watchers: tuple[ApplicantFiles, ...]) -> tuple[PassedOver, ...]:
        # By identity, since thousands of briefs may share one group of applicants.
        groups = {id(found.pairs_with.applicants): found.pairs_with.applicants for found in self.briefs}
        paired = {applicant.cv for group in (*groups.values(), watchers) for applicant in group}
        for applicant in self.applicants:
            if applicant.cv not in paired:
                self.listing.pass_over(self.root / applicant.path, "no brief goes with this CV")
        owned = {applicant.search for group in (self.applicants, *groups.values()) for applicant in group}
        for path in set(self.listing.search_files.values()) - owned:
            self.listing.pass_over(self.root / path, WHOSE_SEARCH)
        return tuple(sorted(set(self.listing.passed_over), key=lambda item: (item.path, item.reason)))

    def visit(self, folder: Path, above: NearestApplicants, setting: Setting | None = None) -> None:
        """`setting` is given for a folder that holds one or more briefs because it is in `jobs/` or its like."""
        files, folders = self.listing.entries(folder, package_suffixes(setting))
        is_in_jobs = setting is not None
        if setting in (None, "other") and any(file.stem.lower() == "job" for file in files):
            setting = "job"
        if setting and has_manifest(folder, files):
            if folder == self.root:
                raise CannotRun(f"{folder} has a {MANIFEST}, so it is one workspace. Move it into a jobs/ folder.")
            # No brief is looked for inside, so a workspace's CV goes with nothing else.
            self._add(workspace_in(self.listing, folder, files, folders, setting, above))
            return
        forms, files = forms_among(files, setting)
        files = self.listing.without_own_output(files, only_cv(files, above))
        notes, files = notes_among(self.listing, files, setting, above)
        notes = (*self.listing.files_under(folders.pop("notes", None)), *notes)
        cvs, others = list(filter(is_cv_name, files)), [file for file in files if not is_cv_name(file)]
        if not setting:
            if not (cvs or above.applicants or "cvs" in folders) and _has_only_bids(folders):
                cvs = list(filter(is_profile_name, others))
                others = [file for file in others if file not in cvs]
            nearest = self._nearest(cvs, folders, notes, above)
            for file in others:
                self.listing.pass_over(file, "it is not named as a CV, and is not in jobs/ or sources/")
            self._enter(folders, nearest, lambda _: None)
            return

        others = sorted(self.listing.of_kind(others, {*BRIEF_SUFFIXES, *package_suffixes(setting)}), key=posting_first)
        if not others and folders.keys() <= {*NEVER_BRIEFS}:
            self._nearest(cvs, folders, (), above)
            self.listing.pass_over(folder, "this brief's folder holds no posting")
            return
        count = "several" if not others else count_briefs(folder, others, setting) if is_in_jobs else "one"
        if count == "one":
            nearest, form = self._nearest(cvs, folders, (), above), one_form(self.listing, forms)
            self._one_brief(folder, others, folders, notes, form, setting, nearest)
        elif count == "several" and (postings := with_attachments(self.listing, others, setting)) is not None:
            pass_over_unowned(self.listing, forms)
            names = NameIndex([*postings, *folders.values()] if cvs else ())
            own = tuple(note for note in notes if cvs and not names.named_by(subject_of(note)))
            nearest = self._nearest(cvs, folders, own, above)
            for unowned in filter(None, [folders.pop(name, None) for name in NEVER_BRIEFS]):
                self.listing.pass_over(unowned, "it lies beside several briefs. Move it into the folder of one")
            self._several_briefs(postings, folders, tuple(note for note in notes if note not in own), setting, nearest)
        else:
            self.listing.pass_over(folder, why_unclear(others, setting), is_error=True)

    def _nearest(
        self, cvs: list[Path], folders: dict[str, Path], notes: tuple[str, ...], above: NearestApplicants
    ) -> NearestApplicants:
        """The applicants of this folder, or else those above it."""
        for note in () if cvs else notes:
            self.listing.pass_over(self.root / note, NO_OWNER)
        here = applicants_in(self.listing, cvs, folders, notes)
        self.applicants += here.applicants if here else ()
        return here or above

    def _enter(
        self, folders: dict[str, Path], nearest: NearestApplicants, setting_of: Callable[[Path], Setting | None]
    ) -> None:
        for name, folder in folders.items():
            if not self.enters(folder):
                continue
            if name in BRIEF_FOLDERS:
                self._jobs_folder(folder, BRIEF_FOLDERS[name], nearest)
            else:
                self.visit(folder, nearest, setting_of(folder))

    def _jobs_folder(self, folder: Path, setting: Setting, nearest: NearestApplicants) -> None:
        """`jobs/` or its like, where every document is a brief, whatever its name."""
        zips = () if setting == "job" else (".zip",)
        files, folders = self.listing.entries(folder, zips)
        forms, files = forms_among(list(filter(self.enters, files)), setting)
        pass_over_unowned(self.listing, forms)
        files = self.listing.without_own_output(files)
        notes, files = notes_among(self.listing, files, setting, nearest)
        notes = (*self.listing.files_under(folders.pop("notes", None)), *notes)
        files = self.listing.of_kind(files, {*BRIEF_SUFFIXES, *zips})
        postings: dict[Path, list[Path]] = {file: [] for file in files}
        self._several_briefs(postings, folders, notes, setting, nearest)

    def _several_briefs(
        self,
        postings: dict[Path, list[Path]],
        folders: dict[str, Path],
        notes: tuple[str, ...],
        setting: Setting,
        nearest: NearestApplicants,
    ) -> None:
        """`postings` has each file with its attachments. Each note goes to the brief that it is named for."""
        first = len(self.briefs)
        for file, attachments in postings.items():
            for brief in briefs_in_file(self.root, self.listing.relative(file), setting):
                self._add(
                    FoundBrief(brief.having(public=(*brief.public, *map(self.listing.relative, attachments))), nearest)
                )
        self._enter(folders, nearest, lambda folder: None if _holds_attachments(folder) else setting)
        if not notes:
            return
        positions = {self.root / found.brief.path: at for at, found in enumerate(self.briefs[first:], first)}
        names = NameIndex(path for path in [*postings, *folders.values()] if path in positions)
        for note in notes:
            if not (owners := names.named_by(subject_of(note))):
                self.listing.pass_over(self.root / note, NO_OWNER)
            for at in map(positions.__getitem__, owners):
                brief = self.briefs[at].brief
                self.briefs[at] = replace(self.briefs[at], brief=brief.having(notes=(*brief.notes, note)))

    def _one_brief(
        self,
        folder: Path,
        files: list[Path],
        folders: dict[str, Path],
        notes: tuple[str, ...],
        questionnaire: str | None,
        setting: Setting,
        nearest: NearestApplicants,
    ) -> None:
        files = self.listing.of_kind(files, {*TEXT_SUFFIXES, ".url", *package_suffixes(setting)})
        if files:
            brief = BriefFiles(
                path=self.listing.relative(files[0] if folder == self.root else folder),
                setting=setting,
                public=tuple(map(self.listing.relative, files)),
                reviewer=self.listing.files_under(folders.pop("reviewer", None)),
                notes=notes,
                questionnaire=questionnaire,
            )
            self._add(FoundBrief(with_links(self.root, brief), nearest))

        def setting_of(subfolder: Path) -> Setting | None:
            is_apart = subfolder.name.lower() not in NEVER_BRIEFS and not _holds_attachments(subfolder)
            return setting if is_apart and holds_another_brief(self.listing, subfolder, files, setting) else None

        self._enter(folders, nearest, setting_of)

    def _add(self, found: FoundBrief) -> None:
        if not (nearest := found.pairs_with).applicants:
            self.listing.pass_over(self.root / found.brief.path, nearest.problem, is_error=nearest.is_error)
        self.briefs.append(found)


def _has_only_bids(folders: dict[str, Path]) -> bool:
    """Beside `jobs/`, a file that is called a profile may be a person's, or an employer's."""
    return "jobs" not in folders and not BRIEF_FOLDERS.keys().isdisjoint(folders)


def _holds_attachments(folder: Path) -> bool:
    """True for tenders/road/annexes/. A folder directly in tenders/ is a brief, whatever its name."""
    is_nested = folder.parent.name.lower() not in BRIEF_FOLDERS
    return is_nested and says("side_document", " ".join(name_words(folder.name)))
