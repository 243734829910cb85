"""Read the files that `vouched check` is given, and tell the evidence from the posting."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from vouched.schemas.applicants import Applicant, CvLine
from vouched.schemas.documents import Document, DocumentWarning, Lines
from vouched.schemas.errors import CannotRun
from vouched.schemas.folder import ApplicantFiles, BriefFiles
from vouched.tasks.ingest.discover.names import is_cv_name
from vouched.tasks.ingest.discover.own_output import HOW_TO_ADOPT, is_own_output
from vouched.tasks.ingest.read.files import read_document
from vouched.tasks.llm.views import PublicView
from vouched.tasks.understand.brief import read_brief
from vouched.tasks.understand.cv.answers import without_questions
from vouched.tasks.understand.cv.applicant import read_applicant
from vouched.tasks.understand.cv.contact import is_contact
from vouched.tasks.understand.cv.roles import find_roles
from vouched.tasks.understand.posting.lost_breaks import restore_breaks
from vouched.tasks.understand.posting.rules import find_requirements
from vouched.tasks.understand.posting.zones import zones
from vouched.tasks.verify.claims.sources import Sources

MOST_CLAIMS = 1_000
LONGEST_CLAIM = 2_000


class CheckInputs(NamedTuple):
    draft: Lines
    sources: Sources
    briefs: tuple[str, ...]
    """The files among the evidence that turned out to be postings."""
    warnings: tuple[DocumentWarning, ...]


def read_given(draft: Path, against: list[Path], briefs: list[Path], today: date) -> CheckInputs:
    for file in [draft, *against, *briefs]:
        if not file.is_file():
            raise CannotRun(
                f"{file} is a folder. Name the files in it." if file.is_dir() else f"There is no file {file}."
            )
    if output := next(filter(is_own_output, against), None):
        raise CannotRun(
            f"{output} was written by Vouched, so it is no evidence. Name your own CV after --against. {HOW_TO_ADOPT}."
        )
    document = read_draft(draft)
    read = [read_applicant(Path(), ApplicantFiles(path=str(file), cv=str(file))) for file in dict.fromkeys(against)]
    postings = [item.path for item in read if _is_filed_as_posting(item) or (read[1:] and _reads_as_posting(item))]
    own = [item for item in read if item.path not in postings]
    if not own:
        raise CannotRun(f"{postings[0]} is taken for a posting, which is no evidence. Name the CV after --against.")
    view, warnings = PublicView("", None, {}), [*document.warnings, *(w for item in own for w in item.warnings)]
    if public := (*map(str, briefs), *postings):
        brief = read_brief(Path(), BriefFiles(path=public[0], public=public))
        view = PublicView.whole(brief)
        warnings += brief.warnings
    return CheckInputs(document.lines, Sources(_as_one(own), view, today), tuple(postings), tuple(warnings))


def read_draft(draft: Path) -> Document:
    document = read_document(Path(), str(draft))
    if len(document.lines) > MOST_CLAIMS or max(len(line.text) for line in document.lines) > LONGEST_CLAIM:
        raise CannotRun(f"{draft} is past the limit of {MOST_CLAIMS:,} lines of {LONGEST_CLAIM:,} characters each.")
    return document


def _is_cv(read: Applicant) -> bool:
    return is_cv_name(Path(read.path)) or any(role.dates and role.title for role in find_roles(read))


def _is_filed_as_posting(read: Applicant) -> bool:
    path = Path(read.path)
    return (path.stem.lower() in ("job", "posting") or "jobs" in path.parts[-3:-1]) and not _is_cv(read)


def _reads_as_posting(read: Applicant) -> bool:
    """Its words must not pass for the applicant's."""
    if is_cv_name(Path(read.path)) or any(role.dates and role.organisation for role in find_roles(read)):
        return False
    lines = restore_breaks(tuple(item.line for item in read.cv))
    has_letterhead = read.name and any(item.section == "contact" and is_contact(item.line) for item in read.cv[:4])
    return len(find_requirements(lines, zones(lines))) >= 3 and not has_letterhead


def _as_one(read: list[Applicant]) -> Applicant:
    """Every CV keeps its roles. The other files are sources."""
    cvs = [
        item
        for item in read
        if _is_cv(item) or any(line.part == "section" and line.section != "other" for line in item.cv)
    ]
    joined: list[CvLine] = []
    for cv in cvs:
        start = len(joined)
        joined += [item if item.entry is None else item.having(entry=item.entry + start) for item in cv.cv]
    sources, _ = without_questions(tuple(item.line for other in read if other not in cvs for item in other.cv))
    return (cvs or read)[0].having(cv=tuple(joined), sources=sources)
