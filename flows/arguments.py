"""Passing large values to tasks."""

from typing import TypeVar, cast

from prefect.utilities.annotations import quote

T = TypeVar("T")


def as_is(value: T) -> T:
    """Keeps Prefect from searching every line of every document for futures. The task gets the value itself."""
    return cast(T, quote(value))
