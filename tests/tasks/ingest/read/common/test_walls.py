import pytest

from tests.samples import brief_from
from vouched.schemas.documents import Line
from vouched.schemas.errors import NotAPosting
from vouched.tasks.ingest.read.common.walls import asks_something


@pytest.mark.parametrize(
    "requirement",
    ["Must drive a forklift.", "Candidates should know Sage.", "Three years of payroll experience."],
)
def test_a_short_page_that_asks_something_is_a_posting(tmp_path, requirement):
    brief = brief_from(tmp_path, f"<h1>Stores Clerk</h1><p>{requirement}</p>", "job.html")
    assert [item.text for item in brief.requirements] == [requirement]


@pytest.mark.parametrize(
    "notice",
    ["You must be logged in to see this.", "JavaScript must be enabled.", "You should try again in an hour."],
)
def test_what_a_site_asks_of_its_visitor_is_no_requirement(tmp_path, notice):
    assert not asks_something([Line(text=notice)])
    with pytest.raises(NotAPosting):
        brief_from(tmp_path, f"<h1>Fen Mills</h1><p>{notice}</p>", "job.html")
