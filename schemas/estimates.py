"""The estimate of calls and cost that `--dry-run` makes."""

from vouched.schemas.base import FrozenModel
from vouched.schemas.results import Application
from vouched.schemas.token_cap import TokenCap


class Workload(FrozenModel):
    """A number of model calls, with their tokens and cost."""

    calls: float = 0
    tokens_in: float = 0
    tokens_out: float = 0
    usd: float = 0
    """What it counts against the budget. Under a token cap this is no real cost, and must not be shown."""

    def __add__(self, other: "Workload") -> "Workload":
        return Workload(**{name: value + getattr(other, name) for name, value in self})


class Planned(FrozenModel):
    """An application that a run would write, and whether it fits the budget."""

    application: Application
    follow_up: str | None = None
    """Its name, such as "form answers", if it is not the CV and the letter that would be written."""
    usual: Workload
    """The calls that it shares count for the first application that needs them."""
    fits: bool


class Estimate(FrozenModel):
    """What a whole run would write and cost."""

    pairs: int
    unreadable: int
    planned: tuple[Planned, ...]
    """In the order of their turns."""
    least: Workload
    """With one round each, and no claim rejected."""
    ample: Workload
    """With every round used."""
    token_cap: TokenCap | None
    """Set if a model has no known price."""
    limit_usd: float
    limit_flag: str

    @property
    def usual(self) -> Workload:
        return sum((item.usual for item in self.planned), Workload())
