"""Remember what was learnt of a file, since a folder is looked through twice in a run and on every MCP call."""

from collections.abc import Callable
from functools import lru_cache, wraps
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
MOST_FILES = 20_000


def until_file_changes(examine: Callable[[Path], T]) -> Callable[[Path], T]:
    """Decorates a function of a file, so that it runs again only when that file has changed."""

    @lru_cache(maxsize=MOST_FILES)
    def cached(file: Path, _state: tuple[int, ...]) -> T:
        return examine(file)

    @wraps(examine)
    def current(file: Path) -> T:
        try:
            status = file.stat()
        except OSError:
            return examine(file)
        return cached(file, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))

    return current
