"""The pairing rule: a brief goes with the nearest CV, beside it or above it."""

from collections.abc import Callable
from pathlib import Path

from vouched.schemas.errors import CannotRun
from vouched.schemas.folder import ApplicantFiles, BriefFiles, Inventory, Pair, PassedOver, Setting
from vouched.schemas.workspaces import MANIFEST, TRASH
from vouched.tasks.discover.listing import Listing
from vouched.tasks.discover.lists import briefs_in_file, with_links
from vouched.tasks.discover.manifest import has_manifest
from vouched.tasks.discover.names import BRIEF_FOLDERS, is_cv_name, posting_first
from vouched.tasks.discover.places import Nearest, Place, equally_near
from vouched.tasks.discover.workspaces import workspace_in
from vouched.tasks.read.files import CV_SUFFIXES, LIST_SUFFIXES, TEXT_SUFFIXES


def discover(folder: Path) -> Inventory:
    walk = _walked(folder, lambda _: True)
    pairs = (Pair(applicant=one, brief=place.brief) for place in walk.places for one in place.pairs_with.applicants)
    inventory = Inventory(pairs=tuple(pairs), passed_over=walk.finish())
    if not inventory.pairs:
        # Workspaces are filled and deleted between scheduled runs, so having none that is ready is no mistake.
        has_workspaces = any(place.is_workspace for place in walk.places) or (folder / TRASH).is_dir()
        if not has_workspaces or any(item.is_error for item in inventory.passed_over):
            raise CannotRun(_why_nothing_pairs(folder, inventory))
    return inventory


def find_places(folder: Path, enters: Callable[[Path], bool] = lambda _: True) -> tuple[list[Place], list[PassedOver]]:
    """Every brief, whether or not it can be paired. `enters` picks the subfolders and files to look for briefs in."""
    walk = _walked(folder, enters)
    return walk.places, walk.listing.passed_over


def _walked(folder: Path, enters: Callable[[Path], bool]) -> "_Walk":
    if not folder.is_dir():
        raise CannotRun(f"{folder} is not a folder." if folder.exists() else f"There is no folder {folder}.")
    walk = _Walk(folder, enters)
    walk.visit(folder, Nearest())
    return walk


def _why_nothing_pairs(folder: Path, inventory: Inventory) -> str:
    if error := next((item for item in inventory.passed_over if item.is_error), None):
        return f"Nothing in {folder} can be paired. {error.path}: {error.reason}."
    passed_over = "".join(f"\n  {item.path}: {item.reason}" for item in inventory.passed_over[:5])
    return (
        f"There is no posting in {folder}. Put a CV in it (such as cv.pdf) and postings in a jobs/ "
        f"folder beside the CV.{passed_over}"
    )


