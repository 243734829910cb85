"""Cache what was read of each applicant and brief, for as long as their files stay the same."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

import numpy as np

from vouched.schemas.applicants import Applicant
from vouched.schemas.base import FrozenModel
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Page
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.folder import ApplicantFiles, BriefFiles
from vouched.schemas.settings import Settings
from vouched.tasks.ingest.read.files import read_bytes
from vouched.tasks.ingest.scan.guard import Guard
from vouched.tasks.match.screen.library import DocumentLibrary, meaning_of
from vouched.tasks.match.screen.meaning import load_embedder
from vouched.tasks.store.content_cache import ContentCache, key_of
from vouched.tasks.understand.inputs import InputFiles, UnreadableInput, files_named, read_input

Pages = Mapping[str, Page | str]
load_guard = cache(Guard)


class EmbeddedInput(FrozenModel):
    """An applicant or a brief as it was read, with its vector."""

    document: Applicant | Brief
    meaning: tuple[float, ...]
    key: str | None
    """None if a file changed while it was read."""


@dataclass(frozen=True)
class InputReader:
    """Reads and embeds one applicant or brief. It is plain data, so that it can be sent to another process."""

    folder: Path
    settings: Settings

    def load_models(self) -> None:
        """So that a run without one stops before anything is recorded."""
        load_embedder(self.settings.embedding_model)
        self._guard()

    def key(self, files: InputFiles, pages: Pages) -> str | None:
        """None while a file cannot be opened."""
        try:
            contents = [read_bytes(self.folder / path) for path in files_named(files)]
        except (OSError, UnreadableDocument):
            return None
        # When a page was fetched makes no difference to its reading.
        fetched = [
            page if isinstance(page, str) else page.model_dump_json(exclude={"fetched_at"})
            for page in pages_of(files, pages).values()
        ]
        return key_of(
            files.model_dump_json(),
            [hashlib.sha256(content).hexdigest() for content in contents],
            fetched,
            load_embedder(self.settings.embedding_model).name,
            self._guard() and _revision(self.settings.guard_model),
        )

    def read(self, files: InputFiles, pages: Pages) -> EmbeddedInput | UnreadableInput:
        key = self.key(files, pages)
        read = read_input(self.folder, files, pages, self._guard())
        if isinstance(read, UnreadableInput):
            return read
        return EmbeddedInput(
            document=read,
            meaning=meaning_of(read, load_embedder(self.settings.embedding_model)).tolist(),
            key=key if key == self.key(files, pages) else None,
        )

    def _guard(self) -> Guard | None:
        return load_guard(self.settings.guard_model) if self.settings.guard else None


class ReadingCache:
    """Fills a run's library from the cache and from new readings. An unreadable input is tried again by every run."""

    def __init__(self, results: Path, reader: InputReader, today: date) -> None:
        self.library, self._reader, self._today = DocumentLibrary(), reader, today
        self._cache = ContentCache(results, "readings", EmbeddedInput)

    def take_known(self, inputs: Iterable[InputFiles], pages: Pages) -> list[InputFiles]:
        """Returns the inputs that have to be read."""
        unread = []
        for files in inputs:
            key = self._reader.key(files, pages)
            read = self._cache.get(key) if key else None
            if read and read.key == key:
                self._add(read)
            else:
                unread.append(files)
        return unread

    def take_new(self, readings: Iterable[EmbeddedInput | UnreadableInput]) -> None:
        for read in readings:
            if isinstance(read, UnreadableInput):
                self.library.errors[read.path] = read.error
                continue
            if read.key:
                self._cache.put(read.key, read)
            self._add(read)

    def read_again(self, files: ApplicantFiles) -> None:
        """For an applicant some of whose files have turned out to be another person's."""
        del self.library.applicants[files.path]
        self.take_new(self._reader.read(unread, {}) for unread in self.take_known([files], {}))

    def clear_unused(self) -> None:
        self._cache.clear_unused()

    def _add(self, read: EmbeddedInput) -> None:
        self.library.add(read.document, np.array(read.meaning, dtype=np.float32), self._today, read.key)


def pages_of(files: InputFiles, pages: Pages) -> dict[str, Page | str]:
    return {url: pages[url] for url in files.links.values()} if isinstance(files, BriefFiles) else {}


@cache
def _revision(name: str) -> object:
    """A model's name may come to mean other weights. The hub's cache keeps each revision in a folder of its own."""
    if Path(name).is_dir():
        return name, sorted((file.name, file.stat().st_mtime_ns) for file in Path(name).iterdir())
    from huggingface_hub import try_to_load_from_cache

    return name, str(try_to_load_from_cache(name, "config.json"))
