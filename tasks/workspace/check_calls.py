"""Keep the model calls of an MCP draft check as files, until the next run enters them in the record."""

import secrets
from pathlib import Path

from vouched.schemas.folder import Pair
from vouched.schemas.results import Call
from vouched.tasks.llm.call_log import CallLog
from vouched.tasks.store.in_flight import announce, calls_in_flight
from vouched.tasks.store.results_folder import create_results_folder

CHECK = "check-"
"""Begins such a call's `run_id`."""


class CheckCalls(CallLog):
    """Saves one check's calls. It is made before anything is sent, so that no cost goes unrecorded."""

    def __init__(self, results: Path, pair: Pair) -> None:
        super().__init__(CHECK + secrets.token_hex(4))
        create_results_folder(results)
        (results / "record").mkdir(mode=0o700, exist_ok=True)
        self.results, self.pair = results, pair

    def add(self, call: Call) -> None:
        super().add(call)
        whose = {"applicant": self.pair.applicant.path, "brief": self.pair.brief.path}
        announce(self.results, call.having(**whose, application_id=self.pair.application_id))


def waiting_calls(results: Path) -> list[Call]:
    return [call for call in calls_in_flight(results).values() if call and call.run_id.startswith(CHECK)]
