"""Find the application that an edited document in a results folder belongs to."""

from itertools import chain
from pathlib import Path
from typing import NamedTuple

from vouched.schemas.boards import WATCHED
from vouched.schemas.drafts import PLACEHOLDER, CheckedClaim
from vouched.schemas.errors import CannotRun
from vouched.schemas.folder import BriefFiles, Inventory, Pair
from vouched.schemas.results import Application, Call, Run
from vouched.tasks.ingest.read.files import TEXT_SUFFIXES
from vouched.tasks.match.identify.one_pair import files_still_theirs
from vouched.tasks.store.record import Record, latest_applications
from vouched.tasks.store.results_folder import is_results_folder
from vouched.tasks.text.sentences import sentences
from vouched.tasks.understand.folder.pairing import discover


class EditedApplication(NamedTuple):
    """That application, with its run and its calls."""

    results: Path
    run: Run
    application: Application
    calls: list[Call]

    def changed(self, claims: list[CheckedClaim]) -> list[CheckedClaim]:
        """Those that the shipped drafts lack. The check joins the lines of a role's heading with bars."""
        blocks = [block for draft in self.application.shipped for block in draft.blocks]
        texts = [[block.fixed, *sentences(block.fixed), *(claim.text for claim in block.claims)] for block in blocks]
        parts = (part.strip() for text in chain(*texts) for part in PLACEHOLDER.split(text))
        texts += [[part, *sentences(part)] for part in list(parts)]  # A bid's bullet may be several sentences.
        shipped = f" | {' | '.join(filter(None, chain(*texts)))} | "
        return [claim for claim in claims if f" | {claim.text} | " not in shipped]

    def documents(self) -> tuple[list[Path], list[Path]]:
        """The applicant's files, and those of the brief's that are documents on this disk."""
        folder = (self.results / (self.run.folder or "..")).resolve()
        found = discover(folder, self.results) if folder.is_dir() else Inventory(pairs=(), passed_over=())
        pairs, paths = found.pairs, (self.application.applicant, self.application.brief)
        if paths[1].startswith(WATCHED):  # It has no file.
            pairs = tuple(Pair(applicant=one, brief=BriefFiles(path=paths[1], public=())) for one in found.watchers)
        pair = next((pair for pair in pairs if (pair.applicant.path, pair.brief.path) == paths), None)
        own_files = files_still_theirs(folder, pair.applicant, self.application) if pair else None
        if pair is None or own_files is None:
            raise CannotRun(
                f"This application's CV or posting is no longer at {paths[0]} and {paths[1]} in {folder}. "
                "If you moved it, `vouched run` finds it again. Otherwise name the CV with --against."
            )
        public = (folder / path for path in pair.brief.public)
        own = [folder / path for path in (own_files.cv, *own_files.sources)]
        return own, [file for file in public if file.suffix.lower() in TEXT_SUFFIXES and file.is_file()]


def origin_of(file: Path) -> EditedApplication | None:
    folder = file.resolve().parent
    results = folder.parent.parent
    if not (is_results_folder(results) and (results / "record").is_dir()):
        return None
    record = Record(results)
    if not (found := list(latest_applications(results, [folder.name]))):
        return None
    calls = [call for call in record.calls() if call.application_id == folder.name]
    return EditedApplication(results, record.last_run(), found[0], calls)
