import shutil
import signal
import subprocess
import sys

import duckdb
import pytest

from tests.conftest import Vouched
from tests.stored import latest_of, released, rows_of
from vouched.schemas.briefs import PayRange, Town
from vouched.tasks.store.compaction import compact
from vouched.tasks.store.database import PUBLIC_TABLES, open_record, update_database
from vouched.tasks.store.record import Record

pytestmark = pytest.mark.database

UPDATE = """
import os, pathlib, resource, sys
from vouched.tasks.store import database
{fault}
print(database.update_database(pathlib.Path(sys.argv[1])))
"""
KILLED = """
copy = database._copy_new_results
database._copy_new_results = lambda *arguments: (copy(*arguments), os.kill(os.getpid(), 9))
"""
# Or Python would cut a compiled module short at that size, and every later import of it would fail.
FULL_DISK = "__import__('sys').dont_write_bytecode = True; resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))"


@pytest.fixture
def results(tmp_path):
    results = released("0.2.0", tmp_path / "it's [here]")
    compact(results)
    assert update_database(results) is None
    in_database(results, "create table mine as select 'kept' as note")
    return results


def in_database(results, query):
    with duckdb.connect(results / "results.duckdb") as database:
        return database.execute(query).fetchall()


def assert_is_a_copy(results):
    with open_record(results) as record, duckdb.connect(results / "results.duckdb") as database:
        assert rows_of(database, PUBLIC_TABLES) == rows_of(record, PUBLIC_TABLES)


def change_everything(results):
    record = Record(results)
    job, tender = sorted(latest_of(record).values(), key=lambda item: item.setting)
    record.add_applications([job.having(stale=True), job.having(application_id="new", deferred_in="one")])
    record.add_applications([job.having(requirements=job.requirements[:1]), tender.having(in_folder=False)])
    record.add_run(record.last_run().having(run_id="next"))


def test_updates_give_the_same_rows_as_the_record(results):
    change_everything(results)
    assert update_database(results) is None
    assert_is_a_copy(results)

    record = Record(results)
    record.add_call(record.calls()[0].having(application_id="new", cost_usd=2.0))
    update_database(results)
    assert in_database(results, "select cost_usd, deferred_in from applications where cost_usd > 1") == [(2, "one")]
    assert in_database(results, "from mine") == [("kept",)]


def test_a_runs_row_leaves_the_large_tables_alone(results):
    in_database(results, "update requirements set text = 'untouched'; update applications set title = 'untouched'")
    record = Record(results)
    record.add_run(record.last_run().having(run_id="next"))

    update_database(results)

    assert in_database(results, "select text from requirements union select title from applications") == [
        ("untouched",)
    ]
    assert in_database(results, "select count(*) from runs") == [(2,)]


def test_a_dropped_table_or_another_record_is_copied_afresh(results, tmp_path):
    in_database(results, "drop table claims")
    update_database(results)
    assert_is_a_copy(results)

    shutil.rmtree(results / "record")
    shutil.copytree(released("format-1", tmp_path) / "record", results / "record")
    record = Record(results)
    for call in record.calls() * 2:
        record.add_call(call)
    update_database(results)
    assert_is_a_copy(results)


@pytest.mark.parametrize(("fault", "status"), [(KILLED, -signal.SIGKILL), (FULL_DISK, 0)], ids=["kill", "full disk"])
def test_an_update_that_is_cut_short_changes_nothing(results, fault, status):
    before = in_database(results, "from requirements")
    change_everything(results)

    ended = subprocess.run([sys.executable, "-c", UPDATE.format(fault=fault), results], capture_output=True, text=True)

    assert (ended.returncode, "could not be updated" in ended.stdout) == (status, status == 0), ended.stderr
    assert (in_database(results, "from requirements"), in_database(results, "from mine")) == (before, [("kept",)])
    Vouched(results.parent).sql("select 1")
    assert_is_a_copy(results)


def test_a_file_without_its_header_is_rebuilt_and_a_damaged_one_is_left(results):
    file = results / "results.duckdb"
    file.write_bytes(b"x" * 20_000)
    assert "If it is damaged, delete it" in update_database(results)
    assert file.read_bytes() == b"x" * 20_000

    file.write_bytes(b"")
    file.with_suffix(".duckdb.wal").write_bytes(b"of an earlier file")
    Vouched(results.parent).sql("select 1")
    assert_is_a_copy(results)


def test_an_update_that_needs_more_memory_gets_it(results, monkeypatch):
    monkeypatch.setattr("vouched.tasks.store.database.MEGABYTES_FOR_PAIRS", 2)
    change_everything(results)

    assert update_database(results) is None
    assert_is_a_copy(results)


def test_pay_and_place_can_be_queried_beside_rows_from_before_they_were_read(results):
    record = Record(results)
    job = min(latest_of(record).values(), key=lambda item: item.setting)
    pay = PayRange(low=20, high=None, currency="USD", period="hour")
    town = Town(name="Akron", region="OH", country="US", latitude=41.08, longitude=-81.52)
    record.add_applications([job.having(pay_range=pay, towns=(town,), work_mode="hybrid")])

    assert update_database(results) is None

    columns = "pay_low, pay_high, pay_currency, pay_period, yearly_pay_low, work_mode, towns[1].name, len(towns)"
    assert in_database(results, f"select {columns} from applications order by setting") == [
        (20, None, "USD", "hour", 41_600, "hybrid", "Akron", 1),
        (None, None, None, None, None, None, None, 0),
    ]
    assert latest_of(record)[job.application_id].pay_range == pay
