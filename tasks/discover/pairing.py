"""The pairing rule: a brief goes with the nearest CV, beside it or above it."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from vouched.schemas.errors import CannotRun
from vouched.schemas.folder import ApplicantFiles, BriefFiles, Inventory, Pair, PassedOver, Setting
from vouched.tasks.discover.listing import Listing
from vouched.tasks.discover.lists import briefs_in_file, with_links
from vouched.tasks.language.lists import labelled_patterns
from vouched.tasks.read.files import CV_SUFFIXES, LIST_SUFFIXES, TEXT_SUFFIXES

BRIEF_FOLDERS: dict[str, Setting] = {"jobs": "job", "grants": "grant", "tenders": "procurement", "briefs": "other"}
CV_WORDS = {"cv", "resume", "résumé", "resumé", "lebenslauf"}
NO_CV = (
    "no CV is beside it or above it. A CV has cv, resume, résumé or lebenslauf as a word of its name, "
    "or is in a cvs/ folder"
)


@dataclass(frozen=True)
class Nearest:
    """The applicants that a brief at some place goes with, or why there are none."""

    applicants: tuple[ApplicantFiles, ...] = ()
    problem: str = NO_CV


def discover(folder: Path) -> Inventory:
    if not folder.is_dir():
        raise CannotRun(f"{folder} is not a folder." if folder.exists() else f"There is no folder {folder}.")
    walk = _Walk(folder)
    walk.visit(folder, Nearest())
    inventory = Inventory(pairs=tuple(walk.pairs), passed_over=walk.finish())
    if not inventory.pairs:
        raise CannotRun(_why_nothing_pairs(folder, inventory))
    return inventory


def is_cv_name(path: Path) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", path.stem))
    return path.suffix.lower() in CV_SUFFIXES and not CV_WORDS.isdisjoint(re.findall(r"[^\W\d_]+", spaced.lower()))


def _why_nothing_pairs(folder: Path, inventory: Inventory) -> str:
    if error := next((item for item in inventory.passed_over if item.is_error), None):
        return f"Nothing in {folder} can be paired. {error.path}: {error.reason}."
    passed_over = "".join(f"\n  {item.path}: {item.reason}" for item in inventory.passed_over[:5])
    return (
        f"There is no posting in {folder}. Put a CV in it (such as cv.pdf) and postings in a jobs/ "
        f"folder beside the CV.{passed_over}"
    )


class _Walk:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.listing = Listing(root)
        self.pairs: list[Pair] = []
        self.applicants: list[ApplicantFiles] = []

    def finish(self) -> tuple[PassedOver, ...]:
        paired = {pair.applicant for pair in self.pairs}
        for applicant in self.applicants:
            if applicant not in paired:
                self.listing.pass_over(self.root / applicant.path, "no brief goes with this CV")
        return tuple(sorted(self.listing.passed_over, key=lambda item: item.path))

    def visit(self, folder: Path, above: Nearest, setting: Setting | None = None) -> None:
        """`setting` is given for a folder that is a brief because it is in `jobs/` or its like."""
        files, folders = self.listing.entries(folder)
        cvs = [file for file in files if is_cv_name(file)]
        others = sorted((file for file in files if file not in cvs), key=_posting_first)
        nearest = self._applicants_here(cvs, folders) or above

        has_job = any(file.stem.lower() == "job" for file in others)
        if setting or has_job:
            setting = "job" if has_job and setting == "other" else setting
            self._brief_folder(folder, others, folders, setting or "job", nearest)
        else:
            for file in others:
                self.listing.pass_over(file, "it is not named as a CV, and is not in jobs/ or sources/")

        for name, subfolder in folders.items():
            if name in BRIEF_FOLDERS:
                self._briefs_in(subfolder, BRIEF_FOLDERS[name], nearest)
            else:
                self.visit(subfolder, nearest)

    def _briefs_in(self, folder: Path, setting: Setting, nearest: Nearest) -> None:
        files, folders = self.listing.entries(folder)
        for file in self.listing.of_kind(files, {*TEXT_SUFFIXES, *LIST_SUFFIXES}):
            for brief in briefs_in_file(self.root, self.listing.relative(file), setting):
                self._pair(brief, nearest)
        for subfolder in folders.values():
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
        self._pair(with_links(self.root, brief), nearest)

    def _pair(self, brief: BriefFiles, nearest: Nearest) -> None:
        if not nearest.applicants:
            self.listing.pass_over(self.root / brief.path, nearest.problem, is_error=True)
        self.pairs += [Pair(applicant=applicant, brief=brief) for applicant in nearest.applicants]

    def _applicants_here(self, cvs: list[Path], folders: dict[str, Path]) -> Nearest | None:
        """Takes the folders that it uses out of `folders`."""
        found = self._applicants_in(folders.pop("cvs")) if "cvs" in folders else []
        if len(cvs) > 1:
            names = " and ".join(map(self.listing.relative, cvs))
            return Nearest(problem=f"{names} are equally near. Keep one, or move them into a cvs/ folder")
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


def main_first(file: Path) -> tuple[bool, str]:
    """Sorts the solicitation itself before its attachments, amendments and answers."""
    name, wording = re.sub(r"[\W\d_]+", " ", file.stem), labelled_patterns("tender_wording")
    return not wording["main_document"].search(name) or bool(wording["side_document"].search(name)), file.name


def _posting_first(file: Path) -> tuple[bool, bool, bool, str]:
    stem = file.stem.lower()
    return stem != "job", not re.search("job|posting|advert|description", stem), main_first(file)[0], stem
