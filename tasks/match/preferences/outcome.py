"""What comparing a posting with one preference can find. None stands for a preference that is met."""

from typing import NamedTuple


class Broken(NamedTuple):
    """The posting plainly goes against the preference with this key."""

    key: str
    reason: str


class Unconfirmed(NamedTuple):
    """The posting does not settle the preference with this key, so it is kept and marked."""

    key: str
    reason: str


Outcome = Broken | Unconfirmed | None
