"""Skip rendering an application whose files are already up to date."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from vouched.schemas.base import FrozenModel
from vouched.schemas.outputs import Outputs
from vouched.schemas.results import Application, Call
from vouched.schemas.sheets import PageStyle
from vouched.tasks.publish.own_design.libreoffice import find_libreoffice
from vouched.tasks.store.content_cache import ContentCache, key_of
from vouched.tasks.store.posting_texts import read_posting_text

Publish = Callable[[Application, list[Call], Path, PageStyle], Outputs]


class Published(FrozenModel):
    """What an application's folder held after it was last rendered."""

    files: dict[str, str]
    """The hash of each file in the application's folder."""
    notices: tuple[str, ...]


class PublishIfChanged:
    """A `Publish` that gives only the notices when neither the application nor a file in its folder has changed."""

    def __init__(self, publish: Publish, results: Path) -> None:
        self._publish = publish
        self.cache = ContentCache(results, "published", Published)

    def __call__(self, application: Application, calls: list[Call], results: Path, page_style: PageStyle) -> Outputs:
        folder = results / "applications" / application.application_id
        sent_at = sorted(call.started_at.timestamp() for call in calls)  # A call never changes.
        shown = application, read_posting_text(results, application.brief_id), page_style
        key = key_of([part.model_dump_json() for part in shown], sent_at, find_libreoffice())
        before, last = _hashes(folder), self.cache.get(key)
        if last and last.files == before:
            return Outputs(notices=last.notices)
        outputs = self._publish(application, calls, results, page_style)
        after = _hashes(folder)
        # What failed is tried again, and a notice that came with a new file may be due only once.
        if after and not outputs.errors and (after == before or not outputs.notices):
            self.cache.put(key, Published(files=after, notices=outputs.notices))
        return outputs


def _hashes(folder: Path) -> dict[str, str] | None:
    try:
        return {file.name: _hash(file) for file in folder.iterdir() if file.is_file()}
    except OSError:
        return None


def _hash(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
