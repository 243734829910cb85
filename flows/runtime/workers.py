"""Where chunks of work run: on threads of the flow's process, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from prefect.futures import PrefectFuture
from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner

from vouched.flows.runtime.steps import step
from vouched.schemas.errors import CannotRun

R = TypeVar("R")
MOST_THREADS = 4  # They share one interpreter, which only the embedding model lets go of.


@dataclass(frozen=True)
class Workers:
    runner: TaskRunner[Any]

    def run(self, chunks: Iterable[tuple[str, Callable[[], R]]]) -> Iterator[R]:
        """Each chunk's result, in order. A chunk is a name, and a function that carries only the data that it needs."""
        futures: deque[PrefectFuture[Any]] = deque(
            self.runner.submit(step(name), {"work": work}) for name, work in chunks
        )
        while futures:
            yield futures.popleft().result().take()


@contextmanager
def workers_for(cluster: str | None, folder: Path) -> Iterator[Workers]:
    if not cluster:
        with ThreadPoolTaskRunner[Any](max_workers=min(os.cpu_count() or 1, MOST_THREADS)) as threads:
            yield Workers(threads)
    elif find_spec("prefect_dask") is None:
        raise CannotRun("--cluster needs the dask extra: `pip install '.[dask]'` in Vouched's checkout.")
    else:
        from vouched.flows.runtime.cluster import dask_runner

        with dask_runner(cluster, folder) as runner:
            yield Workers(runner)
