"""A damaged record: every command names the file, and `vouched repair` keeps the rest."""

import shutil

import duckdb
import pytest

from tests.assistant import serving
from tests.conftest import Vouched
from tests.samples import POSTING, write_files
from tests.stored import (
    cut_short,
    held_by_a_client,
    latest_of,
    released,
    spoil_a_page,
    states_after_a_kill,
    whole_record,
)
from tests.traces import files_with
from vouched.schemas.errors import DamagedRecord
from vouched.tasks.store.compaction import compact
from vouched.tasks.store.database import last_entry, update_database
from vouched.tasks.store.parts import reading
from vouched.tasks.store.record import Record

pytestmark = pytest.mark.database

TOTALS = """
    select (select count(*) from calls) as calls, (select round(sum(cost_usd), 8) from calls) as usd,
        (select list((run_id, status)::text) from runs) as runs, (select count(*) from applications) as applications
"""
DAMAGE = {
    "cut short": cut_short,
    "empty": lambda file: file.write_bytes(b""),
    "junk": lambda file: file.write_bytes(b"\xff\x00junk" * 500),
    "page": lambda file: spoil_a_page(file, "run_id"),
}


@pytest.fixture(scope="module")
def healthy(tmp_path_factory):
    """As a run leaves results: one file for each table, and the database."""
    results = released("0.2.0", tmp_path_factory.mktemp("healthy"))
    compact(results)
    update_database(results)
    return results


@pytest.fixture
def stored(healthy, tmp_path):
    shutil.copytree(healthy, tmp_path / "results")
    return Vouched(tmp_path)


def file_of(vouched, table):
    (file,) = vouched.results.glob(f"record/{table}/*.parquet")
    return file


def repair(vouched, status=0):
    result = vouched.command("repair", "--out", vouched.results)
    assert result.exit_code == status, result.output
    return result.output


def assert_names(file, vouched, *command):
    result = vouched.command(*command)
    assert result.exit_code == 2, result.output
    assert f"The record is damaged: {file} " in result.stderr
    assert f"`vouched repair --out {vouched.results}`" in result.stderr


def test_every_command_names_a_file_cut_short_and_after_repair_the_next_run_is_free(vouched, model):
    vouched.run_with_model("--top", 1)
    write_files(vouched.folder, {"jobs/later.md": POSTING.replace("We move parcels", "At the depot. We move parcels")})
    vouched.run_with_model("--top", 1)
    letter, out, file = vouched.file("letter.md"), ("--out", vouched.results), file_of(vouched, "applications")
    letter.write_text("My own words.\n")
    with duckdb.connect(vouched.results / "results.duckdb") as database:
        database.execute("create table mine as select 'kept' as note")
    results = "select application_id, status, score, review_score from applications order by 1"
    before, sent, entry = vouched.sql(results), len(model.requests), last_entry(vouched.results)
    cut_short(file)
    damaged = file.read_bytes()

    for command in (
        ("run", vouched.folder),
        ("run", vouched.folder, "--dry-run"),
        ("sql", "select 1", *out),
        ("report", *out),
        ("render", letter),
        ("forget", "Ada*", "--yes", *out),
    ):
        assert_names(file, vouched, *command)
    with serving(vouched.folder) as assistant:
        session = assistant.session_list(user="ada")[0]["id"]
        for tool in ("session_result", "draft_best", "cost_summary"):
            assert f"{file} cannot be read" in assistant.refusal(tool, session_id=session)

    assert "Lost the results of 2 applications" in repair(vouched)

    assert [kept.read_bytes() for kept in vouched.results.glob("damaged/*/record/*/*")] == [damaged]
    assert vouched.sql(f"select distinct status, entry > {entry} from application_history") == [("failed", True)]
    vouched.run_with_model("--top", 1)
    assert (vouched.sql(results), len(model.requests), letter.read_text()) == (before, sent, "My own words.\n")
    with duckdb.connect(vouched.results / "results.duckdb") as database:
        assert database.sql("select note, (select count(*) from applications) from mine").fetchall() == [("kept", 2)]


@pytest.mark.parametrize(
    ("table", "how"), [*(("calls", how) for how in DAMAGE), ("runs", "page"), ("applications", "page")]
)
def test_costs_runs_and_applicants_come_back_from_the_database(stored, table, how):
    before, file = stored.sql(TOTALS), file_of(stored, table)
    DAMAGE[how](file)
    assert_names(file, stored, "report", "--out", stored.results)
    assert_names(file, stored, "sql", f"from record.{table}", "--out", stored.results)

    assert "may be" not in repair(stored)

    assert stored.sql(TOTALS) == before
    assert stored.command("report", "--out", stored.results).exit_code == 0
    assert "Nothing is damaged" in repair(stored)


