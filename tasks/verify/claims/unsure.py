"""How an exact check says that it has found something, but cannot be sure that it is a fault."""

from collections.abc import Iterable


class Unsure(str):
    """A reason that makes a doubt and no veto: it rests on wording, on a guess, or on a sum that may be right."""


def surest(reasons: Iterable[str | None]) -> str | None:
    """The first veto or, failing that, the first doubt, so that a doubt never hides a veto."""
    return min(filter(None, reasons), key=lambda reason: isinstance(reason, Unsure), default=None)
