"""What stops a run before it starts. Nothing here imports Prefect."""

from collections.abc import Iterator
from pathlib import Path

from vouched.schemas.errors import CannotRun
from vouched.schemas.folder import Inventory
from vouched.schemas.preferences import BrokenPreferences
from vouched.schemas.settings import Settings
from vouched.tasks.match.preferences.pairs import preferences_of
from vouched.tasks.match.screen.meaning import load_embedder
from vouched.tasks.match.screen.shortlist import is_picked
from vouched.tasks.store.database import open_record
from vouched.tasks.store.results_folder import create_results_folder
from vouched.tasks.understand.folder.pairing import discover


def refuse_early(folder: Path, settings: Settings) -> Inventory:
    inventory = refuse_bad_input(folder, settings)
    if settings.model:
        from vouched.tasks.llm.models import connect

        connect(settings)
    create_results_folder(settings.results_folder(folder))
    return inventory


def refuse_bad_input(folder: Path, settings: Settings) -> Inventory:
    """What stops even a dry run."""
    inventory = discover(folder, settings.results_folder(folder))
    _refuse_if_all_preferences_are_broken(folder, inventory)
    if not inventory.watchers:  # Otherwise not all pairs are known until the boards have been checked.
        refuse_if_none_picked(inventory, settings, settings.results_folder(folder))
    if settings.model:
        from vouched.tasks.llm.spend.prices import prices_of

        prices_of(settings)
    load_embedder(settings.embedding_model)
    return inventory


def refuse_if_none_picked(inventory: Inventory, settings: Settings, results: Path) -> None:
    names = _names_to_pick(inventory, results)
    if settings.only and not any(is_picked(of_pair, settings.only) for of_pair in names):
        raise CannotRun(f"--only {settings.only!r} matches no pair. It is a glob: try '*{settings.only.strip('*')}*'.")


def _refuse_if_all_preferences_are_broken(folder: Path, inventory: Inventory) -> None:
    """If any pair could still be written, the run goes on, and fails only the others."""
    read = preferences_of(folder, (*inventory.applicants, *inventory.watchers))
    broken = {path: found.message for path, found in read.items() if isinstance(found, BrokenPreferences)}
    are_all_broken = all(pair.applicant.path in broken and pair.brief.setting == "job" for pair in inventory.pairs)
    if broken and are_all_broken and all(applicant.path in broken for applicant in inventory.watchers):
        raise CannotRun("\n".join(["The preferences cannot be used.", *dict.fromkeys(broken.values())]))


def _names_to_pick(inventory: Inventory, results: Path) -> Iterator[tuple[str, ...]]:
    """An application keeps its id when its files are renamed, so the record may have other ids than the paths give."""
    yield from ((pair.id_from_paths(), pair.applicant.path, pair.brief.path) for pair in inventory.pairs)
    if (results / "record" / "FORMAT").is_file():
        with open_record(results, public=False) as record:
            ids = record.sql("SELECT application_id FROM record.current_results").fetchall()
        yield from ids
