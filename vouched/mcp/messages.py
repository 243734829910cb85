"""What a run's process tells the server, as a line of JSON each."""

from pydantic import TypeAdapter

from vouched.schemas.base import Value


class Step(Value):
    stage: str
    done: int
    total: int


class Ending(Value):
    error: str | None
    """Why the run as a whole could not go on."""
    run_id: str = ""
    remarks: tuple[str, ...] = ()


MESSAGE: TypeAdapter[Step | Ending] = TypeAdapter(Step | Ending)
