"""Sort a workspace's files, by its manifest, into the brief, the CV, evidence, notes and the reviewer's."""

import os
from pathlib import Path

from vouched.schemas.folder import ApplicantFiles, BriefFiles, Setting
from vouched.schemas.workspaces import (
    MANIFEST,
    POSTING_TYPES,
    PROFILE_TYPES,
    STORED,
    BrokenManifest,
    DocumentType,
    Entry,
    Manifest,
    Use,
    Visibility,
)
from vouched.tasks.ingest.discover.listing import Listing
from vouched.tasks.ingest.discover.lists import with_links
from vouched.tasks.ingest.discover.manifest import name_key, read_manifest
from vouched.tasks.ingest.discover.names import is_cv_name, package_suffixes, posting_first
from vouched.tasks.ingest.read.files import TEXT_SUFFIXES
from vouched.tasks.understand.folder.form_files import forms_among, one_form
from vouched.tasks.understand.folder.notes import notes_among
from vouched.tasks.understand.folder.places import NO_CV, FoundBrief, NearestApplicants, equally_near, only_cv

SUBFOLDERS: dict[str, tuple[Visibility, DocumentType]] = {
    "reviewer": ("reviewer", "guidance"),
    "notes": ("applicant", "instructions"),
    "sources": ("applicant", "report"),
}
NO_APPLICANT = "this workspace has no CV yet, and none is above it"


def posting_type(setting: Setting) -> DocumentType:
    return "job_description" if setting == "job" else "call_for_proposals"


def workspace_in(
    listing: Listing,
    folder: Path,
    files: list[Path],
    folders: dict[str, Path],
    setting: Setting,
    above: NearestApplicants,
) -> FoundBrief:
    """`files` and `folders` were listed before the manifest is read here. A file loses its entry only after it has
    gone, so one that has just been deleted cannot be read as a file that was dropped in."""
    home = listing.relative(folder)
    brief = BriefFiles(path=home, setting=setting, public=())
    try:
        manifest = read_manifest(folder)
    except BrokenManifest as error:
        return FoundBrief(brief, NearestApplicants(problem=error.message), is_workspace=True)
    listed = {name_key(entry.file) for entry in manifest.documents}
    forms, files = forms_among([file for file in files if name_key(file.name) not in listed], setting)
    brief = brief.having(questionnaire=one_form(listing, forms))
    entries = (*manifest.documents, *_dropped(listing, folder, files, folders, manifest, setting, above))
    if setting != "job" and not above.applicants:
        entries = _with_profile_as_cv(entries)

    def paths(use: Use) -> tuple[str, ...]:
        first = sorted(entries, key=lambda entry: entry.document_type not in (*POSTING_TYPES, *PROFILE_TYPES))
        return tuple(f"{home}/{entry.file}" for entry in first if entry.use == use)

    brief = brief.having(public=paths("brief"), reviewer=paths("reviewer"), notes=paths("notes"))
    # A name that is misspelt would leave the real file without its entry, and so public.
    if missing := [entry.file for entry in manifest.documents if not os.path.isfile(folder / entry.file)]:  # noqa: PTH113
        problem = f"{MANIFEST} names {missing[0]!r}, which is not there. Restore it, or remove its entry"
        return FoundBrief(
            brief, NearestApplicants(problem=problem), is_workspace=True, manifest=manifest, entries=entries
        )

    def has(use: Use, *types: str) -> bool:
        return any(entry.use == use and entry.document_type in types for entry in entries)

    profile_serves = setting != "job" and has("evidence", *PROFILE_TYPES)
    return FoundBrief(
        with_links(listing.root, brief),
        _applicants(listing, home, paths("cv"), paths("evidence"), profile_serves, above),
        lacks_posting=not (has("brief", *POSTING_TYPES) or (setting != "job" and has("brief", "other"))),
        is_workspace=True,
        manifest=manifest,
        entries=entries,
    )


def _with_profile_as_cv(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """With no other CV, a bidder's one document about an organisation is taken to be about itself."""
    about = [it for it in entries if (it.visibility, it.document_type) == ("applicant", "organisation_info")]
    has_cv = any(it.use == "cv" or (it.use == "evidence" and it.document_type in PROFILE_TYPES) for it in entries)
    if has_cv or len(about) != 1:
        return entries
    return tuple(entry.having(document_type="cv") if entry in about else entry for entry in entries)


def _applicants(
    listing: Listing,
    home: str,
    cvs: tuple[str, ...],
    evidence: tuple[str, ...],
    profile_serves: bool,
    above: NearestApplicants,
) -> NearestApplicants:
    if len(cvs) > 1:
        return NearestApplicants(problem=f"{equally_near(list(cvs))}. Keep one CV in this workspace")
    if not cvs and profile_serves and len(above.applicants) != 1:
        cvs, evidence = evidence[:1], evidence[1:]
    if cvs:
        # A stored file is named by its id, and a CV that replaces another must keep the application's id.
        path = f"{home}/cv" if cvs[0].startswith(f"{home}/{STORED}/") else cvs[0]
        search = listing.search_files.get(listing.root / home)
        return NearestApplicants((ApplicantFiles(path=path, cv=cvs[0], sources=evidence, search=search),))
    if not above.applicants:
        return NearestApplicants(problem=NO_APPLICANT, is_error=False) if above.problem == NO_CV else above
    if evidence and len(above.applicants) == 1:
        # Applicants are read once for each path, so under the CV's own this evidence would reach its other briefs.
        (shared,) = above.applicants
        return NearestApplicants((shared.having(path=f"{shared.path}#{home}", sources=(*shared.sources, *evidence)),))
    for path in evidence:
        listing.pass_over(listing.root / path, "whose evidence this is is unclear: add their CV to the workspace")
    return above


def _dropped(
    listing: Listing,
    folder: Path,
    files: list[Path],
    folders: dict[str, Path],
    manifest: Manifest,
    setting: Setting,
    above: NearestApplicants,
) -> list[Entry]:
    """Files with no entry count as they would in any brief's folder."""
    listed = {MANIFEST, *(name_key(entry.file) for entry in manifest.documents)}
    start = len(listing.relative(folder)) + 1
    files = [
        file for file in files if name_key(file.name) not in listed and not name_key(file.name).startswith(MANIFEST)
    ]
    notes, files = notes_among(listing, listing.without_own_output(files, only_cv(files, above)), setting, above)
    entries = [Entry(file=file.name, visibility="applicant", document_type="cv") for file in files if is_cv_name(file)]
    entries += [Entry(file=path[start:], visibility="applicant", document_type="instructions") for path in notes]

    has_posting = any(entry.use == "brief" and entry.document_type in POSTING_TYPES for entry in manifest.documents)
    suffixes = {*TEXT_SUFFIXES, ".url", *package_suffixes(setting)}
    public = listing.of_kind([file for file in files if not is_cv_name(file)], suffixes)
    for index, file in enumerate(sorted(public, key=posting_first)):
        kind = "other" if index or has_posting else posting_type(setting)
        entries.append(Entry(file=file.name, visibility="public", document_type=kind))

    for name, subfolder in folders.items():
        for path in listing.files_under(subfolder, lambda file: name_key(listing.relative(file)[start:]) in listed):
            if name in SUBFOLDERS:
                visibility, kind = SUBFOLDERS[name]
                entries.append(Entry(file=path[start:], visibility=visibility, document_type=kind))
            else:
                listing.pass_over(listing.root / path, f"{MANIFEST} has no entry for it")
    return entries
