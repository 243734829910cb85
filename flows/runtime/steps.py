"""Code's own work as Prefect tasks, of which Prefect learns nothing but their names."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from prefect import Task, task
from prefect.cache_policies import NO_CACHE

from vouched.schemas.errors import RESUMES, CannotRun, VouchedError, message_of

R = TypeVar("R")


class Parcel(Generic[R]):
    """Prefect goes through every list and model in a result, and may hold on to it. This it does not open."""

    def __init__(self, content: R) -> None:
        self._content = [content]

    def take(self) -> R:
        return self._content.pop()


@contextmanager
def text_kept_out() -> Iterator[None]:
    """Prefect stores what an exception says, and any but Vouched's own may name a file or quote a document."""
    try:
        yield
    except VouchedError as error:
        raise error from None
    except OSError as error:
        raise CannotRun(f"{error}. {RESUMES}") from None
    except Exception as error:
        raise CannotRun(message_of(error)) from None


@task(cache_policy=NO_CACHE, persist_result=False)
def _step(work: Callable[[], Any]) -> Parcel[Any]:
    with text_kept_out():
        return Parcel(work())


def step(name: str) -> Task[[Callable[[], Any]], Parcel[Any]]:
    """The name's first word is the task's. It must say nothing of a file, a person or a document."""
    return _step.with_options(name=name.split()[0], task_run_name=name)


def run_step(name: str, work: Callable[[], R]) -> R:
    """In the flow's own process."""
    result: R = step(name)(work).take()
    return result
