"""How a flow tells whoever started it how far it is. A flow's parameters must be data, so this is not one."""

from collections.abc import Callable
from contextvars import ContextVar

Listener = Callable[[str, int, int], None]
"""Is given a stage, how many more of its items are done, and how many it has."""

listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
answer_listener: ContextVar[Callable[[str, str, str], None] | None] = ContextVar("answer_listener", default=None)


def report(stage: str, done: int, total: int) -> None:
    if listen := listener.get():
        listen(stage, done, total)


def answered(agent: str, subject: str, answer: str) -> None:
    """Answers quote documents, so they do not go through Prefect's log."""
    if listen := answer_listener.get():
        listen(agent, subject, answer)
