import shutil
import socket
import sys

import pytest

from tests.conftest import Vouched
from tests.samples import POSTING, write_files

TABLES = (
    "select * exclude (run_id) from applications order by all",
    *(f"from {table} order by all" for table in ("requirements", "findings")),
)


def test_two_worker_processes_give_the_results_of_a_plain_run(vouched, tmp_path, monkeypatch):
    pytest.importorskip("prefect_dask")
    write_files(vouched.folder, {"jobs/rust.md": POSTING.replace("Python", "Rust"), "jobs/broken.pdf": b"%PDF-1.7"})
    plain = Vouched(shutil.copytree(vouched.folder, tmp_path / "plain"))
    plain.run("--top", "0", status=1)
    # The workers are new processes, so they alone can still read and screen.
    monkeypatch.setattr("vouched.tasks.match.screen.reading_cache.read_input", None)
    monkeypatch.setattr("vouched.tasks.match.screen.pairs.match_all", None)
    monkeypatch.setattr("vouched.flows.reading.INPUTS_PER_TASK", 1)

    vouched.run("--top", "0", "--cluster", "2", status=1)

    assert list(map(vouched.sql, TABLES)) == list(map(plain.sql, TABLES))
    assert vouched.sql("select count(score) from applications") == [(2,)]


def test_a_scheduler_that_does_not_answer_stops_the_run(vouched, monkeypatch):
    pytest.importorskip("prefect_dask")
    monkeypatch.setattr("vouched.flows.runtime.cluster.SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert f"No Dask scheduler answers at {address}" in vouched.run("--cluster", address, status=2).output


def test_a_cluster_needs_the_extra(vouched, monkeypatch):
    monkeypatch.setitem(sys.modules, "prefect_dask", None)
    assert "--cluster needs the dask extra" in vouched.run("--cluster", "2", status=2).output
