"""The pairing rule: a brief goes with the nearest CV, beside it or above it."""

from collections.abc import Callable
from pathlib import Path

from vouched.schemas.errors import CannotRun
from vouched.schemas.folder import ApplicantFiles, Inventory, Pair, PassedOver
from vouched.schemas.preferences import BrokenPreferences
from vouched.schemas.workspaces import TRASH
from vouched.tasks.ingest.discover.own_output import HOW_TO_ADOPT
from vouched.tasks.ingest.read.preferences import read_preferences
from vouched.tasks.store.stages import current_stages
from vouched.tasks.understand.folder.places import FoundBrief, NearestApplicants
from vouched.tasks.understand.folder.walk import FolderWalk


def discover(folder: Path, results: Path | None = None) -> Inventory:
    """Every pair in a folder. `results` tells which texts Vouched wrote, and is the folder's results/ by default."""
    walk = _walked(folder, results, lambda _: True)
    pairs = (Pair(applicant=one, brief=found.brief) for found in walk.briefs for one in found.pairs_with.applicants)
    watchers = tuple(applicant for applicant in walk.applicants if _may_watch(folder, applicant))
    inventory = Inventory(pairs=tuple(pairs), passed_over=walk.finish(watchers), watchers=watchers)
    if not (inventory.pairs or watchers):
        # Workspaces are filled and deleted between scheduled runs, so having none that is ready is no mistake.
        has_workspaces = any(found.is_workspace for found in walk.briefs) or (folder / TRASH).is_dir()
        # An interview's sheet is written also when its posting, the last one, has been removed.
        has_interviews = "interview" in current_stages(results or folder / "results").values()
        if not (has_workspaces or has_interviews) or any(item.is_error for item in inventory.passed_over):
            raise CannotRun(_why_nothing_pairs(folder, inventory))
    return inventory


def find_briefs(
    folder: Path, enters: Callable[[Path], bool] = lambda _: True, results: Path | None = None
) -> tuple[list[FoundBrief], list[PassedOver]]:
    """Every brief, whether or not it can be paired. `enters` picks the subfolders and files to look for briefs in."""
    walk = _walked(folder, results, enters)
    return walk.briefs, walk.listing.passed_over


def _may_watch(folder: Path, applicant: ApplicantFiles) -> bool:
    """True also for a search.toml with a mistake in it, which must not take the watched postings away."""
    try:
        return bool(read_preferences(folder, applicant.search).watch)
    except BrokenPreferences:
        return True


def _walked(folder: Path, results: Path | None, enters: Callable[[Path], bool]) -> FolderWalk:
    if not folder.is_dir():
        raise CannotRun(f"{folder} is not a folder." if folder.exists() else f"There is no folder {folder}.")
    walk = FolderWalk(folder, results or folder / "results", enters)
    walk.visit(folder, NearestApplicants())
    return walk


def _why_nothing_pairs(folder: Path, inventory: Inventory) -> str:
    if error := next((item for item in inventory.passed_over if item.is_error), None):
        own = [f"\n  {item.path}: {item.reason}." for item in inventory.passed_over if HOW_TO_ADOPT in item.reason]
        return f"Nothing in {folder} can be paired. {error.path}: {error.reason}.{''.join(own[:5])}"
    passed_over = "".join(f"\n  {item.path}: {item.reason}" for item in inventory.passed_over[:5])
    return (
        f"There is no posting in {folder}. Put a CV in it (such as cv.pdf) and postings in a jobs/ "
        f"folder beside the CV, or name job boards to watch in a search.toml there.{passed_over}"
    )
