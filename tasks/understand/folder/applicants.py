"""Find the applicants of one folder: the CV that lies in it, and those in its cvs/ folder."""

from pathlib import Path

from vouched.schemas.folder import ApplicantFiles
from vouched.tasks.ingest.discover.listing import Listing
from vouched.tasks.ingest.discover.names import NameIndex, is_cv_name, name_words
from vouched.tasks.ingest.read.files import CV_SUFFIXES
from vouched.tasks.understand.folder.notes import notes_among, subject_of
from vouched.tasks.understand.folder.places import NearestApplicants, equally_near, only_cv


def applicants_in(
    listing: Listing, cvs: list[Path], folders: dict[str, Path], notes: tuple[str, ...]
) -> NearestApplicants | None:
    """None if the folder has no CV. The subfolders that are used are taken out of `folders`."""
    found = _group_in(listing, folders.pop("cvs")) if "cvs" in folders else []
    if len(cvs) > 1:
        names = equally_near(list(map(listing.relative, cvs)))
        return NearestApplicants(problem=f"{names}. Keep one, or move them into a cvs/ folder")
    if cvs:
        path = listing.relative(cvs[0])
        sources = listing.files_under(folders.pop("sources", None))
        search = listing.search_files.get(cvs[0].parent)
        found.append(ApplicantFiles(path=path, cv=path, sources=sources, notes=notes, search=search))
    return NearestApplicants(tuple(found)) if found else None


def _group_in(listing: Listing, cvs_folder: Path) -> list[ApplicantFiles]:
    files, folders = listing.entries(cvs_folder)
    for name in ("sources", "notes"):
        if shared := folders.pop(name, None):
            listing.pass_over(shared, f"whose {name} these are is unclear: use cvs/NAME/{name}/")
    notes, files = notes_among(listing, listing.without_own_output(files), None, NearestApplicants())
    cvs = listing.of_kind(files, CV_SUFFIXES)
    notes_of: dict[Path, tuple[str, ...]] = {}
    names = NameIndex(cvs if notes else ())
    for note in notes:
        owners = names.named_by(subject := subject_of(note))
        # "Ada Smith notes" may be about another Ada than the one in ada.pdf.
        if len(owners) == 1 and set(subject) <= set(name_words(owners[0].stem)):
            notes_of[owners[0]] = (*notes_of.get(owners[0], ()), note)
        else:
            listing.pass_over(listing.root / note, "whose notes these are is unclear: use cvs/NAME/notes/")
    found = [
        ApplicantFiles(path=listing.relative(cv), cv=listing.relative(cv), notes=notes_of.get(cv, ())) for cv in cvs
    ]
    found += [applicant for folder in folders.values() if (applicant := _in_own_folder(listing, folder))]
    return [applicant.having(is_in_a_group=True) for applicant in found]


def _in_own_folder(listing: Listing, folder: Path) -> ApplicantFiles | None:
    files, folders = listing.entries(folder)
    files = listing.without_own_output(files, files[0] if len(files) == 1 else only_cv(files, NearestApplicants()))
    notes, files = notes_among(listing, files, None, NearestApplicants())
    cvs = [file for file in files if is_cv_name(file)] or files
    if len(cvs) != 1:
        names = ", ".join(file.name for file in cvs) or "none"
        listing.pass_over(folder, f"an applicant's folder needs one CV; found {names}", is_error=True)
        return None
    sources = listing.files_under(folders.pop("sources", None))
    notes = (*listing.files_under(folders.pop("notes", None)), *notes)
    for other in [*files, *folders.values()]:
        if other != cvs[0]:
            listing.pass_over(other, "only the CV and sources/ count as evidence")
    path, cv, search = listing.relative(folder), listing.relative(cvs[0]), listing.search_files.get(folder)
    return ApplicantFiles(path=path, cv=cv, sources=sources, notes=notes, search=search)
