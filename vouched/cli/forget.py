"""`vouched forget`: show what of an applicant will go, ask, and remove it."""

import sqlite3
from pathlib import Path

import duckdb
import typer
from rich.console import Console

from vouched.cli.terminal import plain
from vouched.reports.wording import counted
from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Batch
from vouched.schemas.workspaces import TRASH
from vouched.tasks.publish.forget.forgetting import folders_of, forget
from vouched.tasks.publish.forget.person import Person, find_people
from vouched.tasks.publish.pages import publish_index
from vouched.tasks.store.current_results import CurrentResults
from vouched.tasks.store.damage import SET_ASIDE, is_held
from vouched.tasks.store.database import DATABASE
from vouched.tasks.store.in_flight import recover_interrupted_calls
from vouched.tasks.store.outputs import WRITTEN, is_edited
from vouched.tasks.store.record import Record
from vouched.tasks.store.results_folder import locked, results_in

MOST_LISTED = 8


def forget_command(who: str, results: Path, *, several: bool, yes: bool) -> None:
    results = results_in(results)
    people = find_people(results, who, several=several)
    _say([line for person in people for line in _what_will_go(results, person)])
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
            _say([f"Forgot {path}. The cost of their calls stays in the totals.", *_inputs_left(folder, person)])
    if any((folder / TRASH).glob("*")):
        notices.append(f"Deleted workspaces and documents are still in {folder / TRASH}. Remove any of theirs.")
    _say(notices)


def _what_will_go(results: Path, person: Person) -> list[str]:
    folders = folders_of(results, person)
    files = (file for folder in folders for file in sorted(folder.rglob("*")) if file.is_file())
    # Reports are written with no note of their hash, and nobody edits them.
    edited = [file for file in files if file.name != WRITTEN and file.suffix != ".html" and is_edited(file)]
    called = f" ({', '.join(sorted(person.names))})" if person.names else ""
    return [
        f"To forget {person.path}{called}, this will go from {results}:",
        f"  {counted(len(person.application_ids), 'application')}, with all history, from the record, {DATABASE} "
        "and index.html",
        "  what is cached of their documents, and the models' answers about them",
        *[f"  all of {SET_ASIDE}/, since what `vouched repair` set aside may name them"]
        * (results / SET_ASIDE).exists(),
        f"  {counted(len(folders), 'folder')} in applications/, with {counted(len(edited), 'file')} that you edited "
        "or added",
        *(f"    {file.relative_to(results)}" for file in edited[:MOST_LISTED]),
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


def _say(lines: list[str]) -> None:
    console = Console()
    for line in lines:
        console.print(plain(line), soft_wrap=True)
