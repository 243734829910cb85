"""What 0.2.0 stored must open, whole, in every later version. Never regenerate `tests/released/`: add to it."""

import json

import pyarrow.parquet as parquet
import pytest

from tests.conftest import Vouched
from tests.stored import RELEASED, latest_of, released, whole_record
from tests.traces import files_with
from vouched.tasks.store.compaction import compact
from vouched.tasks.store.record import Record

pytestmark = pytest.mark.database


@pytest.fixture
def stored(tmp_path):
    """The sample CV and posting, and the example's tender, written by the scripted model."""
    released("0.2.0", tmp_path)
    return Vouched(tmp_path)


def is_within(old, new):
    """Later versions may add fields, at any depth."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def test_every_stored_value_is_read(stored):
    files = sorted((RELEASED / "0.2.0" / "record" / "applications").iterdir())
    rows = {row["application_id"]: row for file in files for row in parquet.read_table(file).to_pylist()}
    nested = ("working", "requirements", "findings", "drafts", "advice", "particulars", "analysis")

    read = latest_of(Record(stored.results))

    assert (len(read), read.keys()) == (2, rows.keys())
    for key, row in rows.items():
        plain = {name: value for name, value in row.items() if name not in (*nested, "entry")}
        assert is_within(plain, dict(read[key]))
        assert is_within({name: json.loads(row[name]) for name in nested}, read[key].model_dump(mode="json"))


def test_it_compacts_answers_queries_and_renders(stored):
    before = whole_record(stored.results)

    compact(stored.results)

    assert (whole_record(stored.results), len(list(stored.results.glob("record/*/*")))) == (before, 3)
    rows = {
        "runs": 1,
        "applications": 2,
        "requirements": 15,
        "drafts": 3,
        "claims": 42,
        "findings": 15,
        "calls": 21,
        "passed_over": 0,
        "application_history": 4,
        "draft_history": 3,
        "obligations": 15,
        "key_dates": 3,
    }
    counts = " union all ".join(f"select '{table}' as name, count(*) from {table}" for table in rows)
    assert dict(stored.sql(counts)) == rows
    assert stored.command("report", "--out", stored.results).exit_code == 0
    assert "At Tallow Systems I built the invoicing service in Python." in stored.read("letter.md")
    assert "We made 1,240 home energy visits" in stored.read("response.md", brief="home-energy-advice")
    assert "Brackenford" in stored.read("analysis.html", brief="home-energy-advice")


@pytest.mark.parametrize(
    ("name", "who", "word", "left"), [("0.2.0", "Thistledown*", "Thistledown", 1), ("format-1", "Ada*", "Tallow", 0)]
)
def test_an_applicant_can_be_forgotten(tmp_path, name, who, word, left):
    results, stored = released(name, tmp_path), Vouched(tmp_path)
    spent = stored.sql("select count(*), sum(input_tokens) from calls")
    assert files_with(results, word)

    assert stored.command("forget", who, "--out", results, "--yes").exit_code == 0

    assert (files_with(results, word), stored.sql("select count(*) from applications")) == (set(), [(left,)])
    assert stored.sql("select count(*), sum(input_tokens) from calls") == spent
