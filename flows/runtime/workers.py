"""Where chunks of work run: on threads of the flow's process, or on a Dask cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Generic, TypeVar

from prefect import Task, unmapped
from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner

from vouched.schemas.errors import CannotRun

T = TypeVar("T")
D = TypeVar("D")
Workers = TaskRunner[Any]
MOST_THREADS = 4  # They share one interpreter, which only the embedding model lets go of.


def workers_for(cluster: str | None, folder: Path) -> AbstractContextManager[Workers]:
    if not cluster:
        return ThreadPoolTaskRunner[Any](max_workers=min(os.cpu_count() or 1, MOST_THREADS))
    if find_spec("prefect_dask") is None:
        raise CannotRun("--cluster needs the dask extra: `pip install '.[dask]'` in Vouched's checkout.")
    from vouched.flows.runtime.cluster import dask_runner

    return dask_runner(cluster, folder)


class Chunk(Generic[T, D]):
    """The items for one task run, with the documents that they need.

    It is a plain class because Prefect would search a list or a dataclass for futures, line by line.
    """

    def __init__(self, span: str, items: list[T], documents: D) -> None:
        self.span, self.items, self.documents = span, items, documents


def in_chunks(
    items: list[T], size: int, documents_for: Callable[[list[T]], D], before: int = 0
) -> Iterator[Chunk[T, D]]:
    """A chunk's span, such as "26-50", counts on from `before`."""
    for start in range(0, len(items), size):
        some = items[start : start + size]
        yield Chunk(f"{before + start + 1}-{before + start + len(some)}", some, documents_for(some))


def map_chunks(workers: Workers, task: Task[..., Any], chunks: Iterable[Chunk[T, D]], **shared: Any) -> Iterator[Any]:
    """Map a task that returns a list over chunks, and give the lists in order."""
    for future in workers.map(task, {"chunk": list(chunks)} | {key: unmapped(value) for key, value in shared.items()}):
        results = future.result()
        yield results.copy()
        results.clear()  # Prefect keeps each task's result until the flow ends, which would fill the memory.