@pytest.mark.parametrize("table", ["calls", "runs", "applications"])
def test_a_table_whose_files_were_deleted_is_named_and_comes_back(stored, table):
    before, entry = stored.sql(TOTALS), last_entry(stored.results)
    shutil.rmtree(stored.results / "record" / table)
    assert_names(stored.results / "record" / table, stored, "sql", "select 1", "--out", stored.results)

    repair(stored)

    assert stored.sql(TOTALS) == before
    assert stored.sql(f"select min(entry) > {entry} from record.{table}") == [(True,)]


def test_without_the_database_it_says_what_is_lost(stored):
    (stored.results / "results.duckdb").unlink()
    for table in ("calls", "runs"):
        cut_short(file_of(stored, table))

    assert "--monthly-budget allows that much more" in repair(stored)

    assert stored.sql("select status from applications") == [("tailored",)] * 2
    assert stored.command("report", "--out", stored.results).exit_code == 0


@pytest.mark.parametrize(
    ("name", "content"), [("FORMAT", None), ("FORMAT", b""), ("FORMAT", b"\xff\xfe"), ("calls/000000000.parquet", b"")]
)
def test_a_file_that_holds_no_rows_is_made_again_and_nothing_is_lost(tmp_path, name, content):
    results, stored = released("0.2.0", tmp_path), Vouched(tmp_path)
    before, file = whole_record(results), results / "record" / name
    file.unlink()
    if content is not None:
        file.write_bytes(content)
    assert_names(file, stored, "report", "--out", results)

    assert "lost" not in repair(stored).replace(str(tmp_path), "").lower()

    assert stored.sql("select count(*) from calls") == [(21,)]
    assert whole_record(results)["record.applications"] == before["record.applications"]


def test_the_originals_of_a_damaged_merged_file_are_kept_and_give_every_row_back(tmp_path):
    results, stored = released("0.2.0", tmp_path), Vouched(tmp_path)
    before = latest_of(Record(results))
    with reading(results):
        compact(results)
    (merged,) = results.glob("record/applications/*-*.parquet")
    spoil_a_page(merged, "drafts")
    with pytest.raises(DamagedRecord):
        compact(results)

    assert "4 rows could still be read" in repair(stored)

    assert latest_of(Record(results)) == before


def test_damage_to_the_footer_alone_loses_no_row(stored):
    before, file = latest_of(Record(stored.results)), file_of(stored, "applications")
    head, key, tail = file.read_bytes().rpartition(b"ARROW:schema")
    file.write_bytes(head + key + tail[:20] + b"!" * 40 + tail[60:])

    assert "4 rows could still be read" in repair(stored)

    assert latest_of(Record(stored.results)) == before


def test_a_column_whose_name_is_damaged_is_not_taken_for_a_mistake_in_the_query(stored):
    file = file_of(stored, "calls")
    file.write_bytes(file.read_bytes().replace(b"cost_usd", b"cost_usx"))

    assert_names(file, stored, "sql", "from calls", "--out", stored.results)


def test_the_rows_beside_a_damaged_page_are_kept(stored):
    record = Record(stored.results)
    call = record.calls()[0]
    record.add_calls([call.having(run_id=f"run {n}", seconds=n) for n in range(700)])
    spoil_a_page(max(stored.results.glob("record/calls/*")), "run_id", group=1)

    assert "500 rows could still be read" in repair(stored)

    assert stored.sql("select count(*), max(seconds) from calls where run_id like 'run %'") == [(500, 499)]


def test_a_repair_that_is_killed_goes_on_when_it_is_run_again(stored, monkeypatch):
    before = stored.sql(TOTALS)
    cut_short(file_of(stored, "calls"))

    for state in states_after_a_kill(monkeypatch, stored.results, lambda: repair(stored)):
        repair(killed := Vouched(state.parent))
        assert killed.sql(TOTALS) == before


def test_a_repair_waits_for_the_database_that_it_recovers_from(stored):
    cut_short(file_of(stored, "calls"))

    with held_by_a_client(stored.results):
        assert "Nothing was repaired: results.duckdb is open in another program" in repair(stored, status=2)

    assert not (stored.results / "damaged").exists()


def test_forget_finds_an_applicant_whose_results_were_lost_and_removes_what_was_set_aside(stored):
    stored.command("report", "--out", stored.results)
    cut_short(file_of(stored, "applications"))
    repair(stored)

    asked = stored.command("forget", "Thistledown*", "--out", stored.results)
    assert "all of damaged/" in asked.stdout
    assert (stored.results / "damaged").exists()
    assert stored.command("forget", "Thistledown*", "--out", stored.results, "--yes").exit_code == 0

    assert not (stored.results / "damaged").exists()
    assert files_with(stored.results, "Thistledown") == set()


def test_a_healthy_record_is_not_searched_for_damage(stored, monkeypatch):
    monkeypatch.delattr("vouched.tasks.store.salvage.damaged_parts")

    assert stored.sql("select count(*) from calls") == [(21,)]
    assert "nothing" in stored.command("sql", "select nothing from calls", "--out", stored.results).stderr
