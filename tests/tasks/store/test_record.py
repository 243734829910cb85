"""Results that a release stored must open in every later one. Never regenerate `tests/released/`: add to it."""

import shutil
from pathlib import Path

import pytest

from tests.conftest import Vouched
from tests.stored import latest_of
from vouched.reports.markdown import render_markdown
from vouched.reports.pages import render_application
from vouched.schemas.outputs import Outputs
from vouched.tasks.store.record import Record

RELEASED = Path(__file__).parents[2] / "released"


@pytest.fixture
def format_1(tmp_path):
    """The sample CV and posting, written by the scripted model that invents, and one file that failed."""
    shutil.copytree(RELEASED / "format-1", tmp_path / "results")
    return Vouched(tmp_path)


def test_format_1_answers_queries(format_1):
    rows = {"runs": 1, "applications": 2, "requirements": 4, "drafts": 2, "claims": 31, "findings": 2, "calls": 8}
    counts = " union all ".join(f"select '{table}' as name, count(*) from {table}" for table in rows)
    assert dict(format_1.sql(counts)) == rows
    assert format_1.sql("select brief, status, review_score from applications order by 1") == [
        ("jobs/empty.md", "failed", None),
        ("jobs/harbor.md", "tailored", 81),
    ]


def test_format_1_renders_its_documents_and_takes_new_rows(format_1):
    record = Record(format_1.results)
    (application,) = (item for item in latest_of(record).values() if item.drafts)

    assert "At Tallow Systems I built the invoicing service in Python." in render_markdown(application.drafts[1])
    assert "Worth sending." in render_application(application, record.calls(), Outputs())

    record.add_applications([application.having(stale=True)])
    assert format_1.sql("select stale from applications where status = 'tailored'") == [(True,)]