class _Walk:
    def __init__(self, root: Path, enters: Callable[[Path], bool]) -> None:
        self.root, self.enters = root, enters
        self.listing = Listing(root)
        self.places: list[Place] = []
        self.applicants: list[ApplicantFiles] = []

    def finish(self) -> tuple[PassedOver, ...]:
        # By identity, since thousands of briefs may share one group of applicants.
        groups = {id(place.pairs_with.applicants): place.pairs_with.applicants for place in self.places}
        paired = {applicant.cv for group in groups.values() for applicant in group}
        for applicant in self.applicants:
            if applicant.cv not in paired:
                self.listing.pass_over(self.root / applicant.path, "no brief goes with this CV")
        return tuple(sorted(self.listing.passed_over, key=lambda item: item.path))

    def visit(self, folder: Path, above: Nearest, setting: Setting | None = None) -> None:
        """`setting` is given for a folder that is a brief because it is in `jobs/` or its like."""
        files, folders = self.listing.entries(folder)
        if setting in (None, "other") and any(file.stem.lower() == "job" for file in files):
            setting = "job"
        if setting and has_manifest(folder, files):
            if folder == self.root:
                raise CannotRun(f"{folder} has a {MANIFEST}, so it is one workspace. Move it into a jobs/ folder.")
            # No brief is looked for inside, so a workspace's CV goes with nothing else.
            self._add(workspace_in(self.listing, folder, files, folders, setting, above))
            return
        cvs = [file for file in files if is_cv_name(file)]
        others = sorted((file for file in files if file not in cvs), key=posting_first)
        nearest = self._applicants_here(cvs, folders) or above

        if setting:
            self._brief_folder(folder, others, folders, setting, nearest)
        else:
            for file in others:
                self.listing.pass_over(file, "it is not named as a CV, and is not in jobs/ or sources/")

        for name, subfolder in folders.items():
            if not self.enters(subfolder):
                continue
            if name in BRIEF_FOLDERS:
                self._briefs_in(subfolder, BRIEF_FOLDERS[name], nearest)
            else:
                self.visit(subfolder, nearest)

    def _briefs_in(self, folder: Path, setting: Setting, nearest: Nearest) -> None:
        files, folders = self.listing.entries(folder)
        for file in filter(self.enters, self.listing.of_kind(files, {*TEXT_SUFFIXES, *LIST_SUFFIXES})):
            for brief in briefs_in_file(self.root, self.listing.relative(file), setting):
                self._add(Place(brief, nearest))
        for subfolder in filter(self.enters, folders.values()):
            self.visit(subfolder, nearest, setting)

    def _brief_folder(
        self, folder: Path, files: list[Path], folders: dict[str, Path], setting: Setting, nearest: Nearest
    ) -> None:
        if not (files := self.listing.of_kind(files, {*TEXT_SUFFIXES, ".url"})):
            self.listing.pass_over(folder, "this brief's folder holds no posting")
            return
        brief = BriefFiles(
            path=self.listing.relative(files[0] if folder == self.root else folder),
            setting=setting,
            public=tuple(map(self.listing.relative, files)),
            reviewer=self.listing.files_under(folders.pop("reviewer", None)),
            notes=self.listing.files_under(folders.pop("notes", None)),
        )
        self._add(Place(with_links(self.root, brief), nearest))

    def _add(self, place: Place) -> None:
        if not (nearest := place.pairs_with).applicants:
            self.listing.pass_over(self.root / place.brief.path, nearest.problem, is_error=nearest.is_error)
        self.places.append(place)

    def _applicants_here(self, cvs: list[Path], folders: dict[str, Path]) -> Nearest | None:
        """Takes the folders that it uses out of `folders`."""
        found = self._applicants_in(folders.pop("cvs")) if "cvs" in folders else []
        if len(cvs) > 1:
            names = equally_near(list(map(self.listing.relative, cvs)))
            return Nearest(problem=f"{names}. Keep one, or move them into a cvs/ folder")
        if cvs:
            path = self.listing.relative(cvs[0])
            sources = self.listing.files_under(folders.pop("sources", None))
            found.append(ApplicantFiles(path=path, cv=path, sources=sources))
        self.applicants += found
        return Nearest(tuple(found)) if found else None

    def _applicants_in(self, cvs_folder: Path) -> list[ApplicantFiles]:
        files, folders = self.listing.entries(cvs_folder)
        if shared := folders.pop("sources", None):
            self.listing.pass_over(shared, "whose sources these are is unclear: use cvs/NAME/sources/")
        paths = map(self.listing.relative, self.listing.of_kind(files, CV_SUFFIXES))
        found = [ApplicantFiles(path=path, cv=path) for path in paths]
        return found + [applicant for folder in folders.values() if (applicant := self._own_folder(folder))]

    def _own_folder(self, folder: Path) -> ApplicantFiles | None:
        files, folders = self.listing.entries(folder)
        cvs = [file for file in files if is_cv_name(file)] or files
        if len(cvs) != 1:
            names = ", ".join(file.name for file in cvs) or "none"
            self.listing.pass_over(folder, f"an applicant's folder needs one CV; found {names}", is_error=True)
            return None
        sources = self.listing.files_under(folders.pop("sources", None))
        for other in [*files, *folders.values()]:
            if other != cvs[0]:
                self.listing.pass_over(other, "only the CV and sources/ count as evidence")
        relative = self.listing.relative
        return ApplicantFiles(path=relative(folder), cv=relative(cvs[0]), sources=sources)
