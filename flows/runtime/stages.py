"""Code's own work as Prefect tasks, of which Prefect stores nothing but their names."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar, cast

from prefect import Task
from prefect.cache_policies import NO_CACHE
from prefect.utilities.annotations import quote

from vouched.schemas.errors import RESUMES, CannotRun, VouchedError, message_of

P = ParamSpec("P")
R = TypeVar("R")


def stage(name: str, run_name: str | None = None) -> Callable[[Callable[P, R]], Task[P, R]]:
    """In place of `@task`. `run_name` may use parameters, but none that tells of a file, a person or a document."""

    def as_task(work: Callable[P, R]) -> Task[P, R]:
        @wraps(work)
        def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
            with text_kept_out():
                return work(*args, **kwargs)

        return Task(guarded, name=name, task_run_name=run_name or name, cache_policy=NO_CACHE, persist_result=False)

    return as_task


def as_is(value: R) -> R:
    """For a task's argument: keeps Prefect from searching every line of every document for futures."""
    return cast(R, quote(value))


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
