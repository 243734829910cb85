"""What a run's process tells the server, as a line of JSON each."""

from pydantic import TypeAdapter

from vouched.schemas.base import FrozenModel


class Step(FrozenModel):
    stage: str
    done: int
    total: int


class RunEnd(FrozenModel):
    error: str | None
    """Why the run as a whole could not go on."""
    run_id: str = ""
    remarks: tuple[str, ...] = ()


MESSAGE: TypeAdapter[Step | RunEnd] = TypeAdapter(Step | RunEnd)
