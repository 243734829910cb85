"""The outcome of testing one condition against a profile."""

from collections.abc import Iterable
from typing import NamedTuple

from vouched.schemas.documents import Quote
from vouched.schemas.matches import Status
from vouched.tasks.match.screen.evidence import Evidence


class Proof(NamedTuple):
    """A status, with its lines and its reason."""

    status: Status
    evidence: tuple[Quote, ...] = ()
    reason: str = ""
    lacks: tuple[str, ...] = ()


UNPROVEN = Proof("unclear")


def quotes(items: Iterable[Evidence]) -> tuple[Quote, ...]:
    return tuple(dict.fromkeys(item.quote for item in items))
