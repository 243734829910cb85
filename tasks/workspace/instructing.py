"""Keep the user's instruction for one application, as a note that only its writer sees."""

from pathlib import Path

from vouched.schemas.folder import ApplicantFiles
from vouched.schemas.results import Application
from vouched.schemas.workspaces import Refused
from vouched.tasks.ingest.fetch.kept import kept_page
from vouched.tasks.match.identify.one_pair import read_pair
from vouched.tasks.understand.brief import read_brief
from vouched.tasks.understand.cv.answers import question_key
from vouched.tasks.understand.folder.pairing import find_briefs
from vouched.tasks.understand.folder.places import FoundBrief
from vouched.tasks.workspace.changes import turn
from vouched.tasks.workspace.history import results_of
from vouched.tasks.workspace.own_files import on_trial, safe_stem, subfolder, with_paragraphs

OWN_FOLDER = "Save the posting as a file in a folder of its own in jobs/, and put your instruction in notes.md there."


def add_instruction(folder: Path, results: Path, application: Application, instruction: str) -> str:
    """It is added to any earlier ones. Returns the note's path."""
    with turn(folder):
        file = note_for(folder, results, application)
        path = file.relative_to(folder).as_posix()
        is_repeated = (b"\n" + with_paragraphs(file)).endswith(b"\n" + with_paragraphs(file.parent, instruction))
        with on_trial(file, with_paragraphs(file, *[instruction] * (not is_repeated))):
            briefs, _ = find_briefs(folder, results=results)
            owners = [found for found in briefs if path in found.brief.notes]
            if [found.brief.path for found in owners] != [application.brief]:
                raise Refused(f"A note here would not go to this posting alone. {OWN_FOLDER}")
            if _words(instruction) not in _words(_notes_given(folder, results, owners[0], application)):
                raise Refused(f"That was not saved, since the writer would not be shown it in {path}.")
    return path


def note_for(folder: Path, results: Path, application: Application) -> Path:
    """Where an instruction would go. It refuses an application that has no such place."""
    briefs, _ = find_briefs(folder, results=results)
    found = next((one for one in briefs if one.brief.path == application.brief), None)
    posting = folder / application.brief
    if not (found and posting.exists()):
        raise Refused(f"This posting has no file of its own, so it has no place for an instruction. {OWN_FOLDER}")
    applicant = _applicant_of(found, application)
    # Among several applicants, a note goes to the one that it is named for.
    is_shared = applicant.is_in_a_group or len(found.nearest.applicants) > 1
    whose = (application.applicant_name or Path(applicant.path).stem) if is_shared else ""
    name = (whose or "instructions") if posting.is_dir() else f"{posting.stem} {whose}"
    return subfolder(posting if posting.is_dir() else posting.parent, "notes") / f"{safe_stem(name) or 'notes'}.md"


def _words(text: str) -> str:
    """Without numbers, since those of a list are dropped when a note is read."""
    return " ".join(word for word in question_key(text).split() if not word.isdigit())


def _applicant_of(found: FoundBrief, application: Application) -> ApplicantFiles:
    if applicant := next((one for one in found.nearest.applicants if one.path == application.applicant), None):
        return applicant
    raise Refused(f"{application.applicant} is no longer in the folder.")


def _notes_given(folder: Path, results: Path, found: FoundBrief, application: Application) -> str:
    """What a run would show this application's writer."""
    links = found.brief.links.values()
    pages = {url: kept_page(results / "fetched", url) or "no run has fetched this link yet." for url in links}
    rows = [dated.application for dated in results_of(results, application.brief)]
    brief, applicant = read_brief(folder, found.brief, pages), _applicant_of(found, application)
    _, given = read_pair(folder, results, applicant, brief, found.nearest.applicants, rows)
    return " ".join(line.text for line in given.notes) if given else ""
