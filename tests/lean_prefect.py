"""Prefect's server for the tests that only need one to be there, less the work that none of them looks at.

tests/flows/runtime/test_watching.py and tests/vouched/cli/test_run.py start the server that a user gets.
"""

import gc
import os
from datetime import timedelta
from functools import partial

from vouched.flows.runtime import server_process

IDLE_SERVICES = ("TRIGGERS", "EVENT_PERSISTER", "TASK_RUN_RECORDER")


async def create_tables(database):
    """At once, and not by a hundred migrations."""
    for table in database.Base.metadata.tables.values():  # Prefect declares some indexes twice.
        table.indexes = set({index.name: index for index in table.indexes}.values())
    async with (await database.engine()).begin() as connection:
        await connection.run_sync(database.Base.metadata.create_all)


if __name__ == "__main__":
    gc.disable()
    os.environ["PREFECT_SERVER_REGISTER_BLOCKS_ON_START"] = "false"
    os.environ |= {f"PREFECT_SERVER_SERVICES_{service}_ENABLED": "false" for service in IDLE_SERVICES}
    from prefect.server.api import background_workers
    from prefect.server.database import PrefectDBInterface

    PrefectDBInterface.create_db = create_tables
    seldom = dict.fromkeys(["minimum_check_interval", "scheduling_resolution"], timedelta(seconds=10))
    background_workers.Worker = partial(background_workers.Worker, **seldom)
    server_process.SECONDS_TO_CATCH_UP = server_process.SECONDS_TO_STOP = 0
    server_process.main(is_lasting=False, port=0)
