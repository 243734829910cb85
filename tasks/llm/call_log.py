"""The requests that a command has sent."""

from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Call


class CallLog:
    """Keeps a command's calls in memory, to add up their cost. A subclass also stores them."""

    def __init__(self, run_id: str = "") -> None:
        self.run_id = run_id
        self.calls: list[Call] = []
        self.fatal: CannotRun | None = None
        """Why nothing more may be sent."""

    def announce(self, call: Call) -> None:
        """Before the request is sent. If this raises, it is not."""

    def withdraw(self, call: Call) -> None:
        """The announced request could not be sent after all."""

    def add(self, call: Call) -> None:
        self.calls.append(call)

    async def finish(self) -> None:
        """Wait until every call is stored."""

    def stop(self, cause: CannotRun) -> CannotRun:
        """End the sending. The first cause is the one that is reported."""
        self.fatal = self.fatal or cause
        return cause
