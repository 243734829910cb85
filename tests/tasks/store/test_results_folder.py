import os
import re
import socket
import threading

import pytest

from vouched.schemas.errors import CannotRun
from vouched.tasks.store.results_folder import database_turn, locked


def test_the_second_writer_is_told_who_holds_the_lock(tmp_path):
    with locked(tmp_path, "vouched report"):
        for _ in range(2):
            with pytest.raises(CannotRun) as refusal, locked(tmp_path):
                pass
            holder = re.escape(f"`vouched report`, process {os.getpid()} on {socket.gethostname()}")
            assert re.search(rf"{holder}, since \d{{4}}-\d\d-\d\d \d\d:\d\d:\d\d", refusal.value.message)


def test_a_run_waits_for_a_query_that_is_updating_the_database(tmp_path):
    turn = database_turn(tmp_path)
    query = threading.Thread(target=turn.acquire)
    query.start()
    query.join()
    threading.Timer(0.1, turn.release).start()

    with locked(tmp_path):
        assert not turn.is_locked
