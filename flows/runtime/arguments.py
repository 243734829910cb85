"""Passing large values through Prefect."""

from collections import UserList
from typing import TypeVar, cast

from prefect.utilities.annotations import quote

from vouched.schemas.results import Batch

T = TypeVar("T")


def as_is(value: T) -> T:
    """Keeps Prefect from searching every line of every document for futures. The task gets the value itself."""
    return cast(T, quote(value))


def as_result(batch: Batch) -> Batch:
    """Prefect searches a flow's result for futures too, in every list and tuple, but in no other kind of sequence."""
    return batch.having(applications=UserList(batch.applications), calls=UserList(batch.calls))
