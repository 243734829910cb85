"""Keep a forgotten person's notes and sources, if they still lie in the folder, from going to the next applicant.

What is stored says nothing to anyone who does not hold the file itself.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from vouched.tasks.ingest.read.files import fingerprint
from vouched.tasks.match.identify.signatures import plain_words
from vouched.tasks.store.results_folder import write_whole

FILE = "record/forgotten-files"


class ForgottenFiles:
    """Hashes of forgotten people's files, alone and with the owner's name, so a returning owner gets them back."""

    def __init__(self, results: Path) -> None:
        self._file, self._marks = results / FILE, set[str]()
        with suppress(FileNotFoundError):
            self._marks = set(self._file.read_text(encoding="ascii", errors="replace").split())

    def add(self, file_hashes: Iterable[str], names: Collection[str]) -> None:
        self._marks |= {_mark(content, name) for content in file_hashes for name in (None, *(names or [""]))}
        write_whole(self._file, "\n".join(sorted(self._marks)).encode())

    def is_anothers(self, file_hash: str, name: str | None) -> bool:
        return _mark(file_hash, None) in self._marks and _mark(file_hash, name or "") not in self._marks


def _mark(file_hash: str, name: str | None) -> str:
    return fingerprint([file_hash]) if name is None else fingerprint([file_hash], plain_words(name.lower()))
