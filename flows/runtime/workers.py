"""Where chunks of work run: on threads of the flow's process, or on a Dask cluster."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from prefect.futures import PrefectFuture
from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner

from vouched.schemas.errors import CannotRun

T = TypeVar("T")
Workers = TaskRunner[Any]
MOST_THREADS = 4  # They share one interpreter, which only the embedding model lets go of.


def workers_for(cluster: str | None, folder: Path) -> AbstractContextManager[Workers]:
    if not cluster:
        return ThreadPoolTaskRunner[Any](max_workers=min(os.cpu_count() or 1, MOST_THREADS))
    if find_spec("prefect_dask") is None:
        raise CannotRun("--cluster needs the dask extra: `pip install '.[dask]'` in Vouched's checkout.")
    from vouched.flows.runtime.cluster import dask_runner

    return dask_runner(cluster, folder)


def in_chunks(items: Sequence[T], size: int, before: int = 0) -> dict[str, Sequence[T]]:
    """Each chunk under the span of items that it holds, such as "26-50". `before` is how many were counted earlier."""
    chunks = {start: items[start : start + size] for start in range(0, len(items), size)}
    return {f"{before + start + 1}-{before + start + len(chunk)}": chunk for start, chunk in chunks.items()}


def results_of(futures: list[PrefectFuture[T]]) -> Iterator[T]:
    """In order. Each future is let go of, so that its result does not stay in memory."""
    while futures:
        yield futures.pop(0).result()
