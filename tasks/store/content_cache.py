"""Code's own work, kept between runs under a hash of all that it was made from."""

import hashlib
import json
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Generic, TypeVar

from pydantic_core import PydanticSerializationError

from vouched.schemas.base import FrozenModel
from vouched.tasks.store.results_folder import write_whole

V = TypeVar("V", bound=FrozenModel)
ENTRY = re.compile(r"[0-9a-f]{64}\.json")
SOURCE_SUFFIXES = (".py", ".txt", ".toml", ".html", ".css", ".js", ".typ")


class ContentCache(Generic[V]):
    """Caches one kind of code's own work. It is free to make again, so `vouched forget` deletes everybody's."""

    def __init__(self, results: Path, name: str, kind: type[V]) -> None:
        self.results, self.name, self.kind = results, name, kind
        self._used: set[Path] = set()

    def get(self, key: str) -> V | None:
        """A file that is torn, or is no such entry, is a miss."""
        with suppress(OSError, ValueError):
            return self.kind.model_validate_json(self._use(key).read_bytes())
        return None

    def put(self, key: str, entry: V) -> None:
        with suppress(PydanticSerializationError):  # Half of a surrogate pair has no UTF-8, so that entry is not kept.
            write_whole(self._use(key), entry.model_dump_json(exclude_defaults=True).encode())

    def clear_unused(self) -> None:
        """For a run that has asked for the entry of every input: the rest are of documents that are no more."""
        for file in (self.results / "cache").glob(f"**/{self.name}/*.json"):
            if file not in self._used and ENTRY.fullmatch(file.name):
                file.unlink(missing_ok=True)

    def _use(self, key: str) -> Path:
        file = self.results / "cache" / self.name / f"{key}.json"
        self._used.add(file)
        return file


class Entries(FrozenModel, Generic[V]):
    """Small values that share one cached file."""

    by_key: dict[str, V]


def cached_together(
    results: Path, name: str, kind: type[V], keys: Mapping[str, str | None], make: Callable[[str], V]
) -> dict[str, V]:
    """A value for each path in `keys`, from one file, since thousands of small ones take longer to open than to make.

    A path's value is made if its key is new or None. The file keeps only the keys that were asked for.
    """
    entries: type[Entries[V]] = Entries[kind]  # type: ignore[valid-type]
    cache = ContentCache(results, name, entries)
    known = found.by_key if (found := cache.get(key_of())) else {}
    values = {path: known.get(key or "") or make(path) for path, key in keys.items()}
    by_key = {key: values[path] for path, key in keys.items() if key}
    if by_key.keys() != known.keys():
        cache.put(key_of(), entries(by_key=by_key))
    cache.clear_unused()
    return values


def key_of(*parts: object) -> str:
    """Of plain data, and of the program that works on it."""
    return hashlib.sha256(json.dumps([code_version(), _libraries(), *parts]).encode()).hexdigest()


@cache
def code_version() -> str:
    """A hash of the source and its word lists, since a checkout changes without a new version number."""
    digest = hashlib.sha256()
    for package in ("flows", "reports", "schemas", "tasks"):
        spec = find_spec(f"vouched.{package}")
        assert spec is not None
        root = Path(str(spec.origin)).parent
        for name in sorted(file.relative_to(root).as_posix() for file in root.rglob("[!.]*")):
            if name.endswith(SOURCE_SUFFIXES):
                digest.update(f"{package}/{name}\0".encode() + (root / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


@cache
def _libraries() -> str:
    """Which are installed, extras included. Their folders' names have the versions, and listing those is quick."""
    names = {found.name for place in sys.path for found in Path(place).glob("*.dist-info")}
    return hashlib.sha256(json.dumps([sys.version, sorted(names)]).encode()).hexdigest()
