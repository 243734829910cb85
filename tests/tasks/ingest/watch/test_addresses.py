"""Nothing here is contacted: addresses are only recognised."""

import pytest

from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.watch.addresses import board_at, boards_in_page

SPELLINGS = {
    "https://boards-api.greenhouse.io/v1/boards/harbor/jobs?content=true": [
        "https://boards.greenhouse.io/Harbor",
        "http://job-boards.eu.greenhouse.io/harbor/jobs/12?gh_src=x",
        "https://boards.greenhouse.io/embed/job_board?b=1&for=harbor",
        "https://api.greenhouse.io/v1/boards/harbor/embed/jobs",
    ],
    "https://api.lever.co/v0/postings/Harbor?mode=json": ["https://jobs.lever.co/Harbor/?team=Sales"],
    "https://api.eu.lever.co/v0/postings/harbor?mode=json": ["https://jobs.eu.lever.co/harbor"],
    "https://api.ashbyhq.com/posting-api/job-board/harbor%20co.uk?includeCompensation=true": [
        "https://jobs.ashbyhq.com/Harbor%20Co.uk/embed?version=2"
    ],
    "https://apply.workable.com/api/v1/widget/accounts/harbor?details=true": [
        "https://apply.workable.com/harbor/j/AB12/",
        "https://harbor.workable.com",
    ],
    "https://harbor.jobs.personio.de/xml?language=en": ["https://harbor.jobs.personio.com/job/7?display=de"],
}


@pytest.mark.parametrize("api", SPELLINGS)
def test_every_usual_address_of_a_board_gives_one_list(api):
    assert {board_at(address).api for address in [api, *SPELLINGS[api]]} == {api}


def test_an_address_that_names_no_board_is_none():
    others = ["https://apply.workable.com/j/AB12", "https://www.workable.com/", "https://example.org/jobs?gh_jid=4"]
    others += ["https://harbor.jobs.personio.de.example.org/", "https://example.org/?to=https://jobs.lever.co/harbor"]
    assert [board_at(address) for address in others] == [None] * 5


@pytest.mark.parametrize(
    ("markup", "found"),
    [
        ('<script src="//boards.greenhouse.io/embed/job_board/js?a=1&amp;for=harbor"></script>', "greenhouse harbor"),
        ('<a href="https://jobs.lever.co/harbor/1">A</a><a href="https://jobs.lever.co/harbor/2">', "lever harbor"),
        ('<script>{"jobs": "https:\\/\\/jobs.ashbyhq.com\\/harbor"}</script>', "ashby harbor"),
        ('<script src="https://www.workable.com/assets/embed.js"></script>whr_embed(4711, {})', "workable 4711"),
    ],
)
def test_a_careers_page_names_its_board(markup, found):
    assert [f"{board.vendor} {board.name}" for board in boards_in_page(markup)] == [found]


def test_a_page_on_a_board_that_is_not_watched_says_why():
    with pytest.raises(UnreadableDocument) as refusal:
        boards_in_page('<iframe src="https://harbor.recruitee.com/"></iframe>')
    assert "Recruitee gives its lists of jobs only to those who have the employer's key" in refusal.value.message
