"""A run that was killed, as the next query finds it."""

import os
from contextlib import suppress
from pathlib import Path

from vouched.tasks.store.database import open_record
from vouched.tasks.store.results_folder import HOLDER, database_turn, is_read_only


def close_interrupted(results: Path) -> None:
    """Enters its end and its last calls. Whoever has the database's turn knows that no run is writing."""
    if is_read_only(results) or not os.access(results / HOLDER, os.F_OK):  # A command that ends by itself removes it.
        return
    with suppress(OSError), database_turn(results).acquire(blocking=False):
        with open_record(results, public=False) as connection:
            last = connection.sql("SELECT arg_max(status, entry) FROM record.runs").fetchall()
        if last == [("running",)]:
            # These load pandera, which a query otherwise does without.
            from vouched.tasks.store.in_flight import recover_interrupted_calls
            from vouched.tasks.store.record import Record

            recover_interrupted_calls(record := Record(results))
            record.add_run(record.last_run().having(status="interrupted"))
