"""Keep what is known of each watched address in `results/boards/`, one file for each."""

import csv
import html
import io
import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from vouched.reports.cells import as_text_cell
from vouched.schemas.boards import BOARDS_FORMAT, LeftOut, Source
from vouched.schemas.errors import CannotRun
from vouched.tasks.ingest.read.files import fingerprint
from vouched.tasks.store.results_folder import TEMPORARY_NAMES, write_whole

BOARDS = "boards"
LEFT_OUT = "left-out.csv"


class StoredSources:
    """For the holder of the results folder's lock."""

    def __init__(self, results: Path) -> None:
        self.folder = results / BOARDS

    def load(self, address: str) -> Source:
        """An address that is new, or whose file is damaged, has nothing known of it."""
        return _read(self._file(address)) or Source(address=address)

    def load_all(self) -> list[Source]:
        return list(filter(None, map(_read, sorted(self.folder.glob("*.json")))))

    def save(self, source: Source) -> None:
        write_whole(self._file(source.address), source.model_dump_json(exclude_none=True).encode())

    def remove_unused(self, watched: Collection[str], needed: Collection[str]) -> None:
        """Keeps the addresses that are `watched`, and any other with a job whose path is `needed`."""
        in_use = set(map(self._file, watched))
        others = {file: _read(file) for file in self.folder.glob("*.json") if file not in in_use}
        kept = {
            source.address for source in others.values() if source and any(job.path in needed for job in source.jobs)
        }
        for file, source in others.items():
            if not source or kept.isdisjoint([source.address, *(board.api for board in source.boards)]):
                file.unlink()
        for file in self.folder.glob(TEMPORARY_NAMES):
            file.unlink()

    def _file(self, address: str) -> Path:
        return self.folder / f"{fingerprint([address])}.json"


def write_left_out(results: Path, left_out: Sequence[LeftOut]) -> None:
    """A spreadsheet of the watched postings that were not read. There is none if all were."""
    if not left_out:
        (results / LEFT_OUT).unlink(missing_ok=True)
        return
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["applicant", "title", "employer", "place", "pay", "reason", "url"])
    for applicant, job, reason in left_out:
        facts = (html.unescape(job.posting.title), job.posting.organisation, job.posting.place, job.posting.pay)
        writer.writerow(map(as_text_cell, (applicant, *facts, reason, job.url)))
    write_whole(results / LEFT_OUT, text.getvalue().encode("utf-8-sig"))  # The mark tells Excel the encoding.


def _read(file: Path) -> Source | None:
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        content = json.loads(file.read_bytes())
        if content["format"] > BOARDS_FORMAT:
            raise CannotRun(
                f"{file} has format {content['format']}, and this version of Vouched reads up to format "
                f"{BOARDS_FORMAT}. Upgrade Vouched."
            )
        return Source.model_validate(content)
    return None
