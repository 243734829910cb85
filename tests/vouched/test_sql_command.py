import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from tests.conftest import Vouched
from tests.samples import POSTING, write_files

HOLD = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print('open', flush=True); input()"


def count_in_database(vouched):
    with duckdb.connect(vouched.results / "results.duckdb") as database:
        return database.sql("select count(*) from applications").fetchall()[0][0]


def test_formats_columns_and_errors(vouched):
    vouched.run()

    def sql(query, *flags):
        return vouched.command("sql", query, "--out", vouched.results, *flags)

    manual = (Path(__file__).parents[2] / "docs" / "results.md").read_text(encoding="utf-8")
    documented = dict(re.findall(r"^\| `(\w+)` \| `([\w, ]+)` \|$", manual, re.MULTILINE))
    assert sorted(documented) == [name for (name,) in vouched.sql("show tables")]
    for table, columns in documented.items():
        assert sql(f"from {table} limit 0", "--format", "csv").stdout == columns.replace(" ", "") + "\n"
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
