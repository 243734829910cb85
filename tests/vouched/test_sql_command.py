import subprocess
import sys

import duckdb
import pytest

from tests.conftest import Vouched
from tests.samples import POSTING, write_files

HOLD = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print('open', flush=True); input()"
FIXED_COLUMNS = {
    "runs": "run_id started_at finished_at status model",
    "applications": "application_id run_id applicant brief setting title organisation deadline status stale error "
    "screen_score score verdict review_score cost_usd",
    "requirements": "application_id text priority status evidence decided_by",
    "drafts": "application_id round document text review_score shipped",
    "claims": "application_id round document text evidence status reason",
    "findings": "finding_id application_id brief source severity summary evidence details",
    "calls": "run_id application_id brief role model input_tokens output_tokens cached_tokens cost_usd seconds outcome",
}


def count_in_database(vouched):
    with duckdb.connect(vouched.results / "results.duckdb") as database:
        return database.sql("select count(*) from applications").fetchall()[0][0]


def test_formats_columns_and_errors(vouched):
    vouched.run()

    def sql(query, *flags):
        return vouched.command("sql", query, "--out", vouched.results, *flags)

    for table, columns in FIXED_COLUMNS.items():
        assert sql(f"from {table} limit 0", "--format", "csv").stdout.startswith(columns.replace(" ", ","))
    assert sql("select '=1+1' as a, -2 as b, null as c", "--format", "csv").stdout == "a,b,c\n'=1+1,-2,\n"
    assert vouched.sql("select date '2027-01-02' as a, 1.5 as b") == [("2027-01-02", 1.5)]
    assert "[red]Backend Engineer" in sql("select '[red]' || title from applications").stdout
    wrong = sql("select nothing from applications")
    assert (wrong.exit_code, "nothing" in wrong.stderr) == (2, True)


def test_a_run_succeeds_while_the_database_is_held_and_the_next_command_catches_up(vouched):
    vouched.run()
    write_files(vouched.folder, {"jobs/second.md": POSTING})
    command = [sys.executable, "-c", HOLD, vouched.results / "results.duckdb"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert "results.duckdb is open in another program" in vouched.run().output
        assert vouched.sql("select count(*) from applications") == [(2,)]
        holder.communicate(b"\n")

    assert count_in_database(vouched) == 1
    vouched.sql("select 1")
    assert count_in_database(vouched) == 2

    (vouched.results / "results.duckdb").unlink()
    vouched.sql("select 1")
    assert count_in_database(vouched) == 2


@pytest.mark.parametrize(("files", "message"), [({}, "There are no results"), ({"record/FORMAT": "99"}, "Upgrade")])
def test_missing_or_newer_results_are_refused(tmp_path, files, message):
    result = Vouched(tmp_path).command("sql", "select 1", "--out", write_files(tmp_path, files))
    assert (result.exit_code, message in result.stderr) == (2, True)
