import json
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from tests.conftest import Vouched
from tests.samples import POSTING, write_files
from tests.scripted_agents import reviewer
from tests.stored import held_by_a_client, released

pytestmark = pytest.mark.database


def count_in_database(vouched):
    with duckdb.connect(vouched.results / "results.duckdb") as database:
        return database.sql("select count(*) from applications").fetchall()[0][0]


def test_formats_columns_and_errors(vouched):
    vouched.run()

    def sql(query, *flags):
        return vouched.command("sql", query, "--out", vouched.results, *flags)

    manual = (Path(__file__).parents[3] / "docs" / "sql.md").read_text(encoding="utf-8")
    documented = dict(re.findall(r"^\| `(\w+)` \| `([\w, ]+)` \|$", manual, re.MULTILINE))
    assert sorted(documented) == [name for (name,) in vouched.sql("show tables")]
    for table, columns in documented.items():
        assert sql(f"from {table} limit 0", "--format", "csv").stdout == columns.replace(" ", "") + "\n"
    assert sql("select '=1+1' as a, -2 as b, null as c", "--format", "csv").stdout == "a,b,c\n'=1+1,-2,\n"
    assert vouched.sql("select date '2027-01-02' as a, 1.5 as b") == [("2027-01-02", 1.5)]
    assert "[red]Backend Engineer" in sql("select '[red]' || title from applications").stdout
    wrong = sql("select nothing from applications")
    assert (wrong.exit_code, "nothing" in wrong.stderr) == (2, True)


def test_long_answers_are_whole_except_as_a_table(tmp_path):
    results, query = released("format-1", tmp_path), "from range(2500)"
    table = Vouched(tmp_path).command("sql", query, "--out", results)

    assert Vouched(tmp_path).sql(query) == [(number,) for number in range(2500)]
    assert Vouched(tmp_path).sql("from range(0)") == []
    assert (table.stdout.split()[-1], "first 2,000 rows" in table.stderr) == ("1999", True)


def test_a_query_is_answered_during_a_run(vouched, model):
    query = "select status, (select count(*) from calls where role = 'writer') as drafts from runs"
    command = [sys.executable, "-m", "vouched", "sql", query, "--out", vouched.results, "--format", "json"]
    answers = []

    def reviewer_that_waits_for_the_query(prompt):
        answers.append(subprocess.run(command, capture_output=True, text=True))
        return reviewer(prompt)

    model.agents["reviewer"] = reviewer_that_waits_for_the_query
    vouched.run_with_model("--rounds", 1)

    assert [(json.loads(answer.stdout), answer.stderr) for answer in answers] == [
        ([{"status": "running", "drafts": 1}], "")
    ]


@pytest.mark.parametrize("read_only", [True, False])
def test_a_run_succeeds_while_the_database_is_held_and_the_next_command_catches_up(vouched, read_only):
    vouched.run("--top", 0)
    write_files(vouched.folder, {"jobs/second.md": POSTING})
    with held_by_a_client(vouched.results, read_only=read_only):
        assert "results.duckdb is open in another program" in vouched.run("--top", 0).output
        assert vouched.sql("select count(*) from applications") == [(2,)]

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
