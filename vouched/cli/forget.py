"""`vouched forget`: show what of an applicant will go, ask, and remove it."""

import sqlite3
from pathlib import Path
from typing import Annotated

import duckdb
import typer
from typer import Argument, Option

from vouched.cli.options import (
    Results,
    Several,
)
from vouched.cli.terminal import say
from vouched.reports.wording import counted
from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Batch
from vouched.schemas.workspaces import TRASH
from vouched.tasks.publish.analysis import PAGE
from vouched.tasks.publish.forget.forgetting import folders_of, forget
from vouched.tasks.publish.forget.person import Person, find_people
from vouched.tasks.publish.ranking import publish_index
from vouched.tasks.store.answers import UNASSIGNED
from vouched.tasks.store.current_results import CurrentResults
from vouched.tasks.store.damage import SET_ASIDE, is_held
from vouched.tasks.store.database import DATABASE
from vouched.tasks.store.in_flight import recover_interrupted_calls
from vouched.tasks.store.outputs import is_edited
from vouched.tasks.store.record import Record
from vouched.tasks.store.results_folder import has_record, locked, remove, results_in
from vouched.tasks.store.sent import sent_folders

MOST_LISTED = 8


def forget_command(
    who: Annotated[str, Argument(help="One applicant: a glob for their name or path.", show_default=False)],
    results: Results = Path("results"),
    several: Several = False,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    results = results_in(results)
    unassigned = results / UNASSIGNED
    if unassigned.exists() and not has_record(results):
        _forget_without_record(results, yes=yes)
        return
    try:
        people = find_people(results, who, several=several)
    except CannotRun as error:
        hint = f" For someone who was in no run, delete {unassigned}." * unassigned.exists()
        raise CannotRun(error.message + hint) from None
    say(*(line for person in people for line in _what_will_go(results, person)))
    if not yes:  # Before the lock, so that an open question keeps no run out.
        typer.confirm("Delete all this, your edits too? It cannot be undone.", abort=True)

    with locked(results, "vouched forget"):
        record = Record(results)
        recover_interrupted_calls(record)
        folder = (results / (record.last_run().folder or "..")).resolve()
        for key, path in [(min(person.ids, default=person.path), person.path) for person in people]:
            (person,) = find_people(results, key)
            try:
                notices = forget(results, person, lambda: _write_index(record))
            except (duckdb.Error, sqlite3.Error, OSError) as error:
                raise CannotRun(f"{path} is not forgotten yet. {_remedy(error)}, and run this again.") from None
            say(f"Forgot {path}. The cost of their calls stays in the totals.", *_inputs_left(folder, person))
    if any((folder / TRASH).glob("*")):
        notices.append(f"Deleted workspaces and documents are still in {folder / TRASH}. Remove any of theirs.")
    say(*notices)


def _forget_without_record(results: Path, *, yes: bool) -> None:
    """For the folder of `vouched analyse`, which does not know whom its answers are about."""
    doomed = [path for path in (results / UNASSIGNED, results / PAGE) if path.exists()]
    say(f"{results} has no record of applicants, so all that may be about one will go:", *map("  {}".format, doomed))
    if not yes:
        typer.confirm("Delete this?", abort=True)
    for path in doomed:
        remove(path)


def _what_will_go(results: Path, person: Person) -> list[str]:
    folders = folders_of(results, person)
    files = (file for folder in folders for file in sorted(folder.rglob("*")) if file.is_file())
    # Reports and hidden files are written with no hash beside them, and nobody edits them.
    sent = [copy for folder in folders for copy in sent_folders(folder)]
    own = (file for file in files if file.name[0] != "." and file.suffix != ".html" and file.parent not in sent)
    edited = list(filter(is_edited, own))
    called = f" ({', '.join(sorted(person.names))})" if person.names else ""
    return [
        f"To forget {person.path}{called}, this will go from {results}:",
        f"  {counted(len(person.application_ids), 'application')}, with all history and marks, from the record, "
        f"{DATABASE}, index.html and the calendar",
        "  what is cached of their documents, and the models' answers about them",
        *[f"  all of {SET_ASIDE}/, since what `vouched repair` set aside may name them"]
        * (results / SET_ASIDE).exists(),
        f"  {counted(len(folders), 'folder')} in applications/, with {counted(len(edited), 'file')} that you edited "
        "or added",
        *(f"    {file.relative_to(results)}" for file in edited[:MOST_LISTED]),
        *[f"  what was sent, in {counted(len(sent), 'folder')} within those"] * bool(sent),
    ]


def _inputs_left(folder: Path, person: Person) -> list[str]:
    left = []
    if person.is_in_folder and (folder / person.path).exists():
        left.append(
            f"{person.path} is still in {folder}. Inputs are never touched: remove it, or the next run reads it."
        )
    if briefs := sorted(brief for brief in person.briefs if (folder / brief).is_dir()):
        left.append(
            f"Only they applied for {', '.join(briefs[:MOST_LISTED])}{' and more' if briefs[MOST_LISTED:] else ''}. "
            "Any CV, notes or drafts of theirs in there are inputs too: remove them, or the next run may read them."
        )
    return left


def _write_index(record: Record) -> None:
    batch = Batch(run=record.last_run(), applications=CurrentResults(record).current(), calls=tuple(record.calls()))
    publish_index(batch, record.results)


def _remedy(error: Exception) -> str:
    if is_held(error):
        return f"{DATABASE} is open in another program. Close it"
    if isinstance(error, TimeoutError):
        return "A query is still reading the record. Wait for it"
    if isinstance(error, duckdb.Error):
        return f"{DATABASE} could not be rewritten ({error}). Make room, or delete it if it is damaged"
    return f"Put this right ({error})"
