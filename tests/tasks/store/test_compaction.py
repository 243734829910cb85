import errno
import os
import threading

import pyarrow.parquet as parquet
import pytest

from tests.conftest import Vouched
from tests.samples import write_files
from tests.stored import latest_of, released, states_after_a_kill, whole_record
from vouched.tasks.store import compaction
from vouched.tasks.store.compaction import compact
from vouched.tasks.store.database import last_entry, open_record
from vouched.tasks.store.parts import parts_of
from vouched.tasks.store.record import Record


@pytest.fixture
def results(tmp_path):
    """The oldest files, and newer ones that have more columns."""
    results = released("format-1", tmp_path)
    record = Record(results)
    record.add_applications([item.having(deferred_in="later") for item in latest_of(record).values()])
    return results


def files_in(results):
    return sorted(file.parent.name for file in results.glob("record/*/*"))


def test_every_row_and_column_is_kept_and_the_record_goes_on(results):
    before, entry = whole_record(results), last_entry(results)

    assert compact(results) is None

    assert files_in(results) == ["applications", "calls", "runs"]
    assert (whole_record(results), last_entry(results)) == (before, entry)
    assert (results / "record" / "FORMAT").read_text() == "2\n"
    record = Record(results)
    record.add_call(record.calls()[0])
    assert Vouched(results.parent).sql("select count(*), max(entry) from record.calls") == [(9, entry + 1)]


def test_a_kill_between_any_two_steps_loses_and_repeats_nothing(results, monkeypatch):
    before = whole_record(results)

    states = states_after_a_kill(monkeypatch, results, lambda: compact(results))

    assert len(states) > 15
    for state in states:
        assert whole_record(state) == before
        is_merged = any(state.glob("record/*/*-*.parquet"))
        assert not is_merged or (state / "record" / "FORMAT").read_text() == "2\n"
    for state in states[::4]:
        compact(state)
        assert (files_in(state), whole_record(state)) == (["applications", "calls", "runs"], before)


def test_a_full_disk_is_a_notice(results, monkeypatch):
    before = whole_record(results)
    (results / "record" / "FORMAT").write_text("2\n")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)

    assert "No space left" in compact(results)
    assert (whole_record(results), list(results.rglob("*.tmp"))) == (before, [])


def test_files_stay_for_as_long_as_someone_reads_them(results, monkeypatch):
    monkeypatch.setattr(compaction, "SECONDS_FOR_READERS", 0)
    count = "select count(*) from calls"
    with open_record(results) as earlier:
        assert compact(results) is None
        assert earlier.sql(count).fetchall() == Vouched(results.parent).sql(count) == [(8,)]

    compact(results)
    assert files_in(results) == ["applications", "calls", "runs"]


def test_readers_are_right_while_rows_are_added_and_merged(results):
    record, done, counts = Record(results), threading.Event(), []
    call = record.calls()[0]

    def read():
        while not done.is_set():
            with open_record(results) as connection:
                counts.extend(connection.sql("select count(*), count(distinct entry) from record.calls").fetchall())

    reader = threading.Thread(target=read)
    reader.start()
    for _ in range(6):
        record.add_call(call)
        compact(results)
    done.set()
    reader.join()

    assert counts
    assert counts == sorted((distinct, distinct) for _, distinct in counts)


def test_old_rows_are_not_rewritten_every_night(results, monkeypatch):
    monkeypatch.setattr(compaction, "FEW_ROWS", 0)
    record = Record(results)
    call, rewritten = record.calls()[0], 0
    compact(results)
    for _ in range(24):
        oldest = parts_of(results, "calls")[0]
        record.add_call(call)
        compact(results)
        rewritten += parts_of(results, "calls")[0] != oldest

    assert rewritten <= 3
    assert len(parts_of(results, "calls")) <= 4
    assert len(record.calls()) == 32


def test_a_file_that_is_too_large_to_query_is_split_once(results, monkeypatch):
    for name in ("MOST_ROWS", "OVERSIZED_GROUP", "BYTES_PER_GROUP", "ROWS_PER_READ"):
        monkeypatch.setattr(compaction, name, 1)
    before = whole_record(results)

    compact(results)
    file = parts_of(results, "applications")[-1].file
    written = file.stat().st_ino
    compact(results)

    assert (parquet.read_metadata(file).num_row_groups, file.stat().st_ino) == (2, written)
    assert whole_record(results) == before


def test_only_abandoned_temporary_files_are_removed(results):
    gone = ["record/calls/.a1b2c3d4.tmp", "record/.0123abcd.tmp/spill", "cache/briefs/.a1b2c3d4.tmp"]
    kept = ["applications/one/.in_use_1.tmp", "applications/one/my notes.tmp"]
    write_files(results, dict.fromkeys(gone + kept, "half"))
    for name in (gone[2], kept[1]):
        os.utime(results / name, (0, 0))

    compact(results)

    assert [name for name in gone + kept if (results / name).exists()] == kept
