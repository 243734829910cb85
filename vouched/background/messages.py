"""What a run's process tells the server, as a line of JSON each."""

from pydantic import TypeAdapter

from vouched.schemas.base import FrozenModel


class RunProgress(FrozenModel):
    """How far the run is in one stage."""

    stage: str
    done: int
    total: int


class RunEnd(FrozenModel):
    """How the run ended."""

    error: str | None
    """Why the run as a whole could not go on."""
    run_id: str = ""
    remarks: tuple[str, ...] = ()
    """A run's errors and notices, or a dry run's estimate."""


MESSAGE: TypeAdapter[RunProgress | RunEnd] = TypeAdapter(RunProgress | RunEnd)
