"""How a flow tells whoever started it how far it is. A flow's parameters must be data, so this is not one."""

from collections.abc import Callable
from contextvars import ContextVar

Listener = Callable[[str, int, int], None]
"""Is given a stage, how many more of its items are done, and how many it has."""

listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(stage: str, done: int, total: int) -> None:
    if listen := listener.get():
        listen(stage, done, total)
