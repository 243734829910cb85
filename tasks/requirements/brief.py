"""Read a brief's files."""

from itertools import pairwise
from pathlib import Path

from vouched.schemas.briefs import Brief
from vouched.schemas.folder import BriefFiles
from vouched.tasks.read.files import fingerprint, read_document, read_documents
from vouched.tasks.requirements import particulars
from vouched.tasks.requirements.lost_breaks import restore_breaks
from vouched.tasks.requirements.rules import find_key_terms, find_requirements
from vouched.tasks.requirements.zones import zones


def read_brief(folder: Path, files: BriefFiles) -> Brief:
    documents = [restore_breaks(read_document(folder, path)) for path in files.public]
    lines = tuple(line for document in documents for line in document)
    line_zones = [zone for document in documents for zone in zones(document)]
    reviewer_lines, notes = read_documents(folder, files.reviewer), read_documents(folder, files.notes)

    title, organisation = particulars.title_and_organisation(lines)
    place = particulars.place(lines)
    the_work = [line for line, zone in zip(lines, line_zones, strict=True) if zone in ("work", "must", "nice")]
    deadlines = particulars.deadline(lines)
    warnings = []
    if len(deadlines) > 1:
        warnings.append(f"The deadline could be {deadlines[0]} or {deadlines[1]}. The later date is used.")
    return Brief(
        path=files.path,
        setting=files.setting,
        title=title,
        organisation=organisation,
        place=place,
        pay=particulars.pay(lines),
        deadline=max(deadlines, default=None),
        lines=lines,
        about_the_work=tuple(
            index
            for index, (zone, following) in enumerate(pairwise([*line_zones, "other"]))
            if zone != "other" and (zone, following) != ("heading", "other")
        ),
        requirements=find_requirements(lines, line_zones),
        key_terms=find_key_terms(the_work, f"{organisation or ''} {place or ''}"),
        reviewer_lines=reviewer_lines,
        notes=notes,
        warnings=tuple(warnings),
        fingerprint=fingerprint(lines, reviewer_lines, notes),
    )
