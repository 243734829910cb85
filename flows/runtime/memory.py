"""Run the garbage collector less often, since a run makes millions of small objects and few cycles."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 50_000

atexit.register(gc.freeze)  # Or Python ends by taking the libraries apart, object by object.


@contextmanager
def fewer_collections() -> Iterator[None]:
    """At Python's own rate, going through the library again and again takes as long as screening does."""
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)
