"""Every block of docs/sql.md, on the results of a released run and of a second night after it."""

import json
import re
import runpy
from datetime import date, timedelta
from pathlib import Path

import duckdb
import pytest

from tests.conftest import Vouched
from tests.stored import latest_of, released
from vouched.schemas.folder import PassedOver
from vouched.tasks.store.compaction import compact
from vouched.tasks.store.database import update_database
from vouched.tasks.store.marks import add_mark
from vouched.tasks.store.record import Record

pytestmark = pytest.mark.database

PAGE = (Path(__file__).parents[3] / "docs" / "sql.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^## ([^\n]+)\n.*?^```(?:sql|python)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))
ADA, MODEL = "cvs/ada-quill.md", "openai-chat:gpt-6.1-terra"
JOB = "Backend Engineer"
INVENTED = "Built the invoicing service in Python and Postgres, saving $2M."
DRIVER = (ADA, "Driver", 70.0)

# Each recipe's number of rows, and its first rows.
EXPECTED = {
    "What is new since last night": (2, [(ADA, "Driver", "Harbor Freightways", 70.0, "deferred")]),
    "The best open deadlines": (1, [(5, *DRIVER, "deferred")]),
    "What is deferred": (1, [(ADA, "Driver", "Harbor Freightways", 70.0, "2027-02-09")]),
    "The funnel": (2, [("Ada Quill", 3, 2, 1, 1, 0, 1)]),
    "Replies by score": (1, [(60, 1, 1, 1, 100.0)]),
    "The commonest gaps": (9, [(ADA, "terraform", 2)]),
    "Rejected claims, and why": (7, [(JOB, "cv", 1, INVENTED, "Its lines lack the number “$2M”.")]),
    "Cost by month": (2, [("2026-12", 21, 0.0315, 0), ("2027-02", 3, 0.5, 1)]),
    "Cost by model and agent": (12, [("other", "writer", 3, 2000, 100, 0.5)]),
    "Failures": (
        4,
        [
            ("application", "It is empty.", 1),
            ("file", "jobs/lost: no CV", 1),
            ("request", "writer: interrupted", 1),
            ("request", "writer: timeout", 1),
        ],
    ),
    "Slow calls": (10, [("other", "writer", 90.0, 90.0, "jobs/slow.md")]),
    "The prompt cache's share": (12, [("other", "writer", 75.0), (MODEL, "analyst", 0.0)]),
    "Your own table": (3, [("Driver", "Harbor Freightways", "Sam")]),
}


@pytest.fixture(scope="module")
def two_nights(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes")
    record = Record(released("0.2.0", folder))
    first = record.last_run()
    now = first.started_at + timedelta(days=40)
    record.add_run(
        first.having(
            run_id="next", started_at=now, passed_over=(PassedOver(path="jobs/lost", reason="no CV", is_error=True),)
        )
    )
    (job,) = (item for item in latest_of(record).values() if item.setting == "job")
    new = job.having(run_id="next", drafts=(), review_score=None)
    soon = date.today() + timedelta(days=5)
    record.add_applications(
        [
            job.having(run_id="next"),
            new.having(
                application_id="a", title="Driver", score=70, status="deferred", deferred_in="next", deadline=soon
            ),
            new.having(application_id="b", title=None, score=None, verdict=None, status="failed", error="It is empty."),
        ]
    )
    call = record.calls()[0].having(run_id="next", started_at=now, model="other", role="writer", brief="jobs/slow.md")
    record.add_call(call.having(input_tokens=2000, cached_tokens=1500, cost_usd=0.5, seconds=90))
    for outcome in ("timeout", "interrupted"):
        record.add_call(call.having(outcome=outcome, input_tokens=None, output_tokens=None, cost_usd=None))
    for stage in ("applied", "interview", "rejected"):
        add_mark(record.results, job.application_id, stage)
    for stage in ("offer", "none", "saved"):
        add_mark(record.results, "a", stage)
    compact(record.results)
    update_database(record.results)
    (folder / "contacts.csv").write_text("organisation,contact\nHarbor Freightways,Sam\n")
    return Vouched(folder)


@pytest.fixture(params=["vouched sql", "results.duckdb"])
def ask(request, two_nights, monkeypatch):
    monkeypatch.chdir(two_nights.folder)

    def in_database(query):
        with duckdb.connect("results/results.duckdb") as database:
            return list(map(tuple, json.loads(json.dumps(database.execute(query).fetchall(), default=str))))

    return two_nights.sql if request.param == "vouched sql" else in_database


def test_no_recipe_is_left_out():
    assert list(RECIPES) == [*EXPECTED, "Export to CSV", "From Python"]
    assert len(RECIPES) == len(re.findall("```(sql|python)", PAGE))


@pytest.mark.parametrize("title", EXPECTED)
def test_recipe(ask, title):
    count, first = EXPECTED[title]
    rows = ask(RECIPES[title])
    assert (len(rows), rows[: len(first)]) == (count, first)


def test_export(ask):
    Path("ranking.csv").unlink(missing_ok=True)
    assert ask(RECIPES["Export to CSV"]) == [(4,)]
    assert Path("ranking.csv").read_text().splitlines()[:2] == [
        "applicant,title,score,verdict",
        f"{ADA},Driver,70.0,partial",
    ]


def test_from_python(two_nights, monkeypatch):
    monkeypatch.chdir(two_nights.folder)
    Path("recipe.py").write_text(RECIPES["From Python"])
    assert [title for title, _ in runpy.run_path("recipe.py")["best"]] == ["Driver", JOB]
